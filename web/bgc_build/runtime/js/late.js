/** The runtime's files that a game starts without: fetched after its first frame, or at once if it needs one sooner. */

const STALL_MS = 20_000;
/** A browser whose storage does not answer must not hold up the start for longer. */
const KEPT_WAIT_MS = 3000;
/** The waits before a failed download is tried again. After these, it is left until it is needed or the network is back. */
const RETRY_MS = [1000, 10_000];

/**
 * Neither an import nor a call from C can wait, so this blocks. Only text can be requested that way on the main thread.
 * @param {string} url
 */
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${url} gave error ${request.status}`);
  const { responseText } = request;
  const bytes = new Uint8Array(responseText.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = responseText.charCodeAt(at);
  return bytes;
}

/** Fails with an AbortError if no byte comes for a long time. @param {string} url @param {RequestCache} cache */
async function fetchUnlessStalled(url, cache) {
  const stall = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => stall.abort(), STALL_MS);
  };
  try {
    wait();
    const { ok, status, body } = await fetch(url, { cache, signal: stall.signal });
    if (!ok || !body) throw new Error(`${url} gave error ${status}`);
    const reader = body.getReader();
    const chunks = [];
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      wait();
    }
    const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
    let at = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return bytes;
  } finally {
    clearTimeout(timer);
  }
}

/** Holds each file from its arrival until it is needed, so that one which never is costs the game no time. */
export class LateFiles {
  /** @type {Map<string, any>} By role: a compiled module, or an archive's bytes. */
  #arrived = new Map();
  /** @type {Set<string>} */
  #taken = new Set();
  /** @type {Set<string>} */
  #stalled = new Set();
  /** @type {Map<string, string>} By role: the `blob:` address of the service worker's copy. */
  #kept = new Map();
  #urlOf;
  #onMissing;

  /**
   * @param {(role: string) => string} urlOf
   * @param {(cause: string, details: unknown) => void} onMissing tells the player that the game cannot go on
   */
  constructor(urlOf, onMissing) {
    this.#urlOf = urlOf;
    this.#onMissing = onMissing;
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

  /** Fetches these one by one, so that the first are there soonest. It never fails. @param {string[]} roles */
  async fetchAhead(roles) {
    const absent = () => roles.filter((role) => !this.#arrived.has(role) && !this.#taken.has(role));
    for (let round = 0; absent().length; round++) {
      if (round) await this.#pause(RETRY_MS[round - 1]);
      for (const role of roles) {
        if (absent().includes(role)) await this.#download(role, round > 0).catch(() => {});
      }
    }
  }

  /** For a browser that cannot load a module in the middle of a call. @param {string} role */
  async compiled(role) {
    await this.#download(role, false).catch(() => this.#download(role, true));
    return this.#arrived.get(role);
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
      this.#onMissing("A part of the game could not be downloaded. Check your connection.", error);
      throw error;
    }
  }

  /** @param {string} role */
  takeModule(role) {
    return this.take(role, (file) => (file instanceof WebAssembly.Module ? file : new WebAssembly.Module(file)));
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
      result = use(arrived ?? fetchNow(kept ?? url));
    } catch {
      result = use(fetchNow(`${url}?again`));
    }
    this.#taken.add(role);
    return result;
  }

  /** @param {string} role @param {boolean} again */
  async #download(role, again) {
    try {
      // The name has a hash in it, so a cached copy is never out of date, but it may be damaged.
      const bytes = await fetchUnlessStalled(this.#urlOf(role), again ? "reload" : "force-cache");
      const file = role.endsWith("wasm") ? await WebAssembly.compile(bytes) : bytes;
      if (!this.#taken.has(role)) this.#arrived.set(role, file);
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
