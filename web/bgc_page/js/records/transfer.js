/** Exports, imports and clears everything that this site's games have stored. */

import { fill } from "../language/fill.js";
import { tr } from "../language/translate.js";
import { readSaves } from "../saves/database.js";
import { deleteSaves } from "../saves/turn.js";
import { entriesOfTable, readVersion1, removeVersion1 } from "../saves/version1.js";
import { rowsOf, storageIdOf } from "../shared/records.js";
import { isValid, settings } from "../shared/settings.js";
import { FORMAT, isRecord, load, parse, read, remove, storedKeys, writeDurably } from "../shared/storage.js";
import { readRecordsFile, writeRecordsFile } from "./file.js";
import { isSavedRuns, merged } from "./merge.js";
import { isPortable, mergeSaves } from "./merge-saves.js";

/** `games` has the ids of all games.
 * @typedef {{games: string[], plainGames: import("../saves/entries.js").Game[]}} Site */
/** @typedef {import("./file.js").SavesByGame} SavesByGame */

const SETTINGS = "bgc_settings";
const RECORD_KEY = /^bgc_([^_]+)_(.+)$/;
const ENGINE_NAMES = /^(highscore(_.+)?|plays|preferences|best|daily|reached|saved|earned-medals|recent-scores_.+)$/;

/** @param {string} key */
const isOpenRecords = (key) => /^bgc_[^_]+_open-records$/.test(key);

/** @param {Site} site @param {string} id either of the game's two */
const plainGame = ({ plainGames }, id) =>
  plainGames.find(({ storageId }) => storageId === id) ?? plainGames.find((game) => game.id === id);

/** Says whether a key names one of our games, and one of its records or tables.
 * Other sites on this origin use bgc_* keys too.
 * @param {string} key @param {unknown} value @param {Site} site */
function isOurs(key, value, site) {
  const [, game, name] = RECORD_KEY.exec(key) ?? [];
  const isOurGame = site.games.includes(game) || Boolean(plainGame(site, game));
  return isOurGame && (ENGINE_NAMES.test(name) || "rows" in parse(`${value}`));
}

/** @param {Site} site */
const ownKeys = (site) => storedKeys().filter((key) => key.startsWith("bgc_") && isOurs(key, read(key), site));

/** @param {Site} site */
export const countSavedRuns = (site) =>
  ownKeys(site)
    .filter(isSavedRuns)
    .flatMap((key) => rowsOf(load(key))).length;

/** @param {Site} site @returns {Promise<{file: Blob, outcome: string}>} `outcome` names what the file lacks */
export async function exportRecords(site) {
  /** @type {SavesByGame} */
  const saves = new Map();
  let outcome = "";
  for (const game of site.plainGames) {
    const { entries } = await readSaves(game).catch(() => {
      outcome += ` ${tr("The saves of {game} could not be read, and may be missing from it.", { game: game.title })}`;
      return { entries: readVersion1(game.storageId, game.folder) };
    });
    saves.set(game.storageId, new Map([...entries].filter(([name]) => isPortable(name))));
  }
  const keys = ownKeys(site).filter((key) => !filesTableOf(key, site));
  const values = Object.fromEntries([...keys.sort(), SETTINGS].map((key) => [key, read(key)]));
  return { file: writeRecordsFile(values, saves), outcome };
}

/** Gives the plain game whose files version 0.2.0 kept under this key, if any. @param {string} key @param {Site} site */
function filesTableOf(key, site) {
  const [, id, name] = RECORD_KEY.exec(key) ?? [];
  return name === "files" ? plainGame(site, id) : undefined;
}

/** Gives the valid sound settings of a file that differ from this device's. @param {unknown} text */
function otherSettings(text) {
  const theirs = parse(`${text}`);
  const differs = (/** @type {string} */ name) => isValid(name, theirs[name]) && theirs[name] !== settings[name];
  const names = theirs.v === FORMAT ? Object.keys(settings).filter(differs) : [];
  return Object.fromEntries(names.map((name) => [name, theirs[name]]));
}

/** Merges values into LocalStorage, and counts the outcomes. @param {[string, unknown][]} values @param {Site} site */
function importValues(values, site) {
  const counts = { changed: 0, skipped: 0, refused: 0 };
  // The engine lets an unfinished run lower the record that it set, as far as the score that it displaced. That list
  // of scores knows nothing of the other device's, so an import makes every record final.
  for (const key of ownKeys(site).filter(isOpenRecords)) remove(key);
  for (const [name, incoming] of values.filter(([key]) => !isOpenRecords(key))) {
    const key = name.replace(RECORD_KEY, (_, id, record) => `bgc_${storageIdOf(site.plainGames, id)}_${record}`);
    const value = isOurs(key, incoming, site) ? merged(key, incoming) : undefined;
    if (value === undefined) counts.skipped++;
    else if (value === null) continue;
    // A value that lasted only for this visit would make the next try think that it had been imported.
    else if (!writeDurably(key, value)) counts.refused++;
    else if (isRecord(key)) counts.changed++;
  }
  return counts;
}

/** Merges an exported file into this device's records. Its sound settings and keys are only handed back, to be offered.
 * @param {File} file @param {Site} site @param {import("./merge-saves.js").Ask} ask
 * @returns {Promise<{outcome: string, offered?: Record<string, unknown>, keys?: unknown}>} */
export async function importRecords(file, site, ask) {
  const contents = await readRecordsFile(file).catch((/** @type {Error} */ error) => error);
  if (contents instanceof Error) return { outcome: fill(contents.message, { file: file.name }) };
  const { [SETTINGS]: theirSettings, ...records } = contents.values;
  const values = [];
  for (const [key, value] of Object.entries(records)) {
    const [game, table] = [filesTableOf(key, site), parse(`${value}`)];
    if (game && table.v === FORMAT) contents.saves.set(game.storageId, entriesOfTable(table, game.folder));
    else values.push(/** @type {[string, unknown]} */ ([key, value]));
  }

  const savedBefore = countSavedRuns(site);
  const counts = importValues(values, site);
  const notes = [];
  if (savedBefore && countSavedRuns(site) > savedBefore) {
    notes.push(tr("This device's saved runs are kept, and the file's are beside them on the game's title screen."));
  }
  for (const [id, entries] of contents.saves) {
    const game = plainGame(site, id);
    const result = game && (await mergeSaves(game, entries, ask).catch(() => undefined));
    if (!result) counts[game ? "refused" : "skipped"] += entries.size;
    counts.changed += result?.changed ?? 0;
    if (result?.keptOurs) notes.push(tr("{game} keeps this device's saves.", { game: game?.title }));
    if (result?.code)
      notes.push(
        tr("Files of {game} left out because they are program code: {count}.", {
          game: game?.title,
          count: result.code,
        }),
      );
  }
  const skipped = counts.skipped + contents.damaged;
  if (skipped) notes.push(tr("Skipped as damaged, newer or for other games: {count}.", { count: skipped }));
  const verdict = counts.refused
    ? tr("Not everything was imported: this browser's storage is blocked or full. Records left out: {count}.", {
        count: counts.refused,
      })
    : tr("Imported.");
  const outcome = [verdict, tr("Records added or improved: {count}.", { count: counts.changed }), ...notes].join(" ");
  return { outcome, offered: otherSettings(theirSettings), keys: parse(`${theirSettings}`).keys };
}

/** Deletes every record and save of this site's games, and says how that went. @param {Site} site */
export async function clearRecords(site) {
  /** @type {string[]} */
  const failures = [];
  // A game that is open in another tab quits first, and may report a score as it does.
  for (const game of site.plainGames) {
    await deleteSaves(game).catch(() =>
      failures.push(tr("The saves of {game} could not be reached.", { game: game.title })),
    );
    for (const id of [game.id, game.storageId]) removeVersion1(id);
  }
  for (const key of ownKeys(site)) remove(key);
  return [tr("Your records have been cleared."), ...failures].join(" ");
}
