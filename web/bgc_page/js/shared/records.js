/** Reads the records that are kept in LocalStorage. docs/storage.md has the formats. */

import { load } from "./storage.js";

/** @typedef {{id: string, rank: number[], replay?: unknown}} Row */

/** Version 1 wrote a game's float score with its fraction, which is dropped. @param {unknown} text */
export const wholeNumber = (text) =>
  typeof text === "string" && /^\d{1,15}(\.\d*)?$/.test(text) ? Math.floor(Number(text)) : undefined;

/** @param {Record<string, any>} table @returns {Row[]} the rows that are not damaged */
export function rowsOf({ rows }) {
  const isValidRow = (/** @type {any} */ row) =>
    typeof row?.id === "string" && Array.isArray(row.rank) && row.rank.length && row.rank.every(Number.isSafeInteger);
  return Array.isArray(rows) ? rows.filter(isValidRow) : [];
}

/** @param {string} game @returns {Map<string, number>} when each medal was won, in seconds since 1970 */
export const earnedMedals = (game) =>
  new Map(rowsOf(load(`bgc_${game}_earned-medals`)).map(({ id, rank }) => [id, -rank[0]]));

/** Gives the name under which a game's records are stored.
 * @param {import("../saves/entries.js").Game[]} plainGames @param {string} id */
export const storageIdOf = (plainGames, id) => plainGames.find((game) => game.id === id)?.storageId ?? id;
