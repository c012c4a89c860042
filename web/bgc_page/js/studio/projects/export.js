/** The ways out of the studio: a link, the source, and a site. */

import { formatNumber, tr } from "../../language/translate.js";
import { data, encode, siteFile, textOf } from "../data.js";
import { build, filesWithId } from "../frames/builder.js";
import { clearOutput, showFindings, tell } from "../output.js";
import { unzip, zip } from "./archive.js";
import { isUsable } from "./names.js";
import { readSaved } from "./store.js";

/** @typedef {import("./project.js").Project} Project */

export const LINK_PREFIX = "#project=";
/** Firefox takes no longer address. */
const MAX_LINK = 1_000_000;
/** Mail and chat programs may cut a longer one. */
const LONG_LINK = 8000;
const DESKTOP_FOLDER = ".desktop";
const DESKTOP_START = `if __name__ == "__main__":
    # On a desktop, the engine in this folder opens the game's window.
    import pathlib
    import runpy

    runpy.run_path(str(pathlib.Path(__file__).with_name("${DESKTOP_FOLDER}")), run_name="__main__")
    raise SystemExit

`;

/** @param {Project} project @returns {Promise<string>} */
async function linkTo({ files, info }) {
  const [reader, packed] = [new FileReader(), await zip(files, info.name)];
  await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(packed));
  const base64 = `${reader.result}`
    .replace(/^.*,|=/g, "")
    .replaceAll("+", "-")
    .replaceAll("/", "_");
  return location.href.split(/[?#]/)[0] + LINK_PREFIX + base64;
}

/** Gives the name and the files that a link holds. @param {string} fragment */
export async function readLink(fragment) {
  const damaged = tr("This link is damaged or cut short. Ask for it again, or for the project as a zip file.");
  const base64 = fragment.slice(LINK_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  const response = base64.length <= MAX_LINK && (await fetch(`data:;base64,${base64}`).catch(() => {}));
  if (!response) throw new Error(damaged);
  const { files, comment } = await unzip(await response.blob(), damaged);
  return { name: comment, files };
}

/** @param {Project} project */
export async function share(project) {
  const made = linkTo(project);
  const text = made.then((link) =>
    link.length > MAX_LINK ? Promise.reject() : new Blob([link], { type: "text/plain" }),
  );
  text.catch(() => {});
  // Safari lets a page copy only during the click, so the clipboard is given a promise.
  const copy = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  const [link, isCopied] = await Promise.all([
    made,
    copy().then(
      () => true,
      () => false,
    ),
  ]);
  if (link.length > MAX_LINK) {
    const words = tr("This project is too large for a link. Download it, and send the zip file instead.");
    return tell(words, { remedy: [tr("Download a copy"), () => downloadSource(project)] });
  }
  const warning = tr("It has {count} characters, and some programs cut a link that long.", {
    count: formatNumber(link.length),
  });
  const news = isCopied
    ? tr("The link is copied. It holds the project as it is now.")
    : tr("Copy this link. It holds the project as it is now.");
  tell(link.length > LONG_LINK ? `${news} ${warning}` : news, { link });
}

/** @param {string} download @param {Blob} blob */
function save(download, blob) {
  Object.assign(document.createElement("a"), { download, href: URL.createObjectURL(blob) }).click();
}

/** An engine game gets the engine, and lines in main.py that start it. @param {import("../data.js").Files} files */
async function addEngine(files) {
  const main = textOf(files.get("main.py")) ?? "";
  if (!/^\s*(from|import) bgc_engine\b/m.test(main)) return;
  const { files: engine } = await unzip(await siteFile(data.desktop), "");
  for (const [name, contents] of engine) files.set(`${DESKTOP_FOLDER}/${name}`, contents);
  const firstImport = /^(?=import [\w.]+|from (?!__future__)[\w.]+ import )/m;
  if (!main.includes(`"${DESKTOP_FOLDER}"`)) files.set("main.py", encode(main.replace(firstImport, DESKTOP_START)));
}

/** @param {Project} project */
export async function downloadSource(project) {
  const files = filesWithId(project);
  // An author must be able to rescue their work with no network.
  await addEngine(files).catch((error) => tell(error.message));
  save(`${project.info.name}.zip`, await zip(files));
}

/** @param {Project} project */
export async function downloadSite(project) {
  tell(tr("Making the site ..."));
  clearOutput();
  const { opened, seen } = await readSaved(project.info.id);
  const { picture, size } = seen.get("poster") ?? {};
  const built = await build(project, { opened: [...opened.keys()], size });
  const { id, html, icon } = built;
  if (!showFindings(built) || ![id, ...built.files.keys()].every(isUsable)) {
    return tell(tr("The site cannot be made. The console says why."));
  }
  /** @type {Map<string, Blob | Uint8Array<ArrayBuffer> | string>} */
  const files = new Map(built.files);
  files.set("index.html", html.replace("<head>", `<head><base href="${id}/index.html">`));
  files.set(`${id}/index.html`, html).set(`${id}/poster.png`, picture ?? (await siteFile(icon)));
  files.set("notices.txt", await siteFile(data.notices)).set(".nojekyll", "");
  for (const url of [...data.runtime, ...built.shared]) files.set(url.replace("../", ""), await siteFile(url));
  save(`${project.info.name} (site).zip`, await zip(files));
  tell(tr("The site is downloaded. Upload the zip file to itch.io, or its files to any web host."));
}
