/** Changes a game's saves from outside the game, once any tab that is playing it has quit. */

import { commit, readSaves } from "./database.js";
import { CLEARED, MISSING, RECORD_PREFIX } from "./entries.js";
import { TabLock } from "./tab-lock.js";

/** @typedef {import("./entries.js").Changes} Changes */
/** @typedef {import("./entries.js").Game} Game */

/**
 * Takes the game over, and stores the changes that `decide` makes of its saves, all or none.
 * @param {Game} game
 * @param {(entries: import("./entries.js").Entries) => Promise<Changes> | Changes | void} decide
 */
export async function withTurn(game, decide) {
  const lock = new TabLock(game.storageId);
  lock.onBusy = () => lock.takeOver();
  await lock.acquire();
  try {
    const { turn, entries } = await readSaves(game, { takeTurn: true });
    const changes = await decide(entries);
    if (changes?.size && !(await commit(game.storageId, { turn, sequence: 1 }, changes))) {
      throw new Error("Another page has taken the game over.");
    }
  } finally {
    lock.release();
  }
}

/** @param {Game} game @param {{keepScores?: boolean}} options */
export const deleteSaves = (game, { keepScores = false } = {}) =>
  withTurn(game, (entries) => {
    const names = [...entries.keys()].filter((name) => !(keepScores && name.startsWith(RECORD_PREFIX)));
    /** @type {Changes} */
    const changes = new Map(names.map((name) => [name, undefined]));
    return changes.set(CLEARED, { kind: MISSING });
  });
