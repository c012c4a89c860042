/** The home page: each game's records, and fetching the runtime while the visitor reads. */

import { keepOffline } from "../loader/offline.js";
import { recoverAllScores } from "../saves/scores.js";
import { all, on, pageData } from "../shared/dom.js";
import { earnedMedals, rowsOf, storageIdOf, wholeNumber } from "../shared/records.js";
import { load, read } from "../shared/storage.js";

const DAY_MS = 86_400_000;
const DATE_CHECK_MS = 5000;

const { medals: medalsOf, modes: modesOf, plainGames, runtime } = pageData();

/** @param {number} daysAgo */
const day = (daysAgo) => new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10);

/** @param {string} game */
function dailyLine(game) {
  const best = new Map(rowsOf(load(`bgc_${game}_daily`)).map((row) => [row.id, row.rank[0]]));
  // A streak lives until a whole day has been missed.
  const from = best.has(day(0)) ? 0 : 1;
  let streak = 0;
  while (best.has(day(from + streak))) streak++;
  const today = from ? "not played today" : `today's best ${best.get(day(0))}`;
  return streak ? `${today}, ${streak}-day streak` : today;
}

/** The best score of each mode that has one. A game's only mode is not named. @param {string} game */
function bestScores(game) {
  /** @type {[string, string, string][]} */
  const modes = modesOf[game];
  const figure = (/** @type {number} */ score) => Object.assign(document.createElement("b"), { textContent: score });
  const scores = modes.flatMap(([, label, name]) => {
    const score = wholeNumber(read(`bgc_${storageIdOf(plainGames, game)}_${name}`));
    return score ? [", ", figure(score), modes.length > 1 ? `\u00a0${label}` : ""] : [];
  });
  return scores.length ? scores.slice(1) : [figure(0)];
}

function showDailyRuns() {
  for (const element of all("[data-daily]")) element.textContent = dailyLine(element.dataset.daily ?? "");
}

function showRecords() {
  for (const element of all("[data-best]")) element.replaceChildren(...bestScores(element.dataset.best ?? ""));
  for (const element of all("[data-medals]")) {
    const game = element.dataset.medals ?? "";
    const earned = earnedMedals(game);
    element.textContent = `${medalsOf[game].filter((/** @type {string} */ id) => earned.has(id)).length}`;
  }
  showDailyRuns();
}

on(window, "pageshow storage visibilitychange", showRecords);
showRecords();
recoverAllScores(plainGames).then(showRecords);
// One timer set for midnight would be late by however long the device sleeps.
setInterval(showDailyRuns, DATE_CHECK_MS);

// itch.io refuses an address that ends in a slash. A page served at one shows that this host does not.
const servesFolders = [location.href, document.referrer].some(
  (url) => url.startsWith(new URL(".", location.href).href) && new URL(url).pathname.endsWith("/"),
);
for (const link of servesFolders ? [] : document.links) link.href = link.href.replace(/\/(#.*)?$/, "/index.html$1");

on(window, "load", async () => {
  if (/** @type {any} */ (navigator).connection?.saveData || location.protocol === "file:") return;
  if (servesFolders && (await keepOffline("./"))) return;
  for (const url of runtime)
    fetch(url, { priority: "low" }).then(
      (response) => response.blob(),
      () => {},
    );
});
