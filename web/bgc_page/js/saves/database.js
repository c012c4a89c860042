/** Keeps plain games' saves in IndexedDB.
 *
 * Only the page whose turn it is may change a game's saves. A page that takes a turn retires the one before,
 * and the database itself then refuses that turn's commits. So a tab that was frozen, and has not yet heard of
 * the takeover, cannot write over newer saves. */

import { readJournals } from "./journal.js";
import { readVersion1, removeVersion1 } from "./version1.js";

/** @typedef {import("./entries.js").Entries} Entries */
/** @typedef {import("./entries.js").Changes} Changes */
/** @typedef {import("./entries.js").Game} Game */
/** `sequence` counts the commits of a turn. `lost` names a file that a closing page could not store.
 * @typedef {{turn: number, sequence: number, lost?: string}} GameState */

const NAME = "bgc saves";
const VERSION = 1;
const STORES = ["entries", "games", "retired"];
/** Safari has been known never to answer. */
const OPEN_TIMEOUT_MS = 30_000;

/** @type {Promise<IDBDatabase> | undefined} */
let opening;
/** The open connection, which a closing page must be able to use without waiting. @type {IDBDatabase | undefined} */
let connection;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {string} game An array sorts after every text, so this range holds all of the game's names. */
const rangeOf = (game) => IDBKeyRange.bound([game], [game, []]);

export function closeDatabase() {
  connection?.close();
  opening = connection = undefined;
}

/** Opens the database, unless it is open. It rejects where the browser blocks storage. */
export function openDatabase() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      for (const store of STORES) request.result.createObjectStore(store);
    };
    const timer = setTimeout(reject, OPEN_TIMEOUT_MS, new Error("The browser's database does not answer."));
    resultOf(request)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  }).then(
    (database) => {
      database.onclose = database.onversionchange = closeDatabase;
      connection = database;
      return database;
    },
    (error) => {
      opening = undefined;
      throw error;
    },
  );
  return opening;
}

/** Runs `work` in one transaction, and gives its result once that has been committed.
 * @template T @param {(stores: IDBObjectStore[]) => T} work @returns {Promise<Awaited<T>>} */
async function transact(work) {
  const database = connection ?? (await openDatabase());
  let transaction;
  try {
    transaction = database.transaction(STORES, "readwrite");
  } catch (error) {
    closeDatabase();
    throw error;
  }
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("The transaction was aborted."));
  });
  const worked = (async () => work(STORES.map((name) => transaction.objectStore(name))))();
  // Half of the work must not be committed. Aborting throws if the transaction has already failed.
  worked.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([worked, committed]))[0];
}

/** @param {IDBObjectStore} store @param {string} game @param {Changes} changes */
function apply(store, game, changes) {
  for (const [name, entry] of changes) {
    if (entry) store.put(entry, [game, name]);
    else store.delete([game, name]);
  }
}

/** @param {IDBObjectStore} store @param {string} game @param {string} prefix @returns {Promise<Entries>} */
async function entriesIn(store, game, prefix = "") {
  const range = prefix ? IDBKeyRange.bound([game, prefix], [game, `${prefix}\uffff`]) : rangeOf(game);
  const [keys, values] = await Promise.all([resultOf(store.getAllKeys(range)), resultOf(store.getAll(range))]);
  return new Map(keys.map((key, index) => [/** @type {string[]} */ (key)[1], values[index]]));
}

/** Moves into the database what closing pages have left in their journals, whichever games they are of. */
async function replayJournals() {
  for (const { game, turn, sequence, omitted, changes, discard } of readJournals()) {
    await transact(async ([entries, games]) => {
      /** @type {GameState | undefined} */
      const state = await resultOf(games.get(game));
      if (state?.turn !== turn || !(sequence > state.sequence)) return;
      apply(entries, game, changes);
      games.put({ turn, sequence, lost: omitted }, game);
    });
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
