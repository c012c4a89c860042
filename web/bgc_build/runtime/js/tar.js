/** Reads the files of a tar archive, as Python's tarfile writes it in any of its formats. */

/** @typedef {[path: string, contents: Uint8Array][]} Files */

const BLOCK = 512;
const decoder = new TextDecoder();

/** @param {Uint8Array} bytes text that ends at its first NUL, if it has one */
function text(bytes) {
  const end = bytes.indexOf(0);
  return decoder.decode(end < 0 ? bytes : bytes.subarray(0, end));
}

/** @param {Uint8Array} header */
function headerPath(header) {
  const name = text(header.subarray(0, 100));
  const folder = text(header.subarray(345, 500));
  return folder ? `${folder}/${name}` : name;
}

/**
 * Throws unless the archive is whole. The contents are views of `tar`, not copies.
 * @param {Uint8Array} tar
 * @returns {Files}
 */
export function readTar(tar) {
  /** @type {Files} */
  const files = [];
  let longPath;
  for (let at = 0; at + BLOCK <= tar.length; ) {
    const header = tar.subarray(at, at + BLOCK);
    if (!header[0]) return files;
    if (!text(header.subarray(257, 263)).startsWith("ustar")) break;
    const size = Number.parseInt(text(header.subarray(124, 136)), 8);
    const contents = tar.subarray(at + BLOCK, at + BLOCK + size);
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;

    const type = String.fromCharCode(header[156]);
    if (type === "x") longPath = /(?:^|\n)\d+ path=([^\n]*)/.exec(text(contents))?.[1];
    else if (type === "L") longPath = text(contents);
    else {
      if (type === "0") files.push([longPath ?? headerPath(header), contents]);
      longPath = undefined;
    }
  }
  throw new Error("This is not a whole tar archive.");
}
