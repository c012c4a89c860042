/** Keeps the site for offline play. It touches only its own files and its own caches. */

/** Written in by the build. `files` maps each hashed file to its integrity. No game starts with the `later` ones:
 * those that are also in `soon` are kept after all others, and the rest once they are used.
 * @type {{version: string, pages: string[], files: Record<string, string>, soon: string[], later: string[]}} */
// @ts-expect-error: the bundler defines it
const site = BUILD;
/** @type {any} */
const worker = self;
const scope = worker.registration.scope;
const PREFIX = `bgc ${scope} `;
const FILES = `${PREFIX}files`;
const PAGES = `${PREFIX}pages ${site.version}`;
/** How long a page may take before the kept copy is shown instead. */
const PATIENCE_MS = 3000;

/** Keeps a hashed file, but only if it is whole, since it would never be fetched again. @param {string} path */
async function keep(path) {
  const cache = await caches.open(FILES);
  if (await cache.match(path)) return;
  const integrity = site.files[path];
  await cache.add(new Request(path, { integrity, cache: "force-cache" })).catch(() => {
    return cache.add(new Request(path, { integrity, cache: "reload" }));
  });
}

/** @param {string} path */
const withoutHash = (path) => path.replace(/\.[\da-f]{8,}\./, ".");

async function install() {
  const pages = await caches.open(PAGES);
  await Promise.all(
    Object.keys(site.files)
      .filter((path) => !site.later.includes(path))
      .map(keep),
  );
  // One by one, so that a game which is opened meanwhile has most of the line.
  for (const path of site.soon) await keep(path);
  // A large game or a package that played offline before this deploy must do so after it too.
  const kept = await (await caches.open(FILES)).keys();
  const used = new Set(kept.map(({ url }) => withoutHash(url.slice(scope.length))));
  for (const path of site.later) if (used.has(withoutHash(path))) await keep(path);
  await pages.addAll(site.pages.map((path) => new Request(scope + path, { cache: "no-cache" })));
  // A game fetches the rest of its runtime into memory just after its first frame, so one in progress does not
  // miss the old files that `activate` deletes. One that has only just started says so if it lacks a file.
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== FILES && name !== PAGES) await caches.delete(name);
  }
  const cache = await caches.open(FILES);
  for (const request of await cache.keys()) {
    if (!Object.hasOwn(site.files, request.url.slice(scope.length))) await cache.delete(request);
  }
  await worker.clients.claim();
}

/** Gives a page, from the network if it can, so that the visit after a deploy is new.
 * @param {Request} request @param {string} path */
async function page(request, path) {
  const fresh = fetch(request, { cache: "no-cache" });
  fresh.catch(() => {});
  const kept = await caches.match(scope + path, { cacheName: PAGES }).catch(() => {});
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const answer = fresh.then((response) => (response.status < 500 ? response : kept)).catch(() => kept);
  const chosen = await Promise.race([answer, late]);
  if (chosen !== kept || !kept.headers.get("content-type")?.includes("html")) return chosen;
  // The runtime's boot script looks for this, as it must then do without the network.
  return new Response(`${await kept.text()}<meta id="no-network">`, {
    headers: { "content-type": "text/html; charset=utf-8" },
  });
}

/** @param {any} event @param {string} path */
async function file(event, path) {
  // Browsers keep compiled code beside a module in their ordinary cache, but not beside one in ours.
  const again = event.request.cache === "reload" || event.request.url.endsWith("?again");
  if (path.endsWith(".wasm") && !again) {
    const ordinary = await fetch(path, { cache: "only-if-cached", mode: "same-origin" }).catch(() => {});
    if (ordinary?.ok) return ordinary;
  }
  const kept = await caches.match(scope + path, { cacheName: FILES }).catch(() => {});
  if (kept) return kept;
  const response = await fetch(event.request);
  event.waitUntil(keep(path).catch(() => {}));
  return response;
}

self.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
self.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
self.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).replace(/(index\.html)?([?#].*)?$/, "");
  if (Object.hasOwn(site.files, path)) event.respondWith(file(event, path));
  else if (site.pages.includes(path)) event.respondWith(page(event.request, path));
});
