/** Lays a game's saved files over those that it came with, and notices what it changes from then on. */

import { FILE, FOLDER, isPathName, MISSING, nameOfPath, sameContent } from "./entries.js";

/** @typedef {import("./entries.js").Entry} Entry */

/** Python's own folders, the runner, and what is temporary. */
const NEVER_KEPT = /^\/(dev|lib|proc|tmp|usr)(\/|$)|\/__pycache__(\/|$)/;
const [O_ACCMODE, O_APPEND] = [0o3, 0o2000];

/** Copies a file of Emscripten's MEMFS, whose bytes may be signed. @param {any} node @returns {Entry} */
const fileEntry = ({ contents, usedBytes, mtime }) => ({
  kind: FILE,
  bytes: new Uint8Array(contents?.subarray(0, usedBytes) ?? 0),
  time: mtime,
});

export class Disk {
  /** What the game came with, at each path that it has touched. A file's bytes go once it is the player's.
   * @type {Map<string, Entry>} */
  #shipped = new Map();
  /** The name under which each of the player's own paths is stored. @type {Map<string, string>} */
  #stored = new Map();
  /** @type {Set<string>} */
  #changed = new Set();
  /** Files that have been made or emptied, and not flushed or closed since, with each as it was before.
   * @type {Map<any, object | undefined>} */
  #halfWritten = new Map();
  #FS;
  #folder;
  #writer;

  /**
   * @param {any} python Pyodide, with the game unpacked and not yet started
   * @param {string} folder the path of the author's own folder
   * @param {import("./entries.js").Entries} entries
   * @param {import("./writer.js").SaveWriter} writer
   */
  constructor({ FS, PATH }, folder, entries, writer) {
    this.#FS = FS;
    this.#folder = folder;
    this.#writer = writer;
    /** @type {Map<string, Entry>} */
    const byPath = new Map();
    for (const [name, entry] of entries) {
      const path = PATH.normalize(name.startsWith("/") ? name : `${folder}/${name}`);
      if (!isPathName(name) || NEVER_KEPT.test(path)) continue;
      byPath.set(path, entry);
      this.#stored.set(path, name);
      this.#shipped.set(path, { kind: this.#kindOf(this.#nodeAt(path)) });
    }
    this.#restore(byPath, PATH);
    this.#watch();
    writer.collect = () => this.#collect();
  }

  /** @param {Map<string, Entry>} entries by path @param {any} PATH */
  #restore(entries, PATH) {
    const FS = this.#FS;
    const paths = [...entries.keys()].sort();
    /** A new release may have put something in the way. That entry stays stored, and must not cost the others.
     * @param {string[]} order @param {(path: string, entry: Entry) => void} step */
    const forEach = (order, step) => {
      for (const path of order) {
        try {
          step(path, /** @type {Entry} */ (entries.get(path)));
        } catch {}
      }
    };
    forEach([...paths].reverse(), (path, { kind }) => {
      const found = this.#kindOf(this.#nodeAt(path));
      if (found === FILE) FS.unlink(path);
      else if (found === FOLDER && kind !== FOLDER) FS.rmdir(path);
    });
    forEach(paths, (path, { kind, bytes, time }) => {
      if (kind !== MISSING) FS.mkdirTree(kind === FOLDER ? path : PATH.dirname(path));
      if (kind === FILE) FS.writeFile(path, bytes, { canOwn: true });
      if (kind === FILE && time) FS.utime(path, time, time);
    });
  }

  /** Every change passes through MEMFS's own operations, even one from C such as `image.save`. */
  #watch() {
    const FS = this.#FS;
    const { dir, file } = FS.filesystems.MEMFS.ops_table;
    /** @param {any} operations @param {string} name @param {(...args: any[]) => unknown} action */
    const before = (operations, name, action) => {
      const real = operations[name];
      operations[name] = (/** @type {unknown[]} */ ...args) => {
        action(...args);
        return real?.(...args) ?? 0;
      };
    };
    const pathIn = (/** @type {any} */ parent, /** @type {string} */ name) =>
      `${FS.getPath(parent).replace(/\/$/, "")}/${name}`;
    const touch = (/** @type {any} */ node) => this.#willChange(FS.getPath(node));

    for (const name of ["mknod", "unlink", "rmdir"]) {
      before(dir.node, name, (parent, child) => this.#willChange(pathIn(parent, child)));
    }
    before(dir.node, "rename", (node, parent, name) => this.#willMove(node, pathIn(parent, name)));
    for (const name of ["write", "msync"]) before(file.stream, name, ({ node }) => touch(node));
    before(file.node, "setattr", (node, { size, mtime }) => {
      if (size === undefined && mtime === undefined) return;
      touch(node);
      if (size === 0 && this.#isOpen(node) && !this.#halfWritten.has(node)) this.#halfWritten.set(node, { ...node });
    });

    // Opening a file empties it before there is a stream to say that it is open.
    const open = FS.open;
    FS.open = (/** @type {any} */ path, /** @type {any} */ flags, /** @type {number} */ mode) => {
      const mayRewrite = typeof path === "string" && flags & O_ACCMODE && !(flags & O_APPEND);
      const node = mayRewrite && FS.analyzePath(path).object;
      const earlier = node ? { ...node } : undefined;
      const stream = open(path, flags, mode);
      const isEmpty = mayRewrite && FS.isFile(stream.node.mode) && !stream.node.usedBytes;
      if (isEmpty && !this.#halfWritten.has(stream.node)) this.#halfWritten.set(stream.node, earlier);
      return stream;
    };
    const settle = (/** @type {any} */ { node, flags }) =>
      flags & O_ACCMODE && this.#halfWritten.delete(node) && touch(node);
    before(file.stream, "close", settle);
    // Python flushes a file as it seeks or asks for its position, so an empty one is not taken to be finished.
    before(file.stream, "fsync", (stream) => stream.node.usedBytes && settle(stream));
  }

  /** @param {any} node */
  #isOpen(node) {
    return this.#FS.streams.some((/** @type {any} */ stream) => stream?.node === node && stream.flags & O_ACCMODE);
  }

  /** @param {string} path */
  #nodeAt(path) {
    try {
      return this.#FS.lookupPath(path).node;
    } catch {}
  }

  /** @param {any} node */
  #kindOf(node) {
    if (this.#FS.isDir(node?.mode)) return FOLDER;
    return this.#FS.isFile(node?.mode) ? FILE : MISSING;
  }

  /** @param {any} node @returns {Entry} */
  #entryOf(node) {
    const kind = this.#kindOf(node);
    return kind === FILE ? fileEntry(node) : { kind };
  }

  /** Notes a change before it is made, while what the game came with is still there.
   * @param {string} path @param {any} [node] what is there, which cannot be looked up while it is being renamed */
  #willChange(path, node) {
    if (NEVER_KEPT.test(path)) return;
    if (!this.#shipped.has(path)) this.#shipped.set(path, this.#entryOf(node ?? this.#nodeAt(path)));
    this.#changed.add(path);
    this.#writer.schedule();
  }

  /** @param {any} node @param {string} to */
  #willMove(node, to) {
    this.#willChange(this.#FS.getPath(node), node);
    this.#willChange(to);
    if (this.#kindOf(node) !== FOLDER) return;
    for (const [name, child] of Object.entries(node.contents)) this.#willMove(child, `${to}/${name}`);
  }

  #collect() {
    for (const path of this.#changed) {
      const node = this.#nodeAt(path);
      const isHalfWritten = this.#halfWritten.has(node);
      const before = this.#halfWritten.get(node);
      if (!isHalfWritten) this.#store(path, this.#entryOf(node));
      else if (before) this.#store(path, fileEntry(before));
    }
    this.#changed.clear();
  }

  /** Stores what is at a path, unless the player has never changed it. @param {string} path @param {Entry} entry */
  #store(path, entry) {
    const shipped = /** @type {Entry} */ (this.#shipped.get(path));
    const stored = this.#stored.get(path);
    if (!stored && sameContent(entry, shipped)) return;
    const name = stored ?? nameOfPath(path, this.#folder);
    const isGone = entry.kind === MISSING && shipped.kind === MISSING;
    this.#shipped.set(path, { kind: shipped.kind });
    if (isGone) this.#stored.delete(path);
    else this.#stored.set(path, name);
    this.#writer.set(name, isGone ? undefined : entry);
  }
}
