/** Fills in each game's best scores, charts of recent scores and medals, whose outline the build has written. */

import { formatDate, formatNumber, tr } from "../language/translate.js";
import { all, byId, on, pageData } from "../shared/dom.js";
import { earnedMedals, rowsOf, storageIdOf, wholeNumber } from "../shared/records.js";
import { load, read } from "../shared/storage.js";

const CHART_LENGTH = 50;
const { plainGames } = pageData();

/** @param {number} seconds since 1970 */
const dateOf = (seconds) => formatDate(seconds * 1000);

/** @param {string} tag @param {string | number} text */
const element = (tag, text = "") => Object.assign(document.createElement(tag), { textContent: text });

/** Bars for the eye, and a sentence and a table for anyone. @param {HTMLElement} card @param {number[][]} runs times and scores */
function showChart(card, runs) {
  const [figure] = all("figure", card);
  const [list] = all("details", card);
  figure.hidden = list.hidden = !runs.length;
  if (!runs.length) return;
  const scores = runs.map(([, score]) => score);
  const highest = Math.max(...scores);
  const average = Math.round(scores.reduce((sum, score) => sum + score) / scores.length);
  const bars = scores.map((score) => {
    const bar = element("i");
    bar.title = `${score}`;
    bar.style.height = `${(100 * Math.max(0, score)) / Math.max(1, highest)}%`;
    bar.classList.toggle("highest", score === highest);
    return bar;
  });
  all(".bars", figure)[0].replaceChildren(...bars);
  all("figcaption", figure)[0].textContent =
    scores[1] === undefined
      ? tr("One run so far, of {score}.", { score: formatNumber(highest) })
      : tr("Last {count} runs: highest {highest}, average {average}, latest {latest}.", {
          count: scores.length,
          highest: formatNumber(highest),
          average: formatNumber(average),
          latest: formatNumber(scores[scores.length - 1]),
        });
  const rows = runs.map(([time, score], index) => {
    const row = element("tr");
    row.append(element("td", index + 1), element("td", dateOf(time)), element("td", formatNumber(score)));
    return row;
  });
  all("tbody", list)[0].replaceChildren(...rows.reverse());
}

/** @param {string} game @param {HTMLElement} card */
function showMode(game, card) {
  const { mode, record } = card.dataset;
  const best = wholeNumber(read(`bgc_${storageIdOf(plainGames, game)}_${record}`)) ?? 0;
  const runs = rowsOf(load(`bgc_${game}_recent-scores_${mode}`)).filter(({ rank }) => rank.length > 1);
  all(".best b", card)[0].textContent = formatNumber(best);
  all(".best", card)[0].hidden = !best && !runs.length;
  all(".unplayed", card)[0].hidden = !!best || runs.length > 0;
  // The replay is of a lower score if storage had room only for the number.
  const { replay, rank } = rowsOf(load(`bgc_${game}_best`)).find(({ id }) => id === mode) ?? {};
  const [link] = all(".watch", card);
  link.hidden = !(typeof replay === "string" && replay.startsWith("#replay=") && rank?.[0] === best);
  link.setAttribute("href", `../${game}/index.html${link.hidden ? "" : replay}`);
  showChart(
    card,
    runs.slice(-CHART_LENGTH).map(({ rank }) => rank),
  );
}

/** @param {string} game @param {HTMLElement} section */
function showMedals(game, section) {
  const earned = earnedMedals(game);
  const medals = all("[data-medal]", section);
  for (const medal of medals) {
    const time = earned.get(medal.dataset.medal ?? "");
    medal.classList.toggle("won", time !== undefined);
    all("small", medal)[0].textContent =
      time === undefined ? tr("Not won yet") : tr("Won on {date}", { date: dateOf(time) });
  }
  for (const count of all(".medal-count", section))
    count.textContent = tr("{won} of {total}", { won: all(".won", section).length, total: medals.length });
}

export function showHistory() {
  for (const section of all("[data-game]", byId("history"))) {
    const game = section.dataset.game ?? "";
    for (const card of all("[data-mode]", section)) showMode(game, card);
    showMedals(game, section);
  }
}

export function bindHistory() {
  on(window, "storage pageshow", showHistory);
  showHistory();
}
