/** The service worker that stores a closed page's last changes. saves/courier.js sends them. */

import { closeDatabase, storeLeftovers } from "../saves/connection.js";

self.addEventListener("install", () => /** @type {any} */ (self).skipWaiting());
self.addEventListener("message", (/** @type {any} */ event) => {
  const { game, state, changes } = event.data;
  event.waitUntil(storeLeftovers(game, state, changes).finally(closeDatabase));
});
