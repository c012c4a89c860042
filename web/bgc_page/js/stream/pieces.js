/** Fetches a large game's pieces, and holds them as Blobs, which a browser keeps outside the page's memory. */

import { gunzipSync } from "fflate";
import { fetchNow, fetchUnlessStalled, joined } from "../../../bgc_build/runtime/js/requests.js";
import { filesCacheName, isWhole, store } from "../offline/cache.js";

const AT_ONCE = 4;
const RETRY_MS = 2000;
/** How many pieces stay unpacked, as a file is read a little at a time. */
const UNPACKED = 6;

/** The site has been deployed again, and no longer has a piece of this release. */
export class GoneError extends Error {}

export class Pieces {
  /** @type {Map<number, Blob>} */
  #blobs = new Map();
  /** Copies of those that a closing page must be able to read, still packed. @type {Map<number, Uint8Array>} */
  #inMemory = new Map();
  /** The most recently used is last. @type {Map<number, Uint8Array>} */
  #unpacked = new Map();
  /** @type {Map<number, Promise<void>>} */
  #underway = new Map();
  /** @type {Set<number>} */
  #gone = new Set();
  /** Those that have failed once. Their next try passes the browser's cache by. @type {Set<number>} */
  #failed = new Set();
  /** The order of fetching. @type {number[]} */
  #queue;
  #urls;
  #scope;
  #resident;

  /**
   * @param {string[]} urls
   * @param {string} scope the site's address, or "" if nothing is to be kept
   * @param {Set<number>} resident the pieces to hold in memory too
   */
  constructor(urls, scope, resident) {
    this.#urls = urls;
    this.#scope = scope;
    this.#resident = resident;
    this.#queue = [...urls.keys()];
  }

  /** @param {number} number */
  has = (number) => this.#blobs.has(number);

  /** @param {number} number */
  isInMemory = (number) => this.#inMemory.has(number);

  /** Takes up all that an earlier visit has kept. A blocking request cannot reach the cache later. */
  async findKept() {
    await Promise.all([...this.#urls.keys()].map((number) => this.#fromCache(number)));
  }

  /** @param {number} number */
  async #fromCache(number) {
    if (!this.#scope || this.has(number)) return;
    try {
      const response = await caches.match(this.#urls[number], { cacheName: filesCacheName(this.#scope) });
      if (!response) return;
      const blob = await response.blob();
      if (this.#resident.has(number)) this.#inMemory.set(number, new Uint8Array(await blob.arrayBuffer()));
      this.#blobs.set(number, blob);
    } catch {}
  }

  /** Tries once for a piece. @param {number} number */
  fetch(number) {
    const download = this.#underway.get(number) ?? this.#download(number).finally(() => this.#underway.delete(number));
    this.#underway.set(number, download);
    return download;
  }

  /** @param {number} number */
  async #download(number) {
    await this.#fromCache(number);
    if (this.has(number)) return;
    const url = this.#urls[number];
    try {
      const { buffer } = joined(await fetchUnlessStalled(url, this.#failed.has(number) ? "reload" : "force-cache"));
      if (!(await isWhole(url, buffer))) throw new Error(`${url} is damaged.`);
      await this.#hold(number, buffer);
    } catch (error) {
      throw this.#noteFailure(number, error);
    }
  }

  /** @param {number} number @param {any} error */
  #noteFailure(number, error) {
    // A cache along the way may have kept a 404 from the middle of a deploy, so it takes two.
    if (error.cause === 404 && this.#failed.has(number)) this.#gone.add(number);
    this.#failed.add(number);
    return this.#gone.has(number) ? new GoneError(error.message) : error;
  }

  /** @param {number} number @param {ArrayBuffer} bytes */
  #take(number, bytes) {
    this.#blobs.set(number, new Blob([bytes]));
    if (this.#resident.has(number)) this.#inMemory.set(number, new Uint8Array(bytes));
  }

  /** @param {number} number @param {ArrayBuffer} bytes */
  async #hold(number, bytes) {
    const url = this.#urls[number];
    this.#take(number, bytes);
    if (!this.#scope || !(await store(this.#scope, url, bytes))) return;
    // The cache's copy is on the disk.
    const kept = await caches.match(url).then(
      (response) => response?.blob(),
      () => {},
    );
    if (kept) this.#blobs.set(number, kept);
  }

  /** Puts these at the head of the queue. @param {number[]} numbers */
  hurry(numbers) {
    const absent = numbers.filter((number) => !this.has(number));
    if (absent.length) this.#queue = [...new Set([...absent, ...this.#queue])];
  }

  /** Fetches these, a few at a time, for as long as that takes. It rejects only with a GoneError.
   * @param {number[]} numbers */
  async waitFor(numbers) {
    const queue = [...numbers];
    await Pieces.#inParallel(async () => {
      for (let number = queue.shift(); number !== undefined; number = queue.shift()) await this.#persist(number);
    });
  }

  /** Fetches all that is left, behind the game. It never fails. */
  async fetchRest() {
    await Pieces.#inParallel(async () => {
      for (let number = this.#queue.shift(); number !== undefined; number = this.#queue.shift()) {
        await this.#persist(number).catch(() => {});
      }
    });
  }

  /** @param {() => Promise<void>} work */
  static #inParallel = (work) => Promise.all(Array.from({ length: AT_ONCE }, work));

  /** @param {number} number */
  async #persist(number) {
    for (let tries = 0; !this.has(number); tries++) {
      if (tries > 1) await new Promise((done) => setTimeout(done, RETRY_MS));
      await this.fetch(number).catch((error) => error instanceof GoneError && Promise.reject(error));
    }
  }

  /** Gives a piece's content, if it has come. @param {number} number */
  read(number) {
    const blob = this.#blobs.get(number);
    let bytes = this.#unpacked.get(number);
    if (!bytes && blob) {
      const url = URL.createObjectURL(blob);
      try {
        bytes = gunzipSync(this.#inMemory.get(number) ?? fetchNow(url));
      } catch {
        // The browser has cleared its cache, or the page is closing.
        this.#blobs.delete(number);
      }
      URL.revokeObjectURL(url);
    }
    if (!bytes) return;
    this.#unpacked.delete(number);
    this.#unpacked.set(number, bytes);
    for (const old of [...this.#unpacked.keys()].slice(0, -UNPACKED)) this.#unpacked.delete(old);
    return bytes;
  }

  /** Tries once for a piece, and blocks until it has come. @param {number} number @param {number} size */
  fetchBlocking(number, size) {
    const url = this.#urls[number];
    try {
      const { buffer } = fetchNow(this.#failed.has(number) ? `${url}?again` : url);
      if (buffer.byteLength !== size) throw new Error(`${url} is damaged.`);
      this.#take(number, buffer);
      isWhole(url, buffer).then((isRight) => (isRight ? this.#hold(number, buffer) : undefined));
    } catch (error) {
      throw this.#noteFailure(number, error);
    }
  }
}
