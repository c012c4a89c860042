/** Keeps the parts of the site that its pages ask for. It touches only its own files and its own caches.
 *
 * A page sends `{groups, files, language}`. When those are kept, the answer gives the bytes that are `missing`
 * of each group, and of all games under ":games". It names any `trouble` too. */

import { filesCacheName, storeResponse } from "../offline/cache.js";

/** A group is a game, by its id, or another part of the site. It gives its files by their numbers. One that
 * has been used has its first file in the cache.
 * @typedef {{pages: string[], files: number[], languages: Record<string, number[]>}} Group */

/** Written in by the build. `files` has the path and the size of each hashed file.
 * @type {{version: string, files: [string, number][], groups: Record<string, Group>}} */
// @ts-expect-error: the bundler defines it
const site = BUILD;
/** @type {any} */
const worker = self;
const scope = worker.registration.scope;
const PREFIX = `bgc ${scope} `;
const FILES = filesCacheName(scope);
const PAGES = `${PREFIX}pages ${site.version}`;
/** How long a page may take before the kept copy is shown instead. */
const PATIENCE_MS = 3000;

const sizes = new Map(site.files);
const pages = new Set(Object.values(site.groups).flatMap((group) => group.pages));
/** The files that are being fetched or stored. @type {Map<string, Promise<unknown>>} */
const underway = new Map();

/** @param {string} name */
const keptIn = async (name) =>
  new Set((await (await caches.open(name)).keys()).map(({ url }) => url.slice(scope.length)));
/** @param {number[]} numbers */
const pathsOf = (numbers) => numbers.map((number) => site.files[number][0]);
/** @param {string} path */
const withoutHash = (path) => path.replace(/\.[\da-f]{8,}\./, ".");

/** @template T @param {string} path @param {Promise<T>} work */
function track(path, work) {
  underway.set(
    path,
    work.catch(() => {}).then(() => underway.delete(path)),
  );
  return work;
}

/** Keeps a hashed file, and says whether there was room for it. @param {string} path */
async function keepFile(path) {
  while (underway.has(path)) await underway.get(path);
  const url = scope + path;
  const download = async (/** @type {RequestCache} */ cache) => storeResponse(scope, url, await fetch(url, { cache }));
  const keep = async () =>
    Boolean(await caches.match(url, { cacheName: FILES })) || download("force-cache").catch(() => download("reload"));
  return track(path, keep());
}

/** Keeps a group, and says whether there was room. Files come one by one, so that a game has most of the line.
 * @param {Group} group @param {string[]} translations the paths of those to keep with it */
async function keepGroup(group, translations) {
  for (const path of [...pathsOf(group.files), ...translations]) if (!(await keepFile(path))) return false;
  const [cache, kept] = [await caches.open(PAGES), await keptIn(PAGES)];
  const absent = group.pages.filter((path) => !kept.has(path));
  await cache.addAll(absent.map((path) => new Request(scope + path, { cache: "no-cache" })));
  return true;
}

/** What worked offline before a deploy must do so after it, so the last worker stays until that has come. */
async function install() {
  const used = new Set([...(await keptIn(FILES))].map(withoutHash));
  const wasUsed = (/** @type {string} */ path) => used.has(withoutHash(path));
  for (const [name, group] of Object.entries(site.groups)) {
    const translations = pathsOf(Object.values(group.languages).flat()).filter(wasUsed);
    // Until a worker has been active, the page that registered it is still fetching its game.
    const isUpdate = worker.registration.active && name !== ":runtime" && wasUsed(pathsOf(group.files)[0]);
    if (isUpdate || name === ":site") await keepGroup(group, translations);
  }
  await worker.skipWaiting();
}

/** Evicts the files of other releases. A game in progress holds on to those that it has fetched. */
async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== FILES && name !== PAGES) await caches.delete(name);
  }
  const cache = await caches.open(FILES);
  for (const path of await keptIn(FILES)) if (!sizes.has(path)) await cache.delete(scope + path);
  await worker.clients.claim();
}

async function missingBytes() {
  const [files, keptPages] = [await keptIn(FILES), await keptIn(PAGES)];
  /** @param {Group[]} groups */
  const missing = (groups) =>
    pathsOf([...new Set(groups.flatMap((group) => group.files))])
      .filter((path) => !files.has(path))
      .reduce((sum, path) => sum + (sizes.get(path) ?? 0), 0) +
    groups.flatMap((group) => group.pages).filter((path) => !keptPages.has(path)).length;
  const entries = Object.entries(site.groups);
  const games = entries.filter(([name]) => !name.startsWith(":")).map(([, group]) => group);
  return { ...Object.fromEntries(entries.map(([name, group]) => [name, missing([group])])), ":games": missing(games) };
}

/** @param {{groups: string[], files: string[], language: string}} request */
async function answer({ groups, files, language }) {
  let trouble;
  try {
    const paths = files.map((url) => url.slice(scope.length)).filter((path) => sizes.has(path));
    for (const path of paths) await keepFile(path);
    for (const group of groups.map((name) => site.groups[name]).filter(Boolean)) {
      if (!(await keepGroup(group, pathsOf(group.languages[language] ?? [])))) trouble = "room";
    }
  } catch (/** @type {any} */ error) {
    trouble = error.name === "QuotaExceededError" ? "room" : "network";
  }
  return { missing: await missingBytes(), trouble };
}

/** Gives a page, from the network if it can, so that the visit after a deploy is new.
 * @param {Request} request @param {string} path */
async function page(request, path) {
  const fresh = fetch(request, { cache: "no-cache" });
  fresh.catch(() => {});
  const kept = await caches.match(scope + path, { cacheName: PAGES }).catch(() => {});
  if (!kept) return path.endsWith("/") ? fresh.catch(() => Response.redirect(`${scope}#not-kept`)) : fresh;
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
  await underway.get(path);
  const kept = await caches.match(scope + path, { cacheName: FILES }).catch(() => {});
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.ok) event.waitUntil(track(path, storeResponse(scope, scope + path, response.clone())).catch(() => {}));
  return response;
}

self.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
self.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
self.addEventListener("message", (/** @type {any} */ event) => {
  event.waitUntil(answer(event.data).then((reply) => event.ports[0].postMessage(reply)));
});
self.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).replace(/(index\.html)?([?#].*)?$/, "");
  // A large game's page looks in the cache for its pieces, and fills it, by itself.
  if (sizes.has(path)) path.endsWith(".bin") || event.respondWith(file(event, path));
  else if (pages.has(path)) event.respondWith(page(event.request, path));
  // A server would add the slash, and offline there is none to do so.
  else if (pages.has(`${path}/`)) event.respondWith(Response.redirect(url.replace(/[?#]|$/, "/$&")));
});
