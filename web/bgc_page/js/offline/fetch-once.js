/** Fetches a game's files so that the service worker need not fetch them again, as it would in a private window. */

import { storeResponse } from "./cache.js";

/** What has come before there was a worker to see it. @type {Map<string, Response>} */
const copies = new Map();

/** @param {string} url @param {RequestInit} options */
export async function fetchOnce(url, options) {
  const isUnseen = parent === window && navigator.serviceWorker?.controller === null;
  const response = await fetch(url, options);
  if (isUnseen && response.ok) copies.set(new URL(url, document.baseURI).href, response.clone());
  return response;
}

/** Does the same for a file that a blocking request has brought, as that passes any worker by.
 * @param {string} url @param {Uint8Array<ArrayBuffer>} bytes */
export function keepCopy(url, bytes) {
  const headers = { "content-type": url.endsWith(".wasm") ? "application/wasm" : "application/gzip" };
  if (parent === window) copies.set(new URL(url, document.baseURI).href, new Response(bytes, { headers }));
}

/** Puts those into the worker's cache. This is left until the game has started. @param {string} scope */
export async function storeCopies(scope) {
  for (const [url, response] of copies) {
    copies.delete(url);
    await storeResponse(scope, url, response).catch(() => {});
  }
}
