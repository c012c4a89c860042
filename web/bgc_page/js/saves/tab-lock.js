/** Lets one page at a time play a game, and lets another take the game over.
 *
 * A Web Lock says who has the game. Plain http has no Web Locks, so there a page asks the others on a channel.
 * Either way the database has the last word: see database.js. */

/** A page that is asked to hand over, and is still silent after this long, is taken to be frozen. */
const HANDOVER_MS = 8000;
/** Without Web Locks, the page that has the game has this long to say so. */
const ANSWER_MS = 400;
/** What a page wrote as it closed takes a moment to reach another process. */
const SETTLE_MS = 500;

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class TabLock {
  /** Called when another page has the game. */
  onBusy = () => {};
  /** Called when another page asks for the game, or has taken it. The holder should store, and then `release`. */
  onWanted = () => {};

  #name;
  /** @type {BroadcastChannel | undefined} */
  #channel;
  /** @type {(() => void) | undefined} */
  #letGo;
  /** Ends the wait in `acquire`. @type {(() => void) | undefined} */
  #grant;
  #isBusy = false;
  #queued = new AbortController();

  /** @param {string} game its storage id */
  constructor(game) {
    this.#name = `bgc saves of ${game}`;
  }

  /** Resolves when this page has the game, which may be when the other page closes. */
  async acquire() {
    const granted = new Promise((resolve) => {
      this.#grant = () => resolve(undefined);
    });
    this.#isBusy = false;
    this.#queued = new AbortController();
    this.#channel = new BroadcastChannel(this.#name);
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    this.#request({ ifAvailable: true }).then(
      (wasFree) => {
        if (wasFree) return;
        this.#noteBusy();
        this.#request({ signal: this.#queued.signal }).catch(() => {});
      },
      async () => {
        this.#channel?.postMessage("anyone");
        await sleep(ANSWER_MS);
        if (this.#isBusy) return;
        // A holder that was only slow to answer must hear that it has lost the game.
        this.#channel?.postMessage("wanted");
        this.#hold(() => {});
      },
    );
    await granted;
    if (this.#isBusy) await sleep(SETTLE_MS);
  }

  /** Asks the page that has the game to quit it. Call this while `acquire` is waiting. */
  async takeOver() {
    this.#channel?.postMessage("wanted");
    await sleep(HANDOVER_MS);
    if (!this.#grant) return;
    this.#queued.abort();
    this.#request({ steal: true }).catch(() => this.#hold(() => {}));
  }

  release() {
    this.#queued.abort();
    this.#letGo?.();
    if (this.#letGo) this.#channel?.postMessage("released");
    this.#channel?.close();
    this.#channel = this.#letGo = this.#grant = undefined;
  }

  /** Asks for the Web Lock, and rejects if the browser offers none here.
   * @param {LockOptions} options @returns {Promise<boolean>} whether it was granted */
  #request(options) {
    return new Promise((resolve, reject) => {
      let wasGranted = false;
      const use = (/** @type {Lock | null} */ lock) => {
        wasGranted = Boolean(lock);
        resolve(wasGranted);
        return lock && new Promise((letGo) => this.#hold(() => letGo(undefined)));
      };
      // A lock that was granted is rejected only when another page steals it.
      navigator.locks
        .request(this.#name, options, use)
        .catch((error) => (wasGranted ? this.onWanted() : reject(error)));
    });
  }

  /** @param {() => void} letGo */
  #hold(letGo) {
    if (!this.#grant) return letGo();
    this.#letGo = letGo;
    this.#grant();
    this.#grant = undefined;
  }

  #noteBusy() {
    if (!this.#isBusy) this.onBusy();
    this.#isBusy = true;
  }

  /** @param {string} message */
  #hear(message) {
    if (this.#letGo && message === "anyone") this.#channel?.postMessage("held");
    else if (this.#letGo && message === "wanted") this.onWanted();
    else if (this.#grant && message === "held") this.#noteBusy();
    else if (this.#grant && message === "released" && !navigator.locks) this.#hold(() => {});
  }
}
