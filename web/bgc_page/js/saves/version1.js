/** Reads what version 0.2.0 and earlier stored for a plain game. All of it was in LocalStorage. */

import { rowsOf } from "../shared/records.js";
import { isNewer, load, read, remove, storedKeys } from "../shared/storage.js";
import { FOLDER, fromRow, ITEM, ITEM_PREFIX, isCode, isPathName, nameOfPath } from "./entries.js";

const KEY_LIST = /^bgc_([^_]+)_ownkeys$/;

/** @param {string} game @returns {string[]} the keys that the game has set in the LocalStorage of all games */
function listedKeys(game) {
  const { keys } = load(`bgc_${game}_ownkeys`);
  return Array.isArray(keys) ? keys.filter((key) => typeof key === "string" && !key.startsWith("bgc_")) : [];
}

/** @param {string} key @returns {string[]} the games that list it as theirs */
const ownersOf = (key) =>
  storedKeys()
    .flatMap((name) => KEY_LIST.exec(name)?.[1] ?? [])
    .filter((game) => listedKeys(game).includes(key));

/** Reads an item that was stored before games listed their keys. Whichever game asks for it may be its owner.
 * @param {string} key */
export function unlistedItem(key) {
  const text = read(key);
  return text === undefined || ownersOf(key).length ? undefined : text;
}

/**
 * Converts a `files` table, whose rows have absolute paths.
 * @param {Record<string, any>} table
 * @param {import("./entries.js").Game["folder"]} folder
 * @returns {import("./entries.js").Entries}
 */
export function entriesOfTable(table, folder) {
  /** @type {any[]} */
  const rows = rowsOf(table).filter(({ id }) => id.startsWith("/") && isPathName(id) && !isCode(id));
  // That release may have had the game's folder one level down, unless the game made that folder itself.
  const nested = `/game/${folder.name}`;
  const wasNested =
    folder.name &&
    rows.some(({ id }) => id.startsWith(`${nested}/`)) &&
    !rows.some(({ id, kind }) => id === nested && kind === FOLDER);
  // If the folder is one level down today, nothing says where it was then, so the files go in both places.
  const formerFolders = wasNested ? [nested] : [folder.path, "/game"];
  const entries = new Map();
  for (const row of rows) {
    const entry = fromRow(row.id, row);
    for (const former of entry ? formerFolders : []) {
      entries.set(nameOfPath(row.id, former), entry);
    }
  }
  return entries;
}

/** Reads a game's files and items. @param {string} game @param {import("./entries.js").Game["folder"]} folder */
export function readVersion1(game, folder) {
  const entries = entriesOfTable(load(`bgc_${game}_files`), folder);
  for (const key of listedKeys(game)) {
    const text = read(key);
    if (text !== undefined) entries.set(ITEM_PREFIX + key, { kind: ITEM, text });
  }
  return entries;
}

/** Frees the room that a game's files and items took. An item that another game also lists stays for that one.
 * @param {string} game */
export function removeVersion1(game) {
  for (const key of listedKeys(game)) if (ownersOf(key).length === 1) remove(key);
  for (const key of [`bgc_${game}_files`, `bgc_${game}_ownkeys`]) if (!isNewer(key)) remove(key);
}
