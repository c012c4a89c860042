/** Keeps a game's compiled Python between visits. Where the browser will not have it, nothing is lost but time. */

const CACHE = "bgc bytecode";
const MAX_WAIT_MS = 200;

const key = () => new URL("bytecode", location.href).href;

/** @returns {Promise<ArrayBuffer | undefined>} */
export async function loadBytecode() {
  try {
    return await (await caches.match(key(), { cacheName: CACHE }))?.arrayBuffer();
  } catch {}
}

/** @param {any} pyodide @param {Promise<ArrayBuffer | undefined>} loading */
export async function useBytecode(pyodide, loading) {
  const kept = await Promise.race([loading, new Promise((done) => setTimeout(done, MAX_WAIT_MS))]);
  const toKeep = pyodide.pyimport("_bgc_bytecode").install(kept);
  // By then the page has started the game, which has imported its modules.
  setTimeout(async () => {
    try {
      const bytes = toKeep()?.toJs();
      if (bytes) await (await caches.open(CACHE)).put(key(), new Response(bytes));
    } catch {}
  });
}
