/** The home page: each game's records, and fetching the runtime while the visitor reads. */

import { formatNumber, tr, trPlural } from "../language/translate.js";
import { bindOffline } from "../offline/home.js";
import { recoverAllScores } from "../saves/scores.js";
import { all, byId, on, pageData } from "../shared/dom.js";
import { bindPageGamepad } from "../shared/page-gamepad.js";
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
  const today = from
    ? tr("not played today")
    : tr("today's best {score}", { score: formatNumber(best.get(day(0)) ?? 0) });
  return streak ? trPlural("{today}, {count}-day streak", "{today}, {count}-day streak", streak, { today }) : today;
}

/** The best score of each mode that has one. A game's only mode is not named. @param {string} game */
function bestScores(game) {
  /** @type {[string, string, string][]} */
  const modes = modesOf[game];
  const figure = (/** @type {number} */ score) =>
    Object.assign(document.createElement("b"), { textContent: formatNumber(score) });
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
    const won = medalsOf[game].filter((/** @type {string} */ id) => earned.has(id)).length;
    element.textContent = tr("{won} of {total} won", { won, total: medalsOf[game].length });
  }
  showDailyRuns();
}

/** Search minds neither capitals nor accents. @param {string} text */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

/** @param {string} query */
function search(query) {
  const [words, cards] = [folded(query).split(/\s+/), all(".cabinet")];
  for (const card of cards) {
    const text = folded(
      all("h2,.author,.blurb", card)
        .map((part) => part.textContent)
        .join(" "),
    );
    card.hidden = !words.every((word) => text.includes(word));
  }
  byId("found").textContent = trPlural("{count} game", "{count} games", cards.filter((card) => !card.hidden).length);
}

for (const field of all("#search")) {
  on(field, "input", () => search(field.value));
  on(window, "pageshow", () => search(field.value));
}
on(window, "pageshow storage visibilitychange", showRecords);
showRecords();
bindPageGamepad("main a, footer a[href*=settings]");
recoverAllScores(plainGames).then(showRecords);
// One timer set for midnight would be late by however long the device sleeps.
setInterval(showDailyRuns, DATE_CHECK_MS);

// itch.io refuses an address that ends in a slash. A page served at one shows that this host does not.
const servesFolders = [location.href, document.referrer].some(
  (url) => url.startsWith(new URL(".", location.href).href) && new URL(url).pathname.endsWith("/"),
);
for (const link of servesFolders ? [] : document.links) link.href = link.href.replace(/\/(#.*)?$/, "/index.html$1");

on(window, "load", async () => {
  const isKept =
    servesFolders &&
    (await bindOffline().then(
      () => true,
      () => false,
    ));
  if (isKept || /** @type {any} */ (navigator).connection?.saveData || location.protocol === "file:") return;
  for (const url of runtime)
    fetch(url, { priority: "low" }).then(
      (response) => response.blob(),
      () => {},
    );
});
