/** Defines what a plain game's saves consist of, and writes them as JSON. docs/storage.md has the formats. */

/** One saved thing. A `file` has `bytes`, and a `time` in milliseconds since 1970. An `item` has `text`.
 * `missing` hides what the game came with under that name.
 * @typedef {{kind: string, bytes?: Uint8Array<ArrayBuffer>, time?: number, text?: string}} Entry */
/** @typedef {Map<string, Entry>} Entries by name */
/** @typedef {Map<string, Entry | undefined>} Changes by name, with undefined for an entry that is to go */
/** What the build says of a plain game. `folder` is where the author's own folder lies in Python's file system.
 * @typedef {{id: string, storageId: string, title?: string, folder: {path: string, name: string}}} Game */

export const [FILE, FOLDER, MISSING, ITEM] = ["file", "folder", "missing", "item"];
/** The names of a game's `localStorage` items begin with this. Those of files begin with a dot or a slash. */
export const ITEM_PREFIX = "item:";
/** These name a score for which LocalStorage had no room. */
export const RECORD_PREFIX = "record:";
/** This entry says that the game's items have been cleared, so those of an older release must stay unseen. */
export const CLEARED = "cleared";
/** This entry says that some of the game's saves have come from a records file, which anyone may have made. */
export const IMPORTED = "imported";

const CODE = /\.(py[cdow]?|pth|so(\.\d+)*)$/i;
/** The home folder and SDL's folder for preferences stay where they are when a release moves the game's own. */
const FIXED_FOLDERS = /^\/(home|libsdl)(\/|$)/;
const PATH_NAME = /^(\.|\.\.(\/\.\.)*)?(\/(?!\.\.?(\/|$))[^/\0]+)+$/;
const BASE64_STEP = 0x8000;

/** @param {string} name */
export const isPathName = (name) => PATH_NAME.test(name);

/** @param {string} name @returns {boolean} whether Python could import or load a file of this name */
export const isCode = (name) => isPathName(name) && CODE.test(name);

/** @param {string} name @returns {string} what a player is shown of it */
export const shortName = (name) => (isPathName(name) ? name.replace(/.*\//s, "") : name.replace(/^\w+:/, ""));

/** Names a file by the way to it from the game's own folder, such as `./saves/a` or `../scores`.
 * @param {string} path absolute @param {string} folder */
export function nameOfPath(path, folder) {
  if (FIXED_FOLDERS.test(path)) return path;
  const [from, to] = [folder.split("/"), path.split("/")];
  let shared = 0;
  while (shared < from.length && shared < to.length - 1 && from[shared] === to[shared]) shared++;
  const up = from.slice(shared).map(() => "..");
  return [...(up.length ? up : ["."]), ...to.slice(shared)].join("/");
}

/** Counts roughly the characters that an entry takes as JSON. @param {string} name @param {Entry} [entry] */
export const sizeOf = (name, entry) =>
  80 + name.length + (entry?.text?.length ?? 0) + Math.ceil(((entry?.bytes?.length ?? 0) * 4) / 3);

/** @param {Changes} changes */
export const totalSize = (changes) => [...changes].reduce((sum, [name, entry]) => sum + sizeOf(name, entry), 0);

/** Picks the smallest writes that fit in `room`, so that a screenshot cannot keep a saved game out.
 * It leaves out deletions, as one may be half of a rename whose other half does not fit.
 * @param {Changes} changes @param {number} room @returns {Changes} */
export function smallestWrites(changes, room) {
  const writes = [...changes].filter(([, entry]) => entry && entry.kind !== MISSING);
  const chosen = new Map();
  let used = 0;
  for (const [name, entry] of writes.sort((one, other) => sizeOf(...one) - sizeOf(...other))) {
    used += sizeOf(name, entry);
    if (used <= room) chosen.set(name, entry);
  }
  return chosen;
}

/** @param {Entry} one @param {Entry} other */
export function sameContent(one, other) {
  if (one.kind !== other.kind || one.text !== other.text || one.bytes?.length !== other.bytes?.length) return false;
  return !one.bytes || one.bytes.every((byte, index) => byte === other.bytes?.[index]);
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += BASE64_STEP) {
    text += String.fromCharCode.apply(null, /** @type {any} */ (bytes.subarray(at, at + BASE64_STEP)));
  }
  return btoa(text);
}

/** @param {string} base64 */
export function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Makes an entry fit for JSON. @param {Entry} entry */
export const toRow = ({ bytes, ...fields }) => (bytes ? { ...fields, base64: toBase64(bytes) } : fields);

/** Reads what `toRow` wrote. @param {string} name @param {any} row @returns {Entry | undefined} unless it is damaged */
export function fromRow(name, { kind, base64, time, text }) {
  if (kind === MISSING) return { kind };
  if (!isPathName(name)) return kind === ITEM && typeof text === "string" ? { kind, text } : undefined;
  if (kind === FOLDER) return { kind };
  try {
    if (kind !== FILE || typeof base64 !== "string") return;
    return { kind, bytes: fromBase64(base64), time: Number.isFinite(time) ? time : undefined };
  } catch {}
}
