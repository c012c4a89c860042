/** Takes a running game's changes to the database, in batches that are stored whole or not at all. */

import { askToPersist } from "../shared/storage.js";
import { sendToCourier } from "./courier.js";
import { commit, commitBlindly } from "./database.js";
import { sizeOf, smallestWrites, totalSize } from "./entries.js";
import { removeJournal, writeJournal } from "./journal.js";

/** @typedef {import("./entries.js").Changes} Changes */

/** A game that writes in every frame must not make the page store in every frame. */
const MIN_INTERVAL_MS = 200;
/** A large batch is followed by a longer rest: five seconds for 50 million characters. */
const CHARACTERS_A_MS = 10_000;
/** When the browser refuses a batch, this much of it is tried alone. */
const RESCUED_CHARACTERS = 1_000_000;
const RETRY_MS = 5000;

export class SaveWriter {
  /** Called before each batch, to `set` what has changed. */
  collect = () => {};
  /** Called with the name of the largest entry that could not be stored, and later with none once it has been.
   * @type {(name?: string) => void} */
  onTrouble = () => {};
  /** Called when the database says that another page has taken the game over. */
  onRetired = () => {};

  /** The changes that the database has not confirmed. @type {Changes} */
  #pending = new Map();
  #hasUnsent = false;
  #isJournalled = false;
  #isStopped = false;
  #isClosing = false;
  #sequence = 0;
  #timer = 0;
  #restUntil = 0;
  /** The newest batch, until it has been stored or refused. @type {Promise<void> | undefined} */
  #underway;
  #game;
  #turn;

  /** @param {string} game @param {number} [turn] without one, storage is blocked and nothing is stored */
  constructor(game, turn) {
    this.#game = game;
    this.#turn = turn ?? 0;
    this.#isStopped = turn === undefined;
  }

  /** @param {string} name @param {import("./entries.js").Entry | undefined} entry */
  set(name, entry) {
    if (this.#isStopped) return;
    this.#pending.set(name, entry);
    this.#hasUnsent = true;
    this.#isJournalled = false;
    this.schedule();
  }

  /** Asks for a batch soon. */
  schedule() {
    if (this.#timer || this.#isStopped) return;
    this.#timer = window.setTimeout(async () => {
      await this.#underway;
      if (!this.#isStopped) this.collect();
      this.#timer = 0;
      if (this.#hasUnsent && !this.#isStopped) this.#send();
    }, this.#restUntil - performance.now());
  }

  /** Stores everything in a way that outlasts the page, even if none of its code runs again. */
  flush() {
    if (this.#isStopped) return;
    this.collect();
    if (!this.#pending.size || this.#isJournalled) return;
    const [turn, sequence] = [this.#turn, this.#sequence + Number(this.#hasUnsent)];
    const wasSent = this.#isClosing && sendToCourier(this.#game, { turn, sequence }, this.#pending);
    writeJournal(this.#game, turn, sequence, this.#pending, wasSent);
    this.#isJournalled = true;
    if (this.#hasUnsent) this.#send();
  }

  /** Flushes, and from now on waits for no answer from the database, as the page is going. */
  hurry() {
    // A batch that is underway may be waiting for such an answer, so it is sent again.
    this.#isClosing = this.#hasUnsent = true;
    this.#isJournalled = false;
    this.flush();
  }

  /** Flushes, and ignores all later changes. It resolves when the database has answered. */
  async stop() {
    this.flush();
    this.#isStopped = true;
    await this.#underway;
  }

  #send() {
    const batch = new Map(this.#pending);
    this.#hasUnsent = false;
    this.#restUntil = performance.now() + Math.max(MIN_INTERVAL_MS, totalSize(batch) / CHARACTERS_A_MS);
    const sequence = ++this.#sequence;
    this.#underway = this.#commit(batch, sequence).catch(() => this.#recover(batch, sequence));
    askToPersist();
  }

  /** @param {Changes} batch @param {number} sequence */
  async #commit(batch, sequence) {
    const store = this.#isClosing ? commitBlindly : commit;
    if (!(await store(this.#game, { turn: this.#turn, sequence }, batch))) {
      this.#isStopped = true;
      removeJournal(this.#game, this.#turn);
      this.onRetired();
      return;
    }
    // A later batch holds all of this one too, and has a journal that must stay until that is confirmed.
    if (sequence < this.#sequence) return;
    // WebKit drops the writes of a page that enters the back-forward cache, and reports success on its return.
    if (this.#isClosing) return;
    for (const [name, entry] of batch) if (this.#pending.get(name) === entry) this.#pending.delete(name);
    removeJournal(this.#game, this.#turn);
    this.#isJournalled = false;
    this.onTrouble();
  }

  /** Deals with a batch that the database has refused. @param {Changes} batch @param {number} sequence */
  async #recover(batch, sequence) {
    if (sequence < this.#sequence || this.#isClosing) return;
    // The lower number leaves a journal of the refused batch in force.
    await commit(
      this.#game,
      { turn: this.#turn, sequence: sequence - 1 },
      smallestWrites(batch, RESCUED_CHARACTERS),
    ).catch(() => {});
    const [largest] = [...batch].sort((one, other) => sizeOf(...other) - sizeOf(...one));
    this.onTrouble(largest[0]);
    this.#hasUnsent = true;
    this.#restUntil = Math.max(this.#restUntil, performance.now() + RETRY_MS);
    this.schedule();
  }
}
