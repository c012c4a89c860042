/** Opens the database of plain games' saves, and runs transactions on it. A worker can use this too. */

import { abort, abortOnLeaving } from "./unfinished.js";

/** @typedef {import("./entries.js").Changes} Changes */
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
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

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
export async function transact(work) {
  const database = connection ?? (await openDatabase());
  let transaction;
  try {
    transaction = database.transaction(STORES, "readwrite");
  } catch (error) {
    closeDatabase();
    throw error;
  }
  abortOnLeaving(transaction);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("The transaction was aborted."));
  });
  const worked = (async () => work(STORES.map((name) => transaction.objectStore(name))))();
  // Half of the work must not be committed.
  worked.catch(() => abort(transaction));
  return (await Promise.all([worked, committed]))[0];
}

/** @param {IDBObjectStore} store @param {string} game @param {Changes} changes */
export function apply(store, game, changes) {
  for (const [name, entry] of changes) {
    if (entry) store.put(entry, [game, name]);
    else store.delete([game, name]);
  }
}

/**
 * Stores what a closing page has left behind, unless the same changes or later ones have arrived by another way.
 * @param {string} game @param {GameState} state @param {Changes} changes
 */
export const storeLeftovers = (game, state, changes) =>
  transact(async ([entries, games]) => {
    if (!(await isStillToCome(games, game, state))) return;
    apply(entries, game, changes);
    games.put(state, game);
  });

/** @param {IDBObjectStore} games @param {string} game @param {GameState} state that of a commit */
export async function isStillToCome(games, game, { turn, sequence }) {
  /** @type {GameState | undefined} */
  const stored = await resultOf(games.get(game));
  return stored?.turn === turn && sequence > stored.sequence;
}
