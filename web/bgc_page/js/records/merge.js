/** Merges a record from a file with the one that this device has in LocalStorage. */

import { rowsOf, wholeNumber } from "../shared/records.js";
import { FORMAT, isNewer, load, parse, read } from "../shared/storage.js";

/** @typedef {import("../shared/records.js").Row} Row */

/** The engine keeps as many runs of each mode. */
const MAX_HISTORY = 1000;
const MAX_MEDALS = 200;

/** @param {string} key */
export const isSavedRuns = (key) => /^bgc_[^_]+_saved$/.test(key);

/** @param {Row} row @param {Row} other */
function outranks(row, other) {
  const at = row.rank.findIndex((number, index) => number !== other.rank[index]);
  return at >= 0 && !(row.rank[at] < other.rank[at]);
}

/** Joins two tables. Of two rows with one id, the greater stays. @param {Row[]} ours @param {Row[]} theirs */
function betterRows(ours, theirs) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const row of [...ours, ...theirs]) {
    const known = rows.get(row.id);
    if (!known || outranks(row, known)) rows.set(row.id, row);
  }
  return [...rows.values()];
}

/** Joins two lists of saved runs, and replaces none. The device's own stay at the end, where Continue looks first.
 * @param {Row[]} ours @param {Row[]} theirs */
function allSavedRuns(ours, theirs) {
  const rows = [...ours];
  for (const row of [...theirs].reverse()) {
    if (rows.some(({ replay }) => replay === row.replay)) continue;
    let id = row.id;
    while (rows.some((other) => other.id === id)) id += "+";
    rows.unshift({ ...row, id });
  }
  return rows;
}

/** The history keeps its newest runs, in order, and the medals keep this device's own first.
 * @param {string} key @param {Row[]} ours @param {Row[]} theirs */
function mergedRows(key, ours, theirs) {
  const rows = (isSavedRuns(key) ? allSavedRuns : betterRows)(ours, theirs);
  if (/^bgc_[^_]+_recent-scores_/.test(key)) {
    return rows.sort((row, other) => row.rank[0] - other.rank[0]).slice(-MAX_HISTORY);
  }
  return /^bgc_[^_]+_earned-medals$/.test(key) ? rows.slice(0, Math.max(ours.length, MAX_MEDALS)) : rows;
}

/** Gives what `key` should hold once `incoming` is merged in: null if that adds nothing, undefined if it is of no use.
 * @param {string} key @param {unknown} incoming */
export function merged(key, incoming) {
  if (isNewer(key) || typeof incoming !== "string") return;
  if (/^bgc_[^_]+_(plays|highscore(_.+)?)$/.test(key)) {
    const number = wholeNumber(incoming);
    if (number === undefined) return;
    return number > (wholeNumber(read(key)) ?? 0) ? `${number}` : null;
  }
  const [theirs, ours] = [parse(incoming), load(key)];
  if (theirs.v !== FORMAT) return;
  const result = { ...theirs, ...ours };
  if (!("rows" in result)) return JSON.stringify(result);
  result.rows = mergedRows(key, rowsOf(ours), rowsOf(theirs));
  return JSON.stringify(result.rows) === JSON.stringify(rowsOf(ours)) ? null : JSON.stringify(result);
}
