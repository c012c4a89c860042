/** Fetching the files that a game needs before it can start. */

/** @typedef {{url: string, size: number}} Download */

const STALL_SECONDS = 20;
const GZIP_FIRST_BYTE = 0x1f;

/**
 * Several downloads under one progress figure and one watch for a stall.
 * @param {Download[]} files every file that will be asked for
 * @param {(fraction: number) => void} onProgress
 * @param {(error: Error) => void} onFailure
 */
export function downloader(files, onProgress, onFailure) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  let unfinished = files.length;
  let silentSeconds = 0;
  let failed = false;

  // Ticks are counted, not time, so a page that was frozen or busy does not wake up to a false stall.
  const watch = setInterval(() => {
    if (++silentSeconds > STALL_SECONDS) fail("The download has stalled. Check your connection.");
  }, 1000);

  /** @param {string} message @param {unknown} [cause] */
  function fail(message, cause) {
    failed = true;
    clearInterval(watch);
    onFailure(new Error(message, { cause }));
  }

  /**
   * Gives the file's decompressed bytes to `read` as they arrive. On a failure it never settles.
   * @template T
   * @param {Download} file
   * @param {(response: Response) => Promise<T>} read
   * @returns {Promise<T>}
   */
  return async ({ url, size }, read) => {
    let problem = "could not be downloaded. Check your connection.";
    try {
      const { ok, status, body } = await fetch(url);
      if (!ok || !body) {
        problem = `is not available on the server (error ${status}).`;
        throw status;
      }
      problem = "arrived incomplete or damaged.";
      const reader = body.getReader();
      const next = async () => {
        const { value } = await reader.read();
        // A server that decodes the .gz itself sends more bytes than the file holds.
        const counted = Math.min(value?.length ?? size, size);
        size -= counted;
        received += counted;
        silentSeconds = 0;
        if (!value && !--unfinished) clearInterval(watch);
        if (!failed) onProgress(received / total);
        return value;
      };
      const first = await next();
      const stream = new ReadableStream({
        start: (output) => output.enqueue(first),
        async pull(output) {
          const chunk = await next();
          chunk ? output.enqueue(chunk) : output.close();
        },
      });
      const plain = first?.[0] === GZIP_FIRST_BYTE ? stream.pipeThrough(new DecompressionStream("gzip")) : stream;
      // Streaming compilation insists on this type, whatever the server said. Other readers ignore it.
      return await read(new Response(plain, { headers: { "content-type": "application/wasm" } }));
    } catch (error) {
      if (error instanceof WebAssembly.CompileError) problem = "is damaged, or this browser is too old for it.";
      fail(`The file ${url.split("/").pop()} ${problem}`, error);
      return new Promise(() => {});
    }
  };
}
