/** The two ways in which a running game fetches a file. An error's `cause` is the status, if there was one. */

const STALL_MS = 20_000;
const LONGEST_YIELD_MS = 50;

/** Reading a chunk takes a slow phone several milliseconds, which must not come out of a frame. Safari cannot tell
 * when it is idle, and a game that is waiting for a download has no frames. */
async function betweenFrames() {
  if (!("requestIdleCallback" in globalThis) || document.documentElement.hasAttribute("data-suspended")) return;
  await new Promise((idle) => requestIdleCallback(idle, { timeout: LONGEST_YIELD_MS }));
}

/**
 * Blocks, for code that cannot be suspended. Only text can be requested that way on the main thread.
 * @param {string} url
 */
export function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${url} gave error ${request.status}`, { cause: request.status });
  const { responseText } = request;
  const bytes = new Uint8Array(responseText.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = responseText.charCodeAt(at);
  return bytes;
}

/** @typedef {Uint8Array<ArrayBuffer>[]} Chunks */

/** @param {Chunks} chunks */
export function joined(chunks) {
  const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** Gives a file in the chunks that it came in. It fails with an AbortError if no byte comes for a long time.
 * @param {string} url @param {RequestCache} cache @param {(url: string, options: RequestInit) => Promise<Response>} request */
export async function fetchUnlessStalled(url, cache, request = fetch) {
  const stall = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => stall.abort(), STALL_MS);
  };
  try {
    wait();
    const { ok, status, body } = await request(url, { cache, signal: stall.signal });
    if (!ok || !body) throw new Error(`${url} gave error ${status}`, { cause: status });
    const reader = body.getReader();
    const chunks = [];
    const next = () => betweenFrames().then(() => reader.read());
    for (let chunk = await next(); !chunk.done; chunk = await next()) {
      chunks.push(chunk.value);
      wait();
    }
    return chunks;
  } finally {
    clearTimeout(timer);
  }
}
