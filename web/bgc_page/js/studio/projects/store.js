/** Keeps projects in IndexedDB. Its format is described in docs/storage.md. */

import { openDB, unwrap } from "idb";
import { tr } from "../../language/translate.js";
import { abort, abortOnLeaving } from "../../saves/unfinished.js";
import { isSame } from "../data.js";
import { freeName } from "./names.js";

/** `gameId` is the id of its game when it is published. `deleted` is a date, or 0.
 * @typedef {{id: string, name: string, gameId: string, updated: number, deleted: number, isForeign: boolean}} Info */
/** Each tab is a `writer`, and counts its changes. @typedef {{writer: string, count: number}} Version */
/** With no `data`, it deletes the file. `base` is the last version from another writer that this one has seen.
 * @typedef {{name: string, data?: Uint8Array<ArrayBuffer>, version: Version, base?: Version}} Change */

const STORES = ["projects", "files", "saved"];
/** What is kept of a project's runs: the game's files and its `localStorage`, and what Download Site needs to know. */
const AREAS = ["saves", "items", "opened", "seen"];

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opening;

function database() {
  const forget = () => {
    opening = undefined;
  };
  opening ??= (async () =>
    openDB("bgc studio", 1, {
      upgrade(created) {
        for (const name of STORES) created.createObjectStore(name);
      },
      terminated: forget,
    }))();
  opening.catch(forget);
  return opening;
}

/** @param {string} id An array sorts after every text, so this range holds all of the project's keys. */
const rangeOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** Runs `work` in one transaction, and gives its result once that is on the disk.
 * @template T @param {(stores: any[]) => Promise<T>} work */
async function transact(work) {
  const transaction = (await database()).transaction(STORES, "readwrite");
  abortOnLeaving(unwrap(transaction));
  const worked = work(STORES.map((name) => transaction.objectStore(name)));
  // Half of the work must not be committed.
  worked.catch(() => abort(unwrap(transaction)));
  return (await Promise.all([worked, transaction.done]))[0];
}

/** Lists the projects, the last changed first. @returns {Promise<Info[]>} */
export async function listProjects() {
  return (await (await database()).getAll("projects")).sort((one, other) => other.updated - one.updated);
}

/** @param {string} id @returns {Promise<{info?: Info, files: Required<Omit<Change, "base">>[]}>} */
export const readProject = (id) =>
  transact(async ([projects, files]) => ({ info: await projects.get(id), files: await files.getAll(rangeOf(id)) }));

/** @param {string} id @param {Partial<Info>} fields */
export const updateInfo = (id, fields) =>
  transact(async ([projects]) => {
    const info = await projects.get(id);
    if (info) await projects.put({ ...info, ...fields }, id);
  });

/** @param {string} id */
export const eraseProject = (id) =>
  transact(([projects, files, saved]) =>
    Promise.all([projects.delete(id), files.delete(rangeOf(id)), saved.delete(rangeOf(id))]),
  );

/**
 * Stores changes, and never writes over what their writer has not seen: that is kept under another name.
 * @param {Info} info @param {Change[]} changes
 * @param {() => Change[]} whole gives every file, for a project that is new or that another tab has erased
 * @returns {Promise<string[]>} those other names
 */
export const commit = (info, changes, whole) =>
  transact(async ([projects, files]) => {
    const known = await projects.get(info.id);
    const copies = [];
    await projects.put({ ...info, ...known, updated: Date.now(), deleted: 0 }, info.id);
    for (const { name, data, version, base } of known ? changes : whole()) {
      const stored = await files.get([info.id, name]);
      const isOwn = stored?.version.writer === version.writer;
      if (isOwn && stored.version.count > version.count) continue;
      const isSeen = isOwn || (stored?.version.writer === base?.writer && stored?.version.count === base?.count);
      if (stored && !isSeen && !isSame(stored.data, data)) {
        const taken = (await files.getAllKeys(rangeOf(info.id))).map((/** @type {string[]} */ key) => key[1]);
        const copy = freeName(name, tr("other tab"), taken);
        await files.put({ ...stored, name: copy }, [info.id, copy]);
        copies.push(copy);
      }
      await (data ? files.put({ name, data, version }, [info.id, name]) : files.delete([info.id, name]));
    }
    return copies;
  });

/** @param {string} id @returns {Promise<Record<string, Map<string, any>>>} by area, and empty without storage */
export async function readSaved(id) {
  /** @type {[string, string, unknown][]} */
  const rows = await database()
    .then((opened) => opened.getAll("saved", rangeOf(id)))
    .catch(() => []);
  const areaOf = (/** @type {string} */ area) => rows.filter((row) => row[0] === area);
  return Object.fromEntries(AREAS.map((area) => [area, new Map(areaOf(area).map(([, name, value]) => [name, value]))]));
}

/** About how many bytes a value takes. @param {any} value @returns {number} */
function sizeOf(value) {
  if (value === null || typeof value !== "object") return 8 + `${value}`.length;
  if (value instanceof Blob) return value.size;
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return value.byteLength;
  return (Symbol.iterator in value ? [...value] : Object.entries(value)).reduce((sum, it) => sum + sizeOf(it), 8);
}

/** The size of each entry that a project's runs have stored during this visit. @type {Map<string, Map<string, number>>} */
const savedSizes = new Map();

/** Stores what a game has sent, unless that would fill the store that the projects need.
 * @param {string} id @param {[string, string, unknown][]} changes @param {number} limit in bytes */
export async function writeSaved(id, changes, limit) {
  const sizes = savedSizes.get(id) ?? new Map();
  savedSizes.set(id, sizes);
  for (const row of changes) sizes.set(`${row[0]} ${row[1]}`, sizeOf(row));
  if ([...sizes.values()].reduce((sum, size) => sum + size, 0) > limit) throw new Error("It is too much.");
  const write = (/** @type {any} */ saved, /** @type {unknown[]} */ [area, name, value]) => {
    const key = [id, `${area}`, `${name}`];
    return value === undefined ? saved.delete(key) : saved.put([area, name, value], key);
  };
  await transact(([, , saved]) => Promise.all(changes.map((row) => write(saved, row))));
}

/** @param {string} id */
export async function eraseSaved(id) {
  savedSizes.delete(id);
  await (await database()).delete("saved", rangeOf(id));
}
