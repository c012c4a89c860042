/** Asks the service worker to keep parts of the site. js/entries/sw.js describes its groups and its answers. */

/** @typedef {{missing: Record<string, number>, trouble?: "network" | "room"}} Answer */

/**
 * Rejects if this browser or this address can have no worker.
 * @param {string} root the site's address, relative to the page
 * @param {string[]} groups @param {string[]} [files] others to keep, by their addresses
 * @returns {Promise<Answer>}
 */
export async function keepOffline(root, groups, files = []) {
  const registration = await navigator.serviceWorker.register(`${root}sw.js`);
  // After a deploy, only the new worker knows this page's files.
  await registration.update().catch(() => {});
  const newest = registration.installing ?? registration.waiting;
  while (newest && !["activated", "redundant"].includes(newest.state)) {
    await new Promise((changed) => newest.addEventListener("statechange", changed, { once: true }));
  }
  return new Promise((resolve, reject) => {
    if (!registration.active) return reject(new Error("The service worker could not be installed."));
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    registration.active.postMessage({ groups, files, language: document.documentElement.lang }, [port2]);
  });
}
