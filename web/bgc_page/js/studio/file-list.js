/** The open project's files: their list, the one on show, and the buttons that change them. */

import { formatNumber, tr } from "../language/translate.js";
import { all, byId, on } from "../shared/dom.js";
import { textOf } from "./data.js";
import { Editor } from "./editor.js";
import { tell } from "./output.js";
import { freeName, isHidden, isTaken, isUsable, normalize } from "./projects/names.js";

const PICTURE = /\.(png|jpe?g|gif|bmp|webp)$/i;
const SOUND = /\.(ogg|wav|mp3)$/i;

/** @type {import("./projects/project.js").Project} */
let project;
let shown = "";
let viewedUrl = "";
const editor = new Editor((name, text) => project.type(name, text));

/** @param {string} tag @param {object} properties */
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Shows a file that is not text. @param {string} name @param {Uint8Array<ArrayBuffer> | undefined} bytes */
function view(name, bytes) {
  URL.revokeObjectURL(viewedUrl);
  const src = URL.createObjectURL(new Blob(bytes && [bytes]));
  viewedUrl = src;
  const size = formatNumber((bytes?.length ?? 0) / 1000, { style: "unit", unit: "kilobyte", maximumFractionDigits: 1 });
  const [usage, media] = PICTURE.test(name)
    ? [`pygame.image.load("${name}")`, element("img", { src, alt: name })]
    : SOUND.test(name)
      ? [`pygame.mixer.Sound("${name}").play()`, element("audio", { src, controls: true })]
      : ["", tr("This file cannot be edited here, as it is not text in UTF-8.")];
  const facts = [element("p", { textContent: `${name}, ${size}` }), element("code", { textContent: usage })];
  byId("viewer").replaceChildren(...(bytes ? [media, ...facts] : []));
}

/** Shows this file, or else the likeliest one, and lists them all. */
export function showFile(name = shown) {
  const names = [...project.files.keys()].sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const isCode = (/** @type {string} */ it) => it.endsWith(".py");
  shown = [name, "main.py"].find((it) => project.files.has(it)) ?? names.find(isCode) ?? names[0] ?? "";
  const bytes = project.files.get(shown);
  const text = bytes && textOf(bytes);
  [byId("editor").hidden, byId("viewer").hidden] = [text === undefined, text !== undefined];
  view(shown, text === undefined ? bytes : undefined);
  if (text !== undefined) editor.show(shown, text);
  const hadFocus = byId("files").contains(document.activeElement);
  const items = [...names.filter(isCode), ...names.filter((it) => !isCode(it))].map((each) => {
    const item = document.createElement("li");
    item.append(element("button", { textContent: each, onclick: () => showFile(each) }));
    if (each === shown) item.firstElementChild?.setAttribute("aria-current", "true");
    return item;
  });
  byId("files").replaceChildren(...items);
  if (hadFocus) all("#files [aria-current]")[0]?.focus();
}

/** @param {import("./projects/project.js").Project} opened */
export function showFilesOf(opened) {
  project = opened;
  editor.reset();
  showFile("");
}

/** Asks for a name that is free, and gives it, or nothing. @param {string} value @param {string} own that of a file to rename */
async function askName(value, own = "") {
  const [dialog, [field]] = [/** @type {HTMLDialogElement} */ (byId("naming")), all("#naming input")];
  const typed = () => normalize(field.value.trim());
  field.oninput = () => {
    const [name, others] = [typed(), [...project.files.keys()].filter((it) => it !== own)];
    const isBad = !isUsable(name) || isHidden(name);
    const taken = isTaken(name, others)
      ? tr("The project has a file or a folder called {name} already.", { name })
      : "";
    field.setCustomValidity(isBad ? tr("A project cannot have a file called {name}.", { name }) : taken);
  };
  [field.value, dialog.returnValue] = [value, ""];
  field.dispatchEvent(new Event("input"));
  dialog.showModal();
  field.setSelectionRange(0, value.replace(/\.[^./]*$/, "").length);
  await new Promise((onclose) => Object.assign(dialog, { onclose }));
  return dialog.returnValue === "ok" && typed() !== own ? typed() : "";
}

on(byId("new-file"), "click", async () => {
  const name = await askName("new.py");
  if (!name) return;
  project.write(name, new Uint8Array());
  showFile(name);
  editor.focus();
});

on(byId("rename-file"), "click", async () => {
  const old = shown;
  const name = old && (await askName(old, old));
  if (!name) return;
  project.write(name, project.files.get(old));
  project.write(old);
  showFile(name);
});

on(byId("delete-file"), "click", () => {
  const [owner, name, bytes] = [project, shown, project.files.get(shown)];
  if (!bytes) return;
  owner.write(name);
  showFile();
  const undo = () => {
    const restored = owner.files.has(name) ? freeName(name, tr("old"), [...owner.files.keys()]) : name;
    owner.write(restored, bytes);
    showFile(restored);
  };
  tell(tr("{name} is deleted.", { name }), { remedy: [tr("Undo"), undo] });
});

on(document, "bgc:studio-error", ({ detail }) => {
  if (!detail) return editor.clearMarks();
  if (textOf(project.files.get(detail.file))) showFile(detail.file);
  if (shown === detail.file) editor.mark(detail.line, detail.text);
});
