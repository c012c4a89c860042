/** The cache of a site's hashed files, which its pages and its service worker both fill. */

/** Saves share the browser's allowance with this cache, and must always find this much room. */
const RESERVED_BYTES = 100_000_000;

/** @param {string} scope the site's address */
export const filesCacheName = (scope) => `bgc ${scope} files`;

/** Says whether a file has the hash that is in its name. Plain http has no way to tell, and gets a yes.
 * @param {string} url @param {ArrayBuffer} bytes */
export async function isWhole(url, bytes) {
  if (!crypto.subtle) return true;
  const hash = await crypto.subtle.digest("SHA-256", await crypto.subtle.digest("SHA-256", bytes));
  const digits = [...new Uint8Array(hash, 0, 6)].map((byte) => byte.toString(16).padStart(2, "0"));
  return url.includes(`.${digits.join("")}.`);
}

/** Keeps a file that is known to be whole, and says whether there was room for it.
 * @param {string} scope @param {string} url @param {ArrayBuffer} bytes @param {string | null} [type] */
export async function store(scope, url, bytes, type) {
  try {
    const { usage = 0, quota = Infinity } = (await navigator.storage?.estimate?.()) ?? {};
    if (usage + bytes.byteLength > quota - Math.min(RESERVED_BYTES, quota / 2)) return false;
    const cache = await caches.open(filesCacheName(scope));
    await cache.put(url, new Response(bytes, { headers: type ? { "content-type": type } : {} }));
    return true;
  } catch {
    return false;
  }
}

/** Keeps a response, and says whether there was room. It rejects one that is damaged, as that would never be
 * fetched again. @param {string} scope @param {string} url @param {Response} response */
export async function storeResponse(scope, url, response) {
  const bytes = await response.arrayBuffer();
  if (!(await isWhole(url, bytes))) throw new Error(`${url} is damaged.`);
  return store(scope, url, bytes, response.headers.get("content-type"));
}
