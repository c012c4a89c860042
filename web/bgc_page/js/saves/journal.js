/** Keeps a page's last changes in LocalStorage, because a closing page cannot wait for IndexedDB.
 * The next page to open the database moves them there. */

import { FORMAT, parse, read, remove, storedKeys, writeDurably } from "../shared/storage.js";
import { fromRow, smallestWrites, toRow, totalSize } from "./entries.js";

/** LocalStorage holds from 2.5 to 5 million characters. All games' journals together may take this many. */
const MAX_CHARACTERS = 2_000_000;
/** A journal is kept only if it leaves this many free, for scores and replays. */
const RESERVED_CHARACTERS = 500_000;
const RESERVE_KEY = "bgc_reserve";
const JOURNAL_KEY = /^bgc_([^_]+)_journal_(\d+)$/;

/** @param {string} game @param {number} turn */
const keyOf = (game, turn) => `bgc_${game}_journal_${turn}`;

const journalKeys = () => storedKeys().filter((key) => JOURNAL_KEY.test(key));

/**
 * Writes as much of `changes` as there is room for, in place of this turn's last journal.
 * @param {string} game @param {number} turn @param {number} sequence that of the commit with the same changes
 * @param {import("./entries.js").Changes} changes
 * @param {boolean} wasSent whether the courier has them too
 */
export function writeJournal(game, turn, sequence, changes, wasSent) {
  const key = keyOf(game, turn);
  const used = journalKeys().reduce((sum, other) => sum + (other === key ? 0 : (read(other)?.length ?? 0)), 0);
  if (!writeDurably(RESERVE_KEY, " ".repeat(RESERVED_CHARACTERS))) return;
  for (let room = MAX_CHARACTERS - used; room >= 1; room /= 4) {
    const chosen = totalSize(changes) <= room ? changes : smallestWrites(changes, room);
    const rows = [...chosen].map(([name, entry]) => [name, entry && toRow(entry)]);
    const omitted = [...changes].find(([name, entry]) => entry && !chosen.has(name))?.[0];
    if (writeDurably(key, JSON.stringify({ v: FORMAT, sequence, omitted, wasSent, changes: rows }))) break;
  }
  remove(RESERVE_KEY);
}

/** @param {string} game @param {number} turn */
export const removeJournal = (game, turn) => remove(keyOf(game, turn));

/** Reads the journals of all games. `omitted` names a file for which one had no room. */
export const readJournals = () =>
  journalKeys().flatMap((key) => {
    const [, game, turn] = JOURNAL_KEY.exec(key) ?? [];
    const text = read(key);
    const { v, sequence, omitted, wasSent, changes: rows } = parse(text);
    if (v > FORMAT) return [];
    /** @type {import("./entries.js").Changes} */
    const changes = new Map();
    for (const row of Array.isArray(rows) ? rows : []) {
      if (typeof row?.[0] !== "string") continue;
      const entry = row[1] ? fromRow(row[0], row[1]) : undefined;
      if (entry || !row[1]) changes.set(row[0], entry);
    }
    // The game's page may still be open, and have written a newer journal since.
    const discard = () => read(key) === text && remove(key);
    return [{ game, turn: Number(turn), sequence, omitted, wasSent: Boolean(wasSent && omitted), changes, discard }];
  });
