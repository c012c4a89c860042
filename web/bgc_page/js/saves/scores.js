/** Finds a plain game's high score and count of plays, wherever they have had to be kept. */

import { wholeNumber } from "../shared/records.js";
import { read, write } from "../shared/storage.js";
import { readSaves } from "./database.js";
import { RECORD_PREFIX } from "./entries.js";

const SCORE_NAMES = ["highscore", "plays"];

/**
 * Brings into LocalStorage what is under the game's other id, and what was kept among its saves for lack of room.
 * If there is still no room, `read` gives the numbers for this visit all the same.
 * @param {import("./entries.js").Game} game @param {import("./entries.js").Entries} [entries]
 */
export function recoverScores({ id, storageId }, entries) {
  for (const name of SCORE_NAMES) {
    const key = `bgc_${storageId}_${name}`;
    const own = wholeNumber(read(key));
    const best = Math.max(
      own ?? wholeNumber(read(`bgc_${id}_${name}`)) ?? 0,
      wholeNumber(entries?.get(RECORD_PREFIX + name)?.text) ?? 0,
    );
    if (best > (own ?? 0)) write(key, `${best}`);
  }
}

/** Does so for each game, which also frees the room that their saves took in LocalStorage. It never fails.
 * @param {import("./entries.js").Game[]} games */
export async function recoverAllScores(games) {
  const found = [];
  for (const game of games) found.push(await readSaves(game, { prefix: RECORD_PREFIX }).catch(() => undefined));
  for (const [index, game] of games.entries()) recoverScores(game, found[index]?.entries);
}
