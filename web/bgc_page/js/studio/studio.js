/** The studio's page. docs/architecture.md says how its parts work together. */

import { tr } from "../language/translate.js";
import { keepOffline } from "../offline/worker.js";
import { all, byId, on, page } from "../shared/dom.js";
import { data, siteFile } from "./data.js";
import { showFile } from "./file-list.js";
import { prepareToRun, run, stop } from "./frames/player.js";
import { hideNews, reporting, tell } from "./output.js";
import { unzip } from "./projects/archive.js";
import { downloadSite, downloadSource, LINK_PREFIX, readLink, share } from "./projects/export.js";
import { addFiles, candidateOf, candidatesOf, readImport } from "./projects/import.js";
import { recoverDrafts } from "./projects/project.js";
import { openLatest, openNew, project } from "./workspace.js";

/** The editor has the processor to itself for this long, as some browsers run the frames on its thread. */
const PYTHON_DELAY_MS = 300;

/** @param {import("./projects/archive.js").Candidate[]} candidates */
async function take(candidates) {
  /** @type {HTMLDialogElement} */ (byId("projects")).close();
  const { name, files } = await readImport(candidates);
  if (name) return openNew(name, files);
  addFiles(project, files);
  showFile([...files.keys()].find((it) => it.endsWith(".py")));
  tell(tr("Added: {names}", { names: [...files.keys()].slice(0, 10).join(", ") + (files.size > 10 ? ", …" : "") }));
}

/** Opens a shared link or a remix as a new project. The address then forgets it, so that a reload makes no other. */
async function followAddress() {
  const address = new URL(location.href);
  const [{ hash }, remix] = [address, address.searchParams.get("remix")];
  address.searchParams.delete("remix");
  address.hash = "";
  history.replaceState(history.state, "", address);
  if (hash.startsWith(LINK_PREFIX)) {
    const { name, files } = await readLink(hash);
    await openNew(name, files, true);
  } else if (remix !== null) {
    if (!Object.hasOwn(data.remixes, remix))
      throw new Error(tr("This site has no game called {name}.", { name: remix }));
    const [url, name] = data.remixes[remix];
    const { files } = await unzip(
      await siteFile(url),
      tr("The file {file} arrived incomplete or damaged.", { file: url }),
    );
    await openNew(tr("{name} Remix", { name }), files, true);
  }
}

function play() {
  if (project.info.isForeign) {
    hideNews();
    project.update({ isForeign: false }).catch(() => {});
  }
  run(project);
}

function bindControls() {
  const actions = {
    run: play,
    stop,
    share: () => share(project),
    rescue: () => downloadSource(project),
    "download-source": () => downloadSource(project),
    "download-site": () => {
      // To build some kinds of game is to run them.
      if (project.info.isForeign) throw new Error(tr("Press Run first, to see that the game works."));
      return downloadSite(project);
    },
  };
  for (const [id, action] of Object.entries(actions)) on(byId(id), "click", reporting(action));
  for (const input of all("[type=file]")) {
    on(input, "change", async () => {
      await reporting(take)([...(input.files ?? [])].map((file) => candidateOf(file)));
      input.value = "";
    });
  }
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
    // Every change is saved already, and the browser would offer to save the page.
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Enter") play();
  };
  /** @param {DragEvent} event */
  const onDrag = (event) => {
    const { dataTransfer, type } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.toggleAttribute("data-dragging", type === "dragover");
    if (type === "drop") reporting(async () => take(await candidatesOf(dataTransfer)))();
  };
  // These come before the editor's own listeners.
  addEventListener("keydown", onKey, true);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, onDrag, true);
  on(window, "hashchange", reporting(followAddress));
}

async function keepForOffline() {
  await Promise.all(data.runtime.map(siteFile));
  const { missing } = await keepOffline("../", [":studio", ":site"], [new URL(data.language, location.href).href]);
  if (!missing[":studio"]) page.offline = "";
}

async function start() {
  await recoverDrafts().catch(() => {});
  const refusal = await followAddress().catch((error) => error);
  if (!project) await openLatest();
  if (refusal) tell(refusal.message);
  bindControls();
  page.state = "ready";
  performance.mark("bgc:studio-ready");
  await new Promise((done) => setTimeout(done, PYTHON_DELAY_MS));
  prepareToRun();
  keepForOffline().catch(() => {});
}

reporting(start)();
