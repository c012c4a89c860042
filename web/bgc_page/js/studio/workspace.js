/** Which project is open, and the list of them all. */

import { formatDate, tr } from "../language/translate.js";
import { all, byId, on } from "../shared/dom.js";
import { data, encode } from "./data.js";
import { element, showFile, showFilesOf } from "./file-list.js";
import { resetBuilder } from "./frames/builder.js";
import { stop } from "./frames/player.js";
import { clearOutput, hideNews, reporting, tell } from "./output.js";
import { Project } from "./projects/project.js";
import { eraseProject, eraseSaved, listProjects, updateInfo } from "./projects/store.js";

const MAX_NAME_LENGTH = 60;
/** By folder in bgc_build/studio/starters. The first is a new visitor's. @type {Record<string, string>} */
const STARTERS = {
  catch: tr("Star Catcher"),
  jump: tr("Jumper"),
  paint: tr("Paint"),
  shader: tr("Shader"),
  empty: tr("Empty Window"),
};

/** @type {Project} */
export let project;
let listening = new AbortController();
const dialog = /** @type {HTMLDialogElement} */ (byId("projects"));
const [nameField] = all("#name");

function showSaving() {
  byId("unsaved").hidden = project.state !== "failed";
  byId("saved").textContent = { saved: tr("Saved"), saving: tr("Saving ..."), failed: tr("Not saved") }[project.state];
}

/** @param {() => Project} make is not called if the author would rather stay with work that is not saved */
async function switchTo(make) {
  await project?.settled();
  if (project?.state === "failed" && !confirm(tr("This project's last changes are not saved. Leave it anyway?")))
    return;
  const opened = make();
  await opened.follow();
  await opened.settled();
  stop();
  resetBuilder();
  listening.abort();
  [project, listening] = [opened, new AbortController()];
  // Each tab has its own, and keeps it over a reload.
  history.replaceState({ project: project.info.id }, "");
  const follow = () => {
    showFile();
    if (document.activeElement !== nameField) nameField.value = project.info.name;
  };
  const tellOfConflict = (/** @type {CustomEvent} */ { detail }) =>
    tell(tr("Another tab changed the same file. Its version is kept as {name}.", { name: detail.join(", ") }));
  on(project, "change", follow, listening.signal);
  on(project, "conflict", tellOfConflict, listening.signal);
  on(project, "saving", showSaving, listening.signal);
  nameField.value = project.info.name;
  showFilesOf(project);
  showSaving();
  clearOutput();
  hideNews();
  if (project.info.isForeign)
    tell(tr("This is your own copy of someone else's code. Nothing in it runs until you press Run."));
}

/** Opens a new project, under a name that no other has.
 * @param {string} wanted @param {import("./data.js").Files} files @param {boolean} isForeign */
export async function openNew(wanted, files, isForeign = false) {
  const taken = (await listProjects().catch(() => [])).map(({ name }) => name);
  const stem = wanted.trim().slice(0, MAX_NAME_LENGTH) || tr("My Game");
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem} ${number}`;
  dialog.close();
  await switchTo(() => Project.create(name, files, isForeign));
}

/** @param {string} id */
function openStarter(id) {
  const files = Object.entries(data.starters[id]).map(([name, text]) => /** @type {const} */ ([name, encode(text)]));
  return openNew(STARTERS[id], new Map(files));
}

/** Opens the project that this tab had, or else the last one changed, or else a starter. */
export async function openLatest() {
  const kept = (await listProjects().catch(() => [])).filter(({ deleted }) => !deleted);
  const info = kept.find(({ id }) => id === history.state?.project) ?? kept[0];
  await (info ? switchTo(() => new Project(info)) : openStarter(Object.keys(STARTERS)[0]));
}

/** @param {string} textContent @param {string} name @param {() => unknown} action */
function button(textContent, name, action) {
  const onclick = reporting(async () => {
    await action();
    if (dialog.open) await showProjects(name);
  });
  const ariaLabel = textContent === name ? name : `${textContent}: ${name}`;
  return element("button", { textContent, ariaLabel, onclick, className: "minor" });
}

/** @param {import("./projects/store.js").Info} info */
function rowOf(info) {
  const { id, name } = info;
  const open = () => {
    dialog.close();
    return switchTo(() => new Project(info));
  };
  const remove = async () => {
    await project.settled();
    await updateInfo(id, { deleted: Date.now() });
    if (id === project.info.id) await openLatest();
  };
  const erase = () => confirm(tr("Erase {name} for good? This cannot be undone.", { name })) && eraseProject(id);
  const date = element("span", { className: "note", textContent: formatDate(info.updated, { timeStyle: "short" }) });
  const parts = info.deleted
    ? [
        element("s", { textContent: name }),
        button(tr("Undo"), name, () => updateInfo(id, { deleted: 0 })),
        button(tr("Erase"), name, erase),
      ]
    : [button(name, name, open), date, button(tr("Delete"), name, remove)];
  const row = element("li", {});
  row.dataset.name = name;
  row.append(...parts);
  return row;
}

/** @param {string} [focused] the name of the project whose row takes the focus */
async function showProjects(focused) {
  const projects = await listProjects().catch(() => []);
  const rows = projects.sort((one, other) => Math.sign(one.deleted) - Math.sign(other.deleted)).map(rowOf);
  byId("project-list").replaceChildren(...rows);
  rows
    .find((row) => row.dataset.name === focused)
    ?.querySelector("button")
    ?.focus();
}

for (const [id, name] of Object.entries(STARTERS)) {
  if (id in data.starters) byId("starters").append(button(name, tr("New project"), () => openStarter(id)));
}
on(byId("show-projects"), "click", async () => {
  await project.settled();
  await showProjects();
  dialog.showModal();
});
on(
  nameField,
  "input",
  () => nameField.value.trim() && project.update({ name: nameField.value.trim() }).catch(() => {}),
);
const forgetSaves = async () => {
  dialog.close();
  await stop();
  await eraseSaved(project.info.id);
  tell(tr("The game will start as it does for a new player."));
};
on(byId("forget-saves"), "click", reporting(forgetSaves));
on(window, "beforeunload", (event) => project?.state === "failed" && event.preventDefault());
