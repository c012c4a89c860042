/** Streams a large game's files. To the game, all are there from the start, and reading one may take a while. */

import { tr } from "../language/translate.js";
import { discountWait } from "../shared/waiting.js";
import { addLazyFile, PIECE_BYTES } from "../stream/lazy-files.js";
import { GoneError, Pieces } from "../stream/pieces.js";

/** A blocked page tries this often, with this pause, before it asks the player. */
const [BLOCKED_TRIES, BLOCKED_PAUSE_MS] = [8, 700];
const MAX_RESIDENT_BYTES = 32_000_000;
const FOLDER = "/game/";

/** bgc_build/packing/streaming.py describes these.
 * @typedef {object} Index
 * @property {[string, number][]} pieces each one's hash and size
 * @property {number} first
 * @property {Record<string, number[]>} files
 * @property {string[]} partlyRead
 * @property {Record<string, number[]>} media
 */

/** Lists the pieces of all but pictures and sounds, those of the smallest files first. @param {Index} index */
function dataPieces({ files, media }) {
  const entries = Object.entries(files).flatMap(([path, entry]) => (Object.hasOwn(media, path) ? [] : [entry]));
  return [...new Set(entries.sort(([one], [other]) => one - other).flatMap((entry) => entry.slice(2)))];
}

/**
 * Resolves when the game has what it reads before its first frame.
 * @param {object} options
 * @param {string} options.index the address of the list of files and pieces
 * @param {string} options.scope the site's address, or "" if nothing is to be kept
 * @param {(bytes: number) => void} options.onProgress
 * @param {(cause: string, details: unknown) => void} options.fail stops the game, and tells the player why
 */
export async function openStream({ index: indexUrl, scope, onProgress, fail }) {
  /** @type {Index} */
  const index = await (await fetch(indexUrl)).json();
  const urls = index.pieces.map(([hash]) => new URL(`piece.${hash}.bin`, new URL(indexUrl, document.baseURI)).href);
  const data = dataPieces(index);
  let room = MAX_RESIDENT_BYTES;
  const resident = data.filter((number) => {
    room -= index.pieces[number][1];
    return room >= 0;
  });
  const pieces = new Pieces(urls, scope, new Set(resident));
  await Promise.all(
    index.pieces.slice(0, index.first).map(async ([, size], number) => {
      await pieces.fetch(number).catch(() => pieces.fetch(number));
      onProgress(size);
    }),
  );
  await pieces.findKept();
  const partlyRead = new Set(index.partlyRead.map((path) => FOLDER + path));
  const media = new Map(Object.entries(index.media).map(([path, size]) => [FOLDER + path, size]));
  /** @type {any} */
  let python;
  let isClosing = false;
  /** Ends the wait for a picture or a sound that a stand-in can replace, while there is one.
   * @type {((value?: unknown) => void) | undefined} */
  let skipWait;

  /** @param {unknown} error */
  const reportGone = (error) =>
    fail(tr("The game has been updated while you played. What it has saved is safe. Retry to go on."), error);

  /** Blocks the page, for a game that cannot be suspended just now.
   * @param {number} number @param {string} path the file that is being read */
  function readPiece(number, path) {
    const began = performance.now();
    for (let tries = 1, bytes = pieces.read(number); ; tries++) {
      if (bytes) {
        if (tries > 1) discountWait(python._module, began);
        return bytes;
      }
      try {
        pieces.fetchBlocking(number, index.pieces[number][1]);
      } catch (error) {
        // A closing page cannot wait. If the music that is playing breaks off, the game can still save.
        if (isClosing && media.has(path)) throw new python.FS.ErrnoError(python.ERRNO_CODES.EIO);
        if (error instanceof GoneError) reportGone(error);
        // This stops Python. An `except` around a game's loading would take an exception for a damaged file.
        if (isClosing || error instanceof GoneError) throw error;
        if (tries % BLOCKED_TRIES === 0) alert(tr("The game is waiting for a download. Check your connection."));
        for (const until = performance.now() + BLOCKED_PAUSE_MS; performance.now() < until; );
      }
      bytes = pieces.read(number);
    }
  }

  /** Lists the pieces that must be there before a game opens a file, and hurries the others.
   * @param {string} path @param {boolean} isReadWhole */
  function neededFor(path, isReadWhole) {
    const { object: node, path: realPath } = python.FS.analyzePath(path);
    /** @type {number[]} */
    const all = node?.source?.pieces ?? [];
    pieces.hurry(all);
    // A decoder reads a sound's end to learn its length.
    return isReadWhole && !partlyRead.has(realPath) ? all : [...all.slice(0, 1), ...all.slice(-1)];
  }

  return {
    /** A page whose game can be suspended sets this. It is told when a wait begins and ends.
     * @type {((isWaiting: boolean) => void) | undefined} */
    onWait: undefined,

    /** Adds the files to an interpreter. @param {any} interpreter */
    mount(interpreter) {
      [python, isClosing] = [interpreter, false];
      for (const [path, [size, offset, ...numbers]] of Object.entries(index.files)) {
        const read = (/** @type {number} */ number) => readPiece(number, FOLDER + path);
        addLazyFile(python.FS, FOLDER + path, size, { offset, pieces: numbers }, read);
      }
    },

    /** From now on no read waits, as Chromium refuses a closing page every blocking request. */
    hurryToClose() {
      isClosing = true;
      skipWait?.();
    },

    /** Says whether a closing page could read every file for which it has no stand-in. */
    hasAllData: () => data.every(pieces.isInMemory),

    /** Says whether the game is waiting for a file that it can do without as it quits. */
    canSkipWait: () => Boolean(skipWait),

    /** If the page is closing and must do without a file, gives a picture's size, or no numbers for a sound.
     * @param {string} path */
    sizeOfStandIn(path) {
      if (!isClosing) return;
      const { object: node, path: realPath } = python.FS.analyzePath(path);
      const size = node?.source && media.get(realPath);
      // Nobody will hear a sound, but a game may look at a picture.
      const isAtHand = size?.length && node.source.pieces.every((/** @type {number} */ it) => pieces.read(it));
      return isAtHand ? undefined : size;
    },

    fetchRest: () => pieces.fetchRest(),

    /** Says whether the game had better be suspended, by `waitFor`, before it opens a file.
     * @param {string} path @param {boolean} isReadWhole */
    isAwaited(path, isReadWhole) {
      return !neededFor(path, isReadWhole).every(pieces.has) && Boolean(this.onWait);
    },

    /** Waits for as long as the line is down.
     * @param {string} path @param {boolean} isReadWhole @param {boolean} [takesStandIn] whether pygame will load it */
    async waitFor(path, isReadWhole, takesStandIn) {
      const { onWait } = this;
      onWait?.(true);
      await new Promise((resolve) => {
        if (takesStandIn && media.has(python.FS.analyzePath(path).path)) skipWait = resolve;
        pieces.waitFor(neededFor(path, isReadWhole)).then(resolve, reportGone);
      });
      skipWait = undefined;
      onWait?.(false);
    },

    /** Says whether an open file, such as the music, is about to be read where it has not come yet. */
    isStarved: () =>
      python.FS.streams.some((/** @type {any} */ stream) => {
        const at = Math.floor(stream?.position / PIECE_BYTES);
        return stream?.node.source?.pieces.slice(at, at + 2).every(pieces.has) === false;
      }),
  };
}
