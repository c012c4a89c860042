/** `window.bgcReportScore`, by which a plain game gets a record and a `gameover` event. */

import { data, emit } from "../shared/events.js";
import { wholeNumber } from "../shared/records.js";
import { read, write } from "../shared/storage.js";
import { keepScore } from "./saving.js";

/** @param {string} name */
const keyOf = (name) => `bgc_${data.storageId}_${name}`;

/** @param {string} name @param {number} number */
function store(name, number) {
  if (!write(keyOf(name), `${number}`)) keepScore(name, number);
}

/** Ends a run with this score, and gives the high score. @param {unknown} reported */
export function reportScore(reported) {
  const score = typeof reported === "number" ? wholeNumber(`${Math.floor(Math.max(0, reported))}`) : undefined;
  if (score === undefined) throw new TypeError(`bgcReportScore takes a number of up to 15 digits, not ${reported}.`);
  const before = wholeNumber(read(keyOf("highscore"))) ?? 0;
  const highScore = Math.max(before, score);
  store("highscore", highScore);
  store("plays", (wholeNumber(read(keyOf("plays"))) ?? 0) + 1);
  emit({ type: "gameover", score, highScore, newRecord: score > before });
  return highScore;
}
