/** Streams a large game's files. To the game, all are there from the start, and reading one may take a while. */

import { tr } from "../language/translate.js";
import { discountWait } from "../shared/waiting.js";
import { addLazyFile, PIECE_BYTES } from "../stream/lazy-files.js";
import { GoneError, Pieces } from "../stream/pieces.js";

/** A blocked page tries this often, with this pause, before it asks the player. */
const [BLOCKED_TRIES, BLOCKED_PAUSE_MS] = [8, 700];
const FONT = /\.(ttf|otf|ttc)$/i;
const MEDIA = /\.(png|jpe?g|gif|bmp|webp|tga|svg|ogg|mp3|wav|flac|opus|midi?|ttf|otf|ttc)$/i;

/** @typedef {{pieces: [string, number][], first: number, files: Record<string, number[]>, partlyRead: string[]}} Index */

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
  const pieces = new Pieces(urls, scope);
  await Promise.all(
    index.pieces.slice(0, index.first).map(async ([, size], number) => {
      await pieces.fetch(number).catch(() => pieces.fetch(number));
      onProgress(size);
    }),
  );
  await pieces.findKept();
  const partlyRead = new Set(index.partlyRead.map((path) => `/game/${path}`));
  /** @type {any} */
  let python;
  let isClosing = false;
  // A font is read a letter at a time for as long as it is open, and so also in a game's last frame.
  pieces.isInUse = (number) =>
    python.FS.streams.some((/** @type {any} */ it) => FONT.test(it?.path) && it.node.source?.pieces.includes(number));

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
        // A closing page cannot wait. Without a picture or a sound, the game may still get as far as saving.
        if (isClosing && MEDIA.test(path)) throw new python.FS.ErrnoError(python.ERRNO_CODES.EIO);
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
        addLazyFile(python.FS, `/game/${path}`, size, { offset, pieces: numbers }, (number) => readPiece(number, path));
      }
    },

    /** From now on no read waits, as Chromium refuses a closing page every blocking request. */
    hurryToClose() {
      isClosing = true;
    },

    fetchRest: () => pieces.fetchRest(),

    /** Says whether the game had better be suspended, by `waitFor`, before it opens a file.
     * @param {string} path @param {boolean} isReadWhole */
    isAwaited(path, isReadWhole) {
      return !neededFor(path, isReadWhole).every(pieces.has) && Boolean(this.onWait);
    },

    /** Waits for as long as the line is down. @param {string} path @param {boolean} isReadWhole */
    async waitFor(path, isReadWhole) {
      this.onWait?.(true);
      await pieces.waitFor(neededFor(path, isReadWhole)).catch((error) => new Promise(() => reportGone(error)));
      this.onWait?.(false);
    },

    /** Says whether an open file, such as the music, is about to be read where it has not come yet. */
    isStarved: () =>
      python.FS.streams.some((/** @type {any} */ stream) => {
        const at = Math.floor(stream?.position / PIECE_BYTES);
        return stream?.node.source?.pieces.slice(at, at + 2).every(pieces.has) === false;
      }),
  };
}
