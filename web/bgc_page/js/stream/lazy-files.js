/** Files in Emscripten's MEMFS that have their size from the start, and whose content is read from pieces. */

/** bgc_build/packing/streaming.py cuts a large file at this length. */
export const PIECE_BYTES = 256 * 1024;

/** `offset` is where the file begins in its first piece. @typedef {{offset: number, pieces: number[]}} Source */

/**
 * Adds a file. Until something needs all of it, as a write does, it takes no memory.
 * @param {any} FS @param {string} path @param {number} size @param {Source} source
 * @param {(number: number) => Uint8Array} readPiece
 */
export function addLazyFile(FS, path, size, source, readPiece) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  const node = FS.create(path);
  const usual = node.stream_ops;

  /** @param {Uint8Array | Int8Array} target @param {number} position */
  function fill(target, position) {
    for (let done = 0; done < target.length; ) {
      const at = source.offset + position + done;
      const start = at % PIECE_BYTES;
      const part = readPiece(source.pieces[Math.floor(at / PIECE_BYTES)]).subarray(start, start + target.length - done);
      target.set(part, done);
      done += part.length;
    }
    return target;
  }

  /** @param {unknown} value */
  function becomeOrdinary(value) {
    Object.defineProperty(node, "contents", { value, writable: true });
    node.source = undefined;
    return value;
  }

  Object.assign(node, { usedBytes: size, source });
  Object.defineProperty(node, "contents", {
    get: () => becomeOrdinary(fill(new Uint8Array(size), 0)),
    set: becomeOrdinary,
  });
  // It inherits the other operations, as saves/disk.js adds to them later.
  node.stream_ops = Object.assign(Object.create(usual), {
    /** @type {(stream: unknown, buffer: Int8Array, offset: number, length: number, position: number) => number} */
    read(stream, buffer, offset, length, position) {
      if (!node.source) return usual.read(stream, buffer, offset, length, position);
      return fill(buffer.subarray(offset, offset + Math.max(0, Math.min(length, size - position))), position).length;
    },
  });
}
