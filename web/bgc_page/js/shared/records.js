/** Reading, exporting, merging and clearing the records of this site's games. docs/storage.md has the formats. */

import { readText } from "./dom.js";
import { isValid, settings } from "./settings.js";
import { FORMAT, isNewer, isRecord, load, parse, read, write } from "./storage.js";

export const LARGEST_FILE = 5_000_000;
const KIND = "bgc-records";
const SETTINGS = "bgc_settings";
const ENGINE_NAMES = /^(highscore(_.+)?|plays|preferences|best|daily|reached|saved|earned-medals|recent-scores_.+)$/;
export const HISTORY_LENGTH = 50;
const MOST_MEDALS = 200;

/** @typedef {{id: string, rank: number[], replay?: unknown}} Row */

/** Version 1 wrote a game's float score with its fraction, which is dropped. @param {unknown} text */
export const wholeNumber = (text) =>
  typeof text === "string" && /^\d{1,15}(\.\d*)?$/.test(text) ? Math.floor(Number(text)) : undefined;

/** @param {Record<string, any>} table @returns {Row[]} the rows that are not damaged */
export function rowsOf({ rows }) {
  const isValidRow = (/** @type {any} */ row) =>
    typeof row?.id === "string" && Array.isArray(row.rank) && row.rank.length && row.rank.every(Number.isSafeInteger);
  return Array.isArray(rows) ? rows.filter(isValidRow) : [];
}

/** @param {string} key */
const isSavedRuns = (key) => /^bgc_[^_]+_saved$/.test(key);

/** @param {Row} row @param {Row} other */
function outranks(row, other) {
  const at = row.rank.findIndex((number, index) => number !== other.rank[index]);
  return at >= 0 && !(row.rank[at] < other.rank[at]);
}

/** Other sites on this origin use bgc_* keys too. Ours name one of our games, and one of its records or tables.
 * @param {string} key @param {unknown} value @param {string[]} games */
function isOurs(key, value, games) {
  const [, game, name] = /^bgc_([^_]+)_(.+)$/.exec(key) ?? [];
  return games.includes(game) && (ENGINE_NAMES.test(name) || "rows" in parse(`${value}`));
}

/** @param {string[]} games */
function ownKeys(games) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith("bgc_") && isOurs(key, read(key), games));
  } catch {
    return [];
  }
}

/** @param {string[]} games */
export function exportRecords(games) {
  const values = Object.fromEntries([...ownKeys(games).sort(), SETTINGS].map((key) => [key, read(key)]));
  return JSON.stringify({ kind: KIND, v: FORMAT, values }, null, 1);
}

/** Of two rows with one id, the greater stays. @param {Row[]} ours @param {Row[]} theirs */
function betterRows(ours, theirs) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const row of [...ours, ...theirs]) {
    const known = rows.get(row.id);
    if (!known || outranks(row, known)) rows.set(row.id, row);
  }
  return [...rows.values()];
}

/** No saved run takes another's place. The device's own stay at the end, where Continue looks first.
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

/** @param {string} game @returns {Map<string, number>} when each medal was won, in seconds since 1970 */
export const earnedMedals = (game) =>
  new Map(rowsOf(load(`bgc_${game}_earned-medals`)).map(({ id, rank }) => [id, -rank[0]]));

/** The history keeps its newest runs, in order, and the medals keep this device's own first.
 * @param {string} key @param {Row[]} ours @param {Row[]} theirs */
function mergedRows(key, ours, theirs) {
  const rows = (isSavedRuns(key) ? allSavedRuns : betterRows)(ours, theirs);
  if (/^bgc_[^_]+_recent-scores_/.test(key)) {
    return rows.sort((row, other) => row.rank[0] - other.rank[0]).slice(-HISTORY_LENGTH);
  }
  return /^bgc_[^_]+_earned-medals$/.test(key) ? rows.slice(0, Math.max(ours.length, MOST_MEDALS)) : rows;
}

/** What `key` should hold once `incoming` is merged in: null if that adds nothing, undefined if it is of no use.
 * @param {string} key @param {unknown} incoming */
function merged(key, incoming) {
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

/** The valid sound settings of a file that differ from this device's. @param {unknown} text */
function otherSettings(text) {
  const theirs = parse(`${text}`);
  const differs = (/** @type {string} */ name) => isValid(name, theirs[name]) && theirs[name] !== settings[name];
  const names = theirs.v === FORMAT ? Object.keys(settings).filter(differs) : [];
  return Object.fromEntries(names.map((name) => [name, theirs[name]]));
}

/** Merge an exported file into this device's records. Its sound settings and keys are only handed back, to be offered.
 * @param {File} file @param {string[]} games
 * @returns {Promise<{outcome: string, offered?: Record<string, unknown>, keys?: unknown}>} */
export async function importRecords(file, games) {
  const refusal = (/** @type {string} */ cause) => ({ outcome: `Not imported: ${file.name} ${cause}` });
  if (file.size > LARGEST_FILE) return refusal(`is over the limit of ${LARGEST_FILE / 1e6} MB.`);
  const { kind, v, values } = parse(await readText(file));
  if (kind === KIND && v > FORMAT) return refusal("is from a newer version of this site.");
  if (kind !== KIND || typeof values !== "object" || !values) {
    return refusal("is not a records file, or is cut short. Choose one made by Export.");
  }
  const savedBefore = countSavedRuns(games);
  const { [SETTINGS]: theirSettings, ...records } = values;
  let changed = 0;
  let skipped = 0;
  // The engine lets an unfinished run lower the record that it set, as far as the score that it displaced. That list
  // of scores knows nothing of the other device's, so an import makes every record final.
  const isOpenRecords = (/** @type {string} */ key) => /^bgc_[^_]+_open-records$/.test(key);
  for (const key of ownKeys(games).filter(isOpenRecords)) localStorage.removeItem(key);
  for (const [key, incoming] of Object.entries(records).filter(([key]) => !isOpenRecords(key))) {
    const value = isOurs(key, incoming, games) ? merged(key, incoming) : undefined;
    if (value === undefined) skipped++;
    if (!value) continue;
    if (!write(key, value)) {
      return { outcome: `Import stopped after ${changed} changes: this browser's storage is blocked or full.` };
    }
    if (isRecord(key)) changed++;
  }
  const lines = [`Imported. Records added or improved: ${changed}.`];
  if (savedBefore && countSavedRuns(games) > savedBefore) {
    lines.push("This device's saved runs are kept, and the file's are beside them on the game's title screen.");
  }
  if (skipped) lines.push(`Skipped as damaged, newer or for other games: ${skipped}.`);
  return { outcome: lines.join(" "), offered: otherSettings(theirSettings), keys: parse(`${theirSettings}`).keys };
}

/** @param {string[]} games */
export const countSavedRuns = (games) =>
  ownKeys(games)
    .filter(isSavedRuns)
    .flatMap((key) => rowsOf(load(key))).length;

/** @param {string[]} games */
export function clearRecords(games) {
  for (const key of ownKeys(games)) localStorage.removeItem(key);
  return "Your records have been cleared.";
}
