/** Takes the files, folders and zip files that an author drops on the page or chooses. */

import { tr } from "../../language/translate.js";
import { isSame } from "../data.js";
import { checkRoom, MAX_LISTED, readFiles, tooLarge, unwrap, unzip } from "./archive.js";
import { freeName, isHidden, isTaken } from "./names.js";

/** @typedef {import("./archive.js").Candidate} Candidate */

/** @param {File} file @returns {Candidate} */
export const candidateOf = (file, name = file.webkitRelativePath || file.name) => ({
  name,
  size: file.size,
  read: () => file.arrayBuffer(),
});

/** Lists what has been dropped, and all that its folders hold. @param {DataTransfer} dropped */
export async function candidatesOf({ items, files }) {
  /** @type {any[]} */
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return [...files].map((file) => candidateOf(file));
  const candidates = [];
  for (const entry of entries) {
    if (entries.length > MAX_LISTED) throw tooLarge();
    if (isHidden(entry.name)) continue;
    if (entry.isFile) {
      candidates.push(candidateOf(await new Promise((...ends) => entry.file(...ends)), entry.fullPath));
      continue;
    }
    const reader = entry.createReader();
    const next = () => new Promise((...ends) => reader.readEntries(...ends));
    for (let batch = await next(); batch.length; batch = await next()) entries.push(...batch);
  }
  return candidates;
}

/** Reads them. A folder or a zip file with code in it is a project, and has a `name`. @param {Candidate[]} candidates */
export async function readImport(candidates) {
  const [first] = candidates;
  const isZip = candidates.length === 1 && /\.zip$/i.test(first.name);
  const damaged = tr("{name} is damaged, has a password, or is not a zip file.", { name: first?.name });
  const { files } = isZip
    ? await unzip(new Blob([await first.read()]), damaged)
    : { files: await readFiles(candidates) };
  if (!files.size) throw new Error(tr("There is no file there that a project can use."));
  const inner = unwrap(files);
  const name = inner.name || (isZip ? first.name.slice(0, -".zip".length) : "");
  return name && [...files.keys()].some((path) => /\.pyw?$/.test(path)) ? { ...inner, name } : { name: "", files };
}

/** Adds files to a project. One that is replaced stays, under another name.
 * @param {import("./project.js").Project} project @param {import("../data.js").Files} files */
export function addFiles(project, files) {
  checkRoom([...project.files.values(), ...files.values()].map(({ length }) => length));
  const names = [...project.files.keys()];
  const clash = [...files.keys()].find((name) => !project.files.has(name) && isTaken(name, names));
  if (clash) throw new Error(tr("The project has a file or a folder called {name} already.", { name: clash }));
  for (const [name, data] of files) {
    const old = project.files.get(name);
    if (old && !isSame(old, data)) project.write(freeName(name, tr("old"), [...project.files.keys()]), old);
    project.write(name, data);
  }
}
