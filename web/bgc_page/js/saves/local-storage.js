/** Gives a plain game a `localStorage` of its own, which is stored with its files. */

import { read, remove, write } from "../shared/storage.js";
import { CLEARED, ITEM, ITEM_PREFIX, MISSING } from "./entries.js";
import { unlistedItem } from "./version1.js";

/** The site's own keys, such as the high score that the home page shows, stay in the real LocalStorage. */
const SITE_PREFIX = "bgc_";

/** @param {import("./entries.js").Entries} entries @param {import("./writer.js").SaveWriter} writer */
function storageMethods(entries, writer) {
  /** By key, with undefined for an older release's item that the game has removed.
   * @type {Map<string, string | undefined>} */
  const items = new Map();
  for (const [name, { text }] of entries)
    if (name.startsWith(ITEM_PREFIX)) items.set(name.slice(ITEM_PREFIX.length), text);
  let isCleared = entries.has(CLEARED);
  const olderItem = (/** @type {string} */ key) => (isCleared ? undefined : unlistedItem(key));

  const methods = {
    /** @param {unknown} name */
    getItem(name) {
      const key = String(name);
      if (key.startsWith(SITE_PREFIX)) return read(key) ?? null;
      const older = items.has(key) ? undefined : olderItem(key);
      if (older !== undefined) methods.setItem(key, older);
      return items.get(key) ?? null;
    },
    /** @param {unknown} name @param {unknown} value */
    setItem(name, value) {
      const [key, text] = [String(name), String(value)];
      if (key.startsWith(SITE_PREFIX)) write(key, text);
      else if (items.get(key) !== text) {
        items.set(key, text);
        writer.set(ITEM_PREFIX + key, { kind: ITEM, text });
      }
    },
    /** @param {unknown} name */
    removeItem(name) {
      const key = String(name);
      if (key.startsWith(SITE_PREFIX)) return remove(key);
      items.set(key, undefined);
      writer.set(ITEM_PREFIX + key, olderItem(key) === undefined ? undefined : { kind: MISSING });
    },
    clear() {
      for (const key of items.keys()) writer.set(ITEM_PREFIX + key, undefined);
      items.clear();
      isCleared = true;
      writer.set(CLEARED, { kind: MISSING });
    },
    /** @param {number} index */
    key: (index) => keys()[index] ?? null,
    get length() {
      return keys().length;
    },
  };
  const keys = () => [...items].flatMap(([key, text]) => (text === undefined ? [] : [key]));
  return { methods, keys };
}

/** Replaces `window.localStorage`, so that the game gets its own however it reaches for it.
 * @param {import("./entries.js").Entries} entries @param {import("./writer.js").SaveWriter} writer */
export function replaceLocalStorage(entries, writer) {
  const { methods, keys } = storageMethods(entries, writer);
  const itemAt = (/** @type {string | symbol} */ key) => (typeof key === "string" ? methods.getItem(key) : null);
  // As in the real one, items are properties too.
  const storage = new Proxy(Object.create(methods), {
    get: (target, key) => (key in target ? target[key] : (itemAt(key) ?? undefined)),
    has: (target, key) => key in target || itemAt(key) !== null,
    set: (_, key, value) => methods.setItem(key, value) ?? true,
    deleteProperty: (_, key) => methods.removeItem(key) ?? true,
    ownKeys: keys,
    getOwnPropertyDescriptor(_, key) {
      const value = itemAt(key);
      return value === null ? undefined : { value, writable: true, enumerable: true, configurable: true };
    },
  });
  Object.defineProperty(window, "localStorage", { value: storage, configurable: true });
}
