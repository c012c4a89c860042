/** Fetching the files that a game needs before it can start. */

import { tr } from "../language/translate.js";
import { fetchOnce } from "../offline/fetch-once.js";

/** @typedef {{url: string, size: number}} Download */

const STALL_SECONDS = 20;
const GZIP_FIRST_BYTE = 0x1f;
const WASM = "application/wasm";

/**
 * Decompresses `body` as it arrives, unless the server has had the browser do so.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 * @param {(length?: number) => void} onChunk called without a length at the end
 */
async function decompressed(body, onChunk) {
  const reader = body.getReader();
  const next = async () => {
    const { value } = await reader.read();
    onChunk(value?.length);
    return value;
  };
  const first = await next();
  const stream = new ReadableStream({
    start: (output) => output.enqueue(first),
    async pull(output) {
      const chunk = await next();
      if (chunk) output.enqueue(chunk);
      else output.close();
    },
  });
  return first?.[0] === GZIP_FIRST_BYTE ? stream.pipeThrough(new DecompressionStream("gzip")) : stream;
}

/**
 * @template T
 * @param {Response} response
 * @param {(response: Response) => Promise<T>} read
 * @param {(length?: number) => void} onChunk
 */
async function readCounting(response, read, onChunk) {
  const bytesOf = (/** @type {any} */ { body }) => decompressed(body, onChunk);
  // Streaming compilation insists on this type. Other readers ignore it.
  const headers = { "content-type": WASM };
  if (response.headers.get("content-type") !== WASM) return read(new Response(await bytesOf(response), { headers }));
  // Only for the response itself does a browser keep the compiled code, so the counting is done on a copy.
  const counted = bytesOf(response.clone()).then((copy) => copy.pipeTo(new WritableStream()));
  return (await Promise.all([read(response), counted]))[0];
}

/**
 * Several downloads under one progress figure and one watch for a stall.
 * @param {Download[]} files every file that will be asked for
 * @param {(bytes: number) => void} onProgress
 * @param {(error: Error) => void} onFailure
 */
export function downloader(files, onProgress, onFailure) {
  const underway = new Set();
  let unread = files.length;
  let silentSeconds = 0;
  let failed = false;

  // Ticks are counted, not time, so a page that was frozen or busy does not wake up to a false stall.
  const watch = setInterval(() => {
    if (underway.size && ++silentSeconds > STALL_SECONDS) fail(tr("The download has stalled. Check your connection."));
  }, 1000);

  /** @param {string} message @param {unknown} [cause] */
  function fail(message, cause) {
    failed = true;
    clearInterval(watch);
    onFailure(new Error(message, { cause }));
  }

  /**
   * Gives the file's bytes to `read` as they arrive. After a failure it never settles.
   * @template T
   * @param {Download} file
   * @param {(response: Response) => Promise<T>} read
   * @param {() => Promise<T>} [shortcut] tried first. It reports no progress and no cause.
   * @returns {Promise<T>}
   */
  return async ({ url, size: uncounted }, read, shortcut) => {
    /** @param {number} [length] */
    const count = (length) => {
      // A file that the browser has decompressed, or that is fetched again, must not count for more than its size.
      const bytes = Math.min(length ?? uncounted, uncounted);
      uncounted -= bytes;
      silentSeconds = 0;
      if (length === undefined) underway.delete(url);
      if (!failed) onProgress(bytes);
    };

    // The second try passes the cache by, where a damaged copy would otherwise outlive Retry.
    for (let again = false; ; again = true) {
      const file = url.split("/").pop();
      let problem = tr("The file {file} could not be downloaded. Check your connection.", { file });
      const fetchAndRead = async () => {
        // The name has a hash in it, so a cached copy is never out of date.
        const response = await fetchOnce(url, { cache: again ? "reload" : "force-cache" });
        const { ok, status } = response;
        problem = ok
          ? tr("The file {file} arrived incomplete or damaged.", { file })
          : tr("The file {file} is not available on the server (error {status}).", { file, status });
        if (!ok) throw status;
        return readCounting(response, read, count);
      };
      try {
        underway.add(url);
        const result = await (shortcut && !again ? shortcut() : fetchAndRead());
        count();
        if (!--unread) clearInterval(watch);
        return result;
      } catch (error) {
        if (!again) continue;
        if (error instanceof WebAssembly.CompileError)
          problem = tr("The file {file} is damaged, or this browser is too old for it.", { file });
        fail(problem, error);
        return new Promise(() => {});
      }
    }
  };
}
