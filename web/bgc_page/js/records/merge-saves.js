/** Merges a plain game's saves from a file with those on this device. */

import { IMPORTED, ITEM_PREFIX, isCode, isPathName, MISSING, sameContent } from "../saves/entries.js";
import { withTurn } from "../saves/turn.js";

/** @typedef {import("../saves/entries.js").Entry} Entry */
/** @typedef {import("../saves/entries.js").Game} Game */
/** Says whether the file's saves are to replace the device's.
 * @typedef {(game: Game, conflicts: {name: string, ours: Entry, theirs: Entry}[]) => Promise<boolean>} Ask */

/** @param {string} name @returns {boolean} whether a records file carries an entry of this name */
export const isPortable = (name) => isPathName(name) || name.startsWith(ITEM_PREFIX);

/**
 * Adds the saves that the device lacks. Those that differ are one choice for the whole game, as its files may
 * depend on each other. It rejects if the browser refuses to store them, and has then changed nothing.
 * @param {Game} game @param {import("../saves/entries.js").Entries} incoming @param {Ask} ask
 */
export async function mergeSaves(game, incoming, ask) {
  const result = { changed: 0, code: 0, keptOurs: false };
  await withTurn(game, async (entries) => {
    /** @type {Map<string, Entry>} */
    const changes = new Map();
    const conflicts = [];
    for (const [name, theirs] of incoming) {
      const ours = entries.get(name);
      if (!isPortable(name) || (ours && sameContent(ours, theirs))) continue;
      if (isCode(name)) result.code++;
      else changes.set(name, theirs);
      if (ours && changes.has(name)) conflicts.push({ name, ours, theirs });
    }
    result.keptOurs = conflicts.length > 0 && !(await ask(game, conflicts));
    for (const [name, { kind }] of result.keptOurs ? changes : []) {
      if (entries.has(name) || kind === MISSING) changes.delete(name);
    }
    result.changed = changes.size;
    return changes.size ? changes.set(IMPORTED, { kind: MISSING }) : changes;
  });
  return result;
}
