/** The runtime's files that a game starts without: fetched after its first frame, or at once if it needs one sooner. */

import { fetchNow, fetchUnlessStalled, joined } from "./requests.js";

/** A browser whose storage does not answer must not hold up the start for longer. */
const KEPT_WAIT_MS = 3000;
/** The waits before a failed download is tried again. After these, it is left until it is needed or the network is back. */
const RETRY_MS = [1000, 10_000];

/**
 * @typedef {object} Host
 * @property {(details: unknown) => void} onMissing tells the player that the game cannot go on
 * @property {(url: string, options: RequestInit) => Promise<Response>} [fetchFile]
 * @property {typeof fetchNow} [fetchAtOnce] makes a blocking request
 * @property {(url: string, bytes: Uint8Array<ArrayBuffer>) => void} [keepCopy] is given what that brings
 */

/** Holds each file from its arrival until it is needed, so that one which never is costs the game no time. */
export class LateFiles {
  /** By role. Most are never needed, so they are neither joined nor compiled, which would cost a slow phone frames.
   * @type {Map<string, import("./requests.js").Chunks>} */
  #arrived = new Map();
  /** @type {Set<string>} */
  #taken = new Set();
  /** @type {Set<string>} */
  #stalled = new Set();
  /** @type {Map<string, string>} By role: the `blob:` address of the service worker's copy. */
  #kept = new Map();
  /** @type {Map<string, Promise<void>>} */
  #underway = new Map();
  /** A page whose game can be suspended sets this. It is told when a wait begins and ends.
   * @type {((isWaiting: boolean) => void) | undefined} */
  onWait;
  /** Whether all that was to be fetched ahead has come. */
  isComplete = false;
  #urlOf;
  #onMissing;
  #fetchFile;
  #fetchAtOnce;
  #keepCopy;

  /** @param {(role: string) => string} urlOf @param {Host} host */
  constructor(urlOf, { onMissing, fetchFile, fetchAtOnce = fetchNow, keepCopy }) {
    this.#urlOf = urlOf;
    this.#onMissing = onMissing;
    this.#fetchFile = fetchFile;
    this.#fetchAtOnce = fetchAtOnce;
    this.#keepCopy = keepCopy;
  }

  /**
   * A blocking request passes the service worker by, and so fails offline. But it can read a Blob of the
   * worker's copy. This never fails.
   * @param {string[]} roles
   */
  async findKept(roles) {
    const find = async (/** @type {string} */ role) => {
      const response = await caches.match(this.#urlOf(role));
      if (response) this.#kept.set(role, URL.createObjectURL(await response.blob()));
    };
    await Promise.race([Promise.allSettled(roles.map(find)), new Promise((done) => setTimeout(done, KEPT_WAIT_MS))]);
  }

  /** @param {string} role */
  isAbsent = (role) => !this.#arrived.has(role) && !this.#taken.has(role);

  /** Fetches these one by one, so that the first are there soonest. It never fails. @param {string[]} roles */
  async fetchAhead(roles) {
    const absent = () => roles.filter(this.isAbsent);
    for (let round = 0; absent().length; round++) {
      if (round) await this.#pause(RETRY_MS[round - 1]);
      for (const role of roles) {
        if (this.isAbsent(role)) await this.#download(role, round > 0).catch(() => {});
      }
    }
    this.isComplete = true;
  }

  /** Says whether the game had better be suspended, by `waitFor`, before it takes this file. @param {string} role */
  isAwaited(role) {
    return Boolean(this.onWait) && this.isAbsent(role);
  }

  /** @param {string} role */
  async waitFor(role) {
    const { onWait } = this;
    onWait?.(true);
    await this.persist(role);
    onWait?.(false);
  }

  /** Tries for as long as the line is down. Any other failure is left for `take` to report. @param {string} role */
  async persist(role) {
    const isLineDown = (/** @type {Error} */ error) => ["AbortError", "TypeError"].includes(error.name);
    while (this.isAbsent(role) && (await this.#download(role, false).then(() => false, isLineDown))) {
      await this.#pause(RETRY_MS[0]);
    }
  }

  /** For a browser that cannot load a module in the middle of a call. @param {string} role */
  async fetched(role) {
    await this.#download(role, false).catch(() => this.#download(role, true));
    return joined(this.#arrived.get(role) ?? []);
  }

  /**
   * Gives a file to `use` before it returns. If the file cannot be had, this tells the player, and throws.
   * @template T
   * @param {string} role
   * @param {(file: any) => T} use
   */
  take(role, use) {
    try {
      return this.#take(role, use);
    } catch (error) {
      this.#onMissing(error);
      throw error;
    }
  }

  /** @param {string} role */
  takeModule(role) {
    return this.take(role, (file) => new WebAssembly.Module(file));
  }

  /**
   * If `use` throws, it is tried once more with a copy that passes the caches by.
   * @template T
   * @param {string} role
   * @param {(file: any) => T} use
   */
  #take(role, use) {
    const [url, arrived, kept] = [this.#urlOf(role), this.#arrived.get(role), this.#kept.get(role)];
    this.#arrived.delete(role);
    // A blocking request cannot time out, so on a dead line it would freeze the page.
    if (!arrived && !kept && this.#stalled.size) throw new Error(`The download stalled before ${url} had come.`);
    let result;
    try {
      const file = arrived ? joined(arrived) : this.#fetchAtOnce(kept ?? url);
      result = use(file);
      if (!arrived && !kept) this.#keepCopy?.(url, file);
    } catch {
      result = use(this.#fetchAtOnce(`${url}?again`));
    }
    this.#taken.add(role);
    return result;
  }

  /** @param {string} role @param {boolean} again */
  #download(role, again) {
    const download = this.#underway.get(role) ?? this.#fetch(role, again).finally(() => this.#underway.delete(role));
    this.#underway.set(role, download);
    return download;
  }

  /** @param {string} role @param {boolean} again */
  async #fetch(role, again) {
    try {
      // The name has a hash in it, so a cached copy is never out of date, but it may be damaged.
      const chunks = await fetchUnlessStalled(this.#urlOf(role), again ? "reload" : "force-cache", this.#fetchFile);
      if (!this.#taken.has(role)) this.#arrived.set(role, chunks);
      this.#stalled.delete(role);
    } catch (/** @type {any} */ error) {
      if (error.name === "AbortError" && !this.#taken.has(role)) this.#stalled.add(role);
      else this.#stalled.delete(role);
      throw error;
    }
  }

  /** A stalled line is tried for as long as it takes, since nothing else would say that it works again. @param {number} [ms] */
  #pause(ms) {
    return new Promise((done) => {
      addEventListener("online", done, { once: true });
      if (ms || this.#stalled.size) setTimeout(done, ms);
    });
  }
}
