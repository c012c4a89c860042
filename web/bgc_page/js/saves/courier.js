/** Hands a closing page's changes to a service worker, which outlives the page and stores them.
 * WebKit abandons a closed page's transactions, and a journal has no room for a large save. */

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** This worker's scope holds no page, so it serves no requests. @param {string} url its script */
export async function startCourier(url) {
  try {
    registration = await navigator.serviceWorker.register(url);
  } catch {}
}

/**
 * @param {string} game @param {import("./connection.js").GameState} state
 * @param {import("./entries.js").Changes} changes
 * @returns {boolean} whether there was a worker to send them to
 */
export function sendToCourier(game, state, changes) {
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  worker?.postMessage({ game, state, changes });
  return Boolean(worker);
}
