/** The open project. Each change is stored at once, and other tabs hear of it. */

import { askToPersist } from "../../shared/storage.js";
import { encode, isSame, randomId } from "../data.js";
import { gameIdFor } from "./names.js";
import { commit, readProject, updateInfo } from "./store.js";

/** @typedef {import("./store.js").Change} Change */
/** @typedef {import("./store.js").Info} Info */

/** A page that is closed or stuck cannot wait for the database, so typed text goes to LocalStorage first. */
const DRAFT_PREFIX = "bgc-studio draft ";
const RETRY_MS = 5000;

const channel = new BroadcastChannel("bgc studio");
const writer = randomId();
let count = 0;

/** @param {() => void} use LocalStorage may be blocked or full, and the database is still there. */
function tryStorage(use) {
  try {
    use();
  } catch {}
}

/** Stores the drafts that any tab has left. */
export async function recoverDrafts() {
  for (const key of Object.keys(localStorage).filter((it) => it.startsWith(DRAFT_PREFIX))) {
    const draft = localStorage.getItem(key);
    if (!draft) continue;
    const { info, text, ...change } = JSON.parse(draft);
    const changes = [{ ...change, data: encode(text) }];
    await commit(info, changes, () => changes);
    if (localStorage.getItem(key) === draft) localStorage.removeItem(key);
  }
}

/** Its events are "change" when another tab has changed it, "conflict" when both have, and "saving". */
export class Project extends EventTarget {
  /** @type {import("../data.js").Files} */
  files = new Map();
  /** @type {"saved" | "saving" | "failed"} */
  state = "saved";
  /** @type {Map<string, import("./store.js").Version>} */
  #bases = new Map();
  /** The changes that the database has not confirmed. @type {Map<string, Change>} */
  #pending = new Map();
  /** Those that it has refused, which are tried again after a while. @type {Set<Change>} */
  #refused = new Set();
  #retry = 0;
  /** Reads and writes take turns, so that no read brings back what a write has replaced. */
  #queue = Promise.resolve();

  /** @param {Info} info */
  constructor(info) {
    super();
    this.info = info;
  }

  /** @param {string} name @param {import("../data.js").Files} files @param {boolean} isForeign */
  static create(name, files, isForeign) {
    const id = randomId();
    const project = new Project({ id, name, gameId: gameIdFor(name, id), updated: Date.now(), deleted: 0, isForeign });
    for (const [path, data] of files) project.write(path, data);
    return project;
  }

  /** Follows the changes that other tabs make to this project, and to no other. */
  async follow() {
    channel.onmessage = ({ data: id }) => id === this.info.id && this.#inTurn(() => this.#read()).catch(() => {});
    if (this.state === "saved") await this.#inTurn(() => this.#read());
  }

  /** Resolves when all that can be stored has been. */
  settled() {
    return this.#queue;
  }

  /** @param {string} name @param {Uint8Array<ArrayBuffer>} [data] without any, the file is deleted */
  write(name, data) {
    if (data) this.files.set(name, data);
    else this.files.delete(name);
    this.#pending.set(name, this.#change(name, data));
    if (this.state !== "failed") this.#show("saving");
    this.#inTurn(() => this.#store());
  }

  /** @param {string} name @param {string} text */
  type(name, text) {
    askToPersist();
    this.write(name, encode(text));
    const draft = { ...this.#pending.get(name), data: undefined, text, info: this.info };
    tryStorage(() => localStorage.setItem(this.#draftKey(name), JSON.stringify(draft)));
  }

  /** @param {Partial<Info>} fields */
  update(fields) {
    Object.assign(this.info, fields);
    return this.#inTurn(async () => {
      await updateInfo(this.info.id, fields);
      channel.postMessage(this.info.id);
    });
  }

  /** @param {string} name @param {Uint8Array<ArrayBuffer>} [data] @returns {Change} */
  #change(name, data) {
    return { name, data, version: { writer, count: ++count }, base: this.#bases.get(name) };
  }

  /** @param {string} name */
  #draftKey(name) {
    return `${DRAFT_PREFIX}${this.info.id} ${writer} ${name}`;
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {Project["state"]} state */
  #show(state) {
    this.state = state;
    this.dispatchEvent(new Event("saving"));
  }

  async #store() {
    const changes = [...this.#pending.values()];
    if (changes.every((change) => this.#refused.has(change))) return;
    const whole = () => [...this.files].map(([name, data]) => this.#pending.get(name) ?? this.#change(name, data));
    let copies;
    try {
      copies = await commit(this.info, changes, whole);
    } catch {
      this.#refused = new Set(changes);
      clearTimeout(this.#retry);
      this.#retry = window.setTimeout(() => {
        this.#refused.clear();
        this.#inTurn(() => this.#store());
      }, RETRY_MS);
      return this.#show("failed");
    }
    for (const { name } of changes.filter((change) => this.#pending.get(change.name) === change)) {
      this.#pending.delete(name);
      tryStorage(() => localStorage.removeItem(this.#draftKey(name)));
    }
    channel.postMessage(this.info.id);
    this.#show(this.#pending.size ? "saving" : "saved");
    if (!copies.length) return;
    await this.#read();
    this.dispatchEvent(new CustomEvent("conflict", { detail: copies }));
  }

  async #read() {
    const { info, files } = await readProject(this.info.id);
    if (!info) return;
    this.info = info;
    const stored = new Map(files.map((file) => [file.name, file]));
    for (const name of new Set([...this.files.keys(), ...stored.keys()])) {
      const file = stored.get(name);
      if (this.#pending.has(name)) continue;
      if (file) this.#bases.set(name, file.version);
      if (!file) this.files.delete(name);
      else if (!isSame(file.data, this.files.get(name))) this.files.set(name, file.data);
    }
    this.dispatchEvent(new Event("change"));
  }
}
