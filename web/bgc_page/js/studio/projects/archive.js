/** Reads and writes zip files, and makes a project of the files that an author brings. */

// @ts-expect-error: this smaller build has the types of the whole library, but does not declare them
import * as library from "@zip.js/zip.js/lib/zip-core-native.js";
import { formatMegabytes, formatNumber, tr } from "../../language/translate.js";
import { data } from "../data.js";
import { isHidden, isUsable, normalize } from "./names.js";

/** A file that has not been read yet.
 * @typedef {{name: string, size: number, read: () => Promise<ArrayBuffer>}} Candidate */

const ENVIRONMENT_MARK = /(^|\/)(pyvenv\.cfg|conda-meta\/.*)$/;
/** A folder may hold far more than its game, such as a virtual environment. Past this, it is not even listed. */
export const MAX_LISTED = 50_000;

/** @type {typeof import("@zip.js/zip.js")} */
const { BlobReader, BlobWriter, configure, ZipReader, ZipWriter } = library;
configure({ useWebWorkers: false });

/** Files that could be read, but that a project cannot take. */
class Refusal extends Error {}

export const tooLarge = () =>
  new Refusal(
    tr("That is too much for a project, which may hold {size} in {count} files.", {
      size: formatMegabytes(data.limits.bytes),
      count: formatNumber(data.limits.files),
    }),
  );

/** @param {number[]} sizes those of all of a project's files */
export function checkRoom(sizes) {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length > data.limits.files || total > data.limits.bytes) throw tooLarge();
}

/** Reads the files that belong to a game, and no hidden ones. @param {Candidate[]} candidates */
export async function readFiles(candidates) {
  const named = candidates.map((it) => ({ ...it, name: normalize(it.name) }));
  const marks = named.filter(({ name }) => ENVIRONMENT_MARK.test(name));
  const environments = [...new Set(marks.map(({ name }) => name.replace(ENVIRONMENT_MARK, "/")))];
  const kept = named.filter(({ name }) => !isHidden(name) && !environments.some((it) => name.startsWith(it)));
  checkRoom(kept.map(({ size }) => size));
  /** @type {import("../data.js").Files} */
  const files = new Map();
  for (const { name, read } of kept) {
    if (!isUsable(name) || files.has(name))
      throw new Refusal(tr("A project cannot have a file called {name}.", { name }));
    files.set(name, new Uint8Array(await read()));
  }
  return files;
}

/** Takes away a folder that holds all of the files, and gives its name.
 * @param {import("../data.js").Files} files */
export function unwrap(files) {
  const [first = "", ...others] = files.keys();
  const folder = first.slice(0, first.indexOf("/") + 1);
  if (!folder || !others.every((name) => name.startsWith(folder))) return { name: "", files };
  return { name: folder.slice(0, -1), files: new Map([...files].map(([name, it]) => [name.slice(folder.length), it])) };
}

/** Gives a zip file's files and its comment. The library stops at a file that is larger than it claims.
 * @param {Blob} blob @param {string} damaged what to say if it cannot be read */
export async function unzip(blob, damaged) {
  try {
    const reader = new ZipReader(new BlobReader(blob), { checkSignature: true });
    /** @type {Candidate[]} */
    const candidates = [];
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.directory || entry.filename.endsWith("\\")) continue;
      const count = candidates.push({
        name: entry.filename,
        size: entry.uncompressedSize,
        read: () => entry.arrayBuffer(),
      });
      if (count > MAX_LISTED) throw tooLarge();
    }
    return { files: await readFiles(candidates), comment: new TextDecoder().decode(reader.comment) };
  } catch (cause) {
    throw cause instanceof Refusal ? cause : new Error(damaged, { cause });
  }
}

/** @param {Iterable<[string, Blob | Uint8Array<ArrayBuffer> | string]>} files */
export async function zip(files, comment = "") {
  const writer = new ZipWriter(new BlobWriter("application/zip"), { extendedTimestamp: false });
  for (const [name, contents] of files) await writer.add(name, new BlobReader(new Blob([contents])));
  return writer.close(new TextEncoder().encode(comment));
}
