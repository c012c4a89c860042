/** Has a frame build the open project: bgc_build/studio/guest.py does the work. */

import { tr } from "../../language/translate.js";
import { data, encode, siteFile, textOf } from "../data.js";
import { Sandbox } from "./sandbox.js";

/** @typedef {{text: string, isError: boolean, file?: string, line?: number}} Finding */
/**
 * @typedef {object} Built
 * @property {Finding[]} findings
 * @property {string} folder where the project's files are as the game runs
 * @property {string} [traceback] if the game failed as it was imported
 * @property {string} html its page, unless there was an error
 * @property {string} id
 * @property {string} icon
 * @property {import("../data.js").Files} files its own, by their paths in a site
 * @property {string[]} shared the addresses of the site's files that the page names
 */

/** @type {Sandbox | undefined} */
let sandbox;
/** Whether a project's code may have run in it, and so may still be there. */
let isTainted = false;
let underway = 0;

export function prepareBuilder() {
  if (!sandbox || sandbox.isRemoved) sandbox = new Sandbox("builder");
  return sandbox;
}

/** Makes sure that no project's code can see the next project's files, or keep the builder busy. */
export function resetBuilder() {
  if (!isTainted && !underway) return;
  sandbox?.remove();
  [isTainted, underway] = [false, 0];
}

export const isBuilding = () => underway > 0;

/** Gives the project's files with an id in game.toml, so that players keep their saves from release to release.
 * @param {import("../projects/project.js").Project} project */
export function filesWithId({ files, info }) {
  const settings = textOf(files.get("game.toml"));
  if (settings === undefined || /^\s*["']?id["']?\s*=/m.test(settings)) return new Map(files);
  return new Map(files).set("game.toml", encode(`id = "${info.gameId}"\n${settings}`));
}

/**
 * @param {import("../projects/project.js").Project} project
 * @param {{opened: string[], size?: number[]}} [release] what its runs have shown, if it is to be published
 * @returns {Promise<Built>}
 */
export async function build(project, release) {
  const files = release ? filesWithId(project) : new Map(project.files);
  const remarks = {
    package: tr("The studio has only {packages}. For others, use Download Source and build the game with bgc.", {
      packages: ["pygame", ...data.packages].join(", "),
    }),
    format: tr("The studio cannot load this format. Use PNG or JPEG for a picture, and OGG, WAV or MP3 for a sound."),
    font: tr("The studio's system fonts have no Chinese, Japanese or Korean letters. Add a font file to the project."),
  };
  const builder = prepareBuilder();
  const words = JSON.parse(await (await siteFile(data.language)).text());
  const request = { name: project.info.name, words, remarks, opened: [...files.keys()], ...release };
  underway++;
  try {
    const built = await builder.call("build", JSON.stringify({ ...request, for_release: Boolean(release) }), files);
    isTainted ||= built.hasRun;
    return { ...built, shared: data.paths.filter((/** @type {string} */ url) => built.html?.includes(url)) };
  } catch (error) {
    builder.remove();
    throw error;
  } finally {
    underway--;
  }
}
