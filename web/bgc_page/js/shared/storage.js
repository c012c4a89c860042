/** LocalStorage, with memory standing in wherever it is blocked or full. */

import { page } from "./dom.js";

export const FORMAT = 1;

/** The values that the browser has refused. They last for this visit. @type {Map<string, string>} */
const unsaved = new Map();

/** The browser's own, since a plain game's page puts another in `window`. Where it is blocked, any use throws. */
const storage = (() => {
  try {
    return localStorage;
  } catch {
    return /** @type {never} */ (undefined);
  }
})();

/** @param {string} key */
export function read(key) {
  try {
    // Pyodide turns null into a value of its own, but undefined into None.
    return unsaved.get(key) ?? storage.getItem(key) ?? undefined;
  } catch {
    page.storageUnavailable = "";
  }
}

let persistenceAsked = false;

/** Asks the browser not to clear this site's storage by itself. Firefox puts the question to the player,
 * so it waits until there is something to keep. */
export function askToPersist() {
  if (!persistenceAsked) navigator.storage?.persist?.().catch(() => {});
  persistenceAsked = true;
}

/** @param {string} key @returns {boolean} whether it holds something earned, and not just a choice */
export const isRecord = (key) => !/^bgc_(settings|[^_]+_preferences)$/.test(key);

/** Stores a value, or else changes nothing. @param {string} key @param {string} value @returns {boolean} which */
export function writeDurably(key, value) {
  try {
    storage.setItem(key, value);
  } catch {
    return false;
  }
  unsaved.delete(key);
  if (isRecord(key)) askToPersist();
  return true;
}

/** Stores a value, or else keeps it for this visit.
 * @param {string} key @param {string} value @returns {boolean} whether it will outlast the page */
export function write(key, value) {
  if (writeDurably(key, value)) return true;
  unsaved.set(key, value);
  page.storageUnavailable = "";
  return false;
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  storage?.removeItem(key);
}

/** Lists every key that `read` has a value for. */
export const storedKeys = () => [...new Set([...Object.keys(storage ?? {}), ...unsaved.keys()])];

/** A stored JSON document, or an empty one for junk. @param {string | undefined} text @returns {Record<string, any>} */
export function parse(text) {
  try {
    const value = JSON.parse(text ?? "");
    if (Number.isInteger(value.v)) return value;
  } catch {}
  return {};
}

/** The document at `key`, if it is of a format that this version understands. @param {string} key */
export function load(key) {
  const value = parse(read(key));
  return value.v === FORMAT ? value : {};
}

/** @param {string} key */
export const isNewer = (key) => parse(read(key)).v > FORMAT;
