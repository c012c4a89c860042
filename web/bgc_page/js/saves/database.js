/** Keeps plain games' saves in IndexedDB.
 *
 * Only the page whose turn it is may change a game's saves. A page that takes a turn retires the one before,
 * and the database itself then refuses that turn's commits. So a tab that was frozen, and has not yet heard of
 * the takeover, cannot write over newer saves. */

import { apply, isStillToCome, resultOf, storeLeftovers, transact } from "./connection.js";
import { readJournals } from "./journal.js";
import { readVersion1, removeVersion1 } from "./version1.js";

/** @typedef {import("./entries.js").Entries} Entries */
/** @typedef {import("./entries.js").Changes} Changes */
/** @typedef {import("./entries.js").Game} Game */
/** @typedef {import("./connection.js").GameState} GameState */

/** A page waits this long for the courier to store what the page before it had no room for in its journal. */
const COURIER_WAIT_MS = 10_000;
const COURIER_POLL_MS = 100;

/** @param {string} game An array sorts after every text, so this range holds all of the game's names. */
const rangeOf = (game) => IDBKeyRange.bound([game], [game, []]);

/** @param {IDBObjectStore} store @param {string} game @param {string} prefix @returns {Promise<Entries>} */
async function entriesIn(store, game, prefix = "") {
  const range = prefix ? IDBKeyRange.bound([game, prefix], [game, `${prefix}\uffff`]) : rangeOf(game);
  const [keys, values] = await Promise.all([resultOf(store.getAllKeys(range)), resultOf(store.getAll(range))]);
  return new Map(keys.map((key, index) => [/** @type {string[]} */ (key)[1], values[index]]));
}

/** Moves into the database what closing pages have left in their journals, whichever games they are of. */
async function replayJournals() {
  for (const { game, turn, sequence, omitted, wasSent, changes, discard } of readJournals()) {
    const state = { turn, sequence, lost: omitted };
    const deadline = performance.now() + (wasSent ? COURIER_WAIT_MS : 0);
    while (performance.now() < deadline && (await transact(([, games]) => isStillToCome(games, game, state)))) {
      await new Promise((resolve) => setTimeout(resolve, COURIER_POLL_MS));
    }
    await storeLeftovers(game, state, changes);
    discard();
  }
}

/**
 * Reads a game's saves. The first time, it moves in what an older release or the game's other id has stored.
 * @param {Game} game
 * @param {{takeTurn?: boolean, prefix?: string}} options `prefix` limits the names that are read
 * @returns {Promise<GameState & {entries: Entries}>}
 */
export async function readSaves(game, { takeTurn = false, prefix = "" } = {}) {
  const { id, storageId } = game;
  await replayJournals();
  let isFirst = false;
  const saves = await transact(async ([entries, games, retired]) => {
    /** @type {GameState | undefined} */
    const found = await resultOf(games.get(storageId));
    const state = found ?? { turn: 0, sequence: 0 };
    isFirst = !found;
    if (isFirst) {
      // Two games may have shared `id`, so its saves are copied and stay for the other.
      if (id !== storageId) apply(entries, storageId, readVersion1(id, game.folder));
      if (id !== storageId) apply(entries, storageId, await entriesIn(entries, id));
      apply(entries, storageId, readVersion1(storageId, game.folder));
    }
    const turn = state.turn + Number(takeTurn);
    if (takeTurn) retired.put(true, [storageId, state.turn]);
    if (takeTurn || isFirst) games.put({ turn, sequence: 0 }, storageId);
    return { ...state, turn, entries: await entriesIn(entries, storageId, prefix) };
  });
  if (isFirst) removeVersion1(storageId);
  return saves;
}

/** @param {IDBObjectStore[]} stores @param {string} game @param {GameState} state @param {Changes} changes */
function finish([entries, games], game, state, changes) {
  apply(entries, game, changes);
  games.put(state, game);
  // Without this, the transaction would wait for the page, which may be gone by then.
  games.transaction.commit();
}

/**
 * Stores all of `changes`, or none.
 * @param {string} game @param {GameState} state @param {Changes} changes
 * @returns {Promise<boolean>} false if the turn has been retired
 */
export const commit = (game, state, changes) =>
  transact(async ([entries, games, retired]) => {
    if (await resultOf(retired.get([game, state.turn]))) return false;
    finish([entries, games], game, state, changes);
    return true;
  });

/**
 * Does the same for a closing page, which must make every request at once. It rejects if the turn has been retired.
 * Firefox alone commits even then, so there a retired page relies on having been told by the tab that took over.
 * @type {typeof commit}
 */
export const commitBlindly = (game, state, changes) =>
  transact(([entries, games, retired]) => {
    // Adding a key that is there already fails the whole transaction.
    retired.add(true, [game, state.turn]);
    retired.delete([game, state.turn]);
    finish([entries, games], game, state, changes);
    return true;
  });
