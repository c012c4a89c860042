/** The names of a project's files. */

const TOOL_FOLDERS = ["__pycache__", "node_modules", "__MACOSX"];
const CLUTTER = /^(Thumbs\.db|desktop\.ini|.*\.pyc|.*~)$/;
const MAX_LENGTH = 250;

/** Writes a path in the one way that a project does. @param {string} name */
export const normalize = (name) =>
  name
    .normalize("NFC")
    .split(/[/\\]/)
    .filter((part) => part && part !== ".")
    .join("/");

/** Says whether a path stays inside its project, and can be written on any desktop. @param {string} name */
export const isUsable = (name) =>
  name.length > 0 && name.length <= MAX_LENGTH && !/[\p{Cc}:*?"<>|]/u.test(name) && !name.split("/").includes("..");

/** Says whether a file or a folder is hidden, or is there for a tool's sake. @param {string} name */
export const isHidden = (name) =>
  name
    .split("/")
    .some((part) => (part !== ".." && part.startsWith(".")) || TOOL_FOLDERS.includes(part) || CLUTTER.test(part));

/** Says whether a name is another file's or folder's, also on a disk that ignores case.
 * @param {string} name @param {string[]} taken */
export function isTaken(name, taken) {
  const path = `${name.toLowerCase()}/`;
  return taken.map((it) => `${it.toLowerCase()}/`).some((it) => it.startsWith(path) || path.startsWith(it));
}

/** Gives a name for a copy, such as "main (old).py". @param {string} name @param {string} remark @param {string[]} taken */
export function freeName(name, remark, taken) {
  for (let number = 1; ; number++) {
    const copy = name.replace(/(\.[^./]*)?$/, (suffix) => ` (${remark}${number > 1 ? ` ${number}` : ""})${suffix}`);
    if (!taken.includes(copy)) return copy;
  }
}

/** Makes a game's id. All of a host's sites may share one store, so its end is random.
 * @param {string} title @param {string} random */
export function gameIdFor(title, random) {
  const words = title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ["game"];
  return `${words.slice(0, 4).join("-").slice(0, 40).replace(/-$/, "")}-${random.slice(-5)}`;
}
