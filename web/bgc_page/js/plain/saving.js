/** Joins a plain game's page to its saves: it waits for its turn, restores them, and tells the player of trouble. */

import { tr } from "../language/translate.js";
import { closeDatabase, openDatabase } from "../saves/connection.js";
import { startCourier } from "../saves/courier.js";
import { readSaves } from "../saves/database.js";
import { Disk } from "../saves/disk.js";
import { FILE, IMPORTED, ITEM, RECORD_PREFIX, shortName } from "../saves/entries.js";
import { replaceLocalStorage } from "../saves/local-storage.js";
import { recoverScores } from "../saves/scores.js";
import { TabLock } from "../saves/tab-lock.js";
import { deleteSaves, withTurn } from "../saves/turn.js";
import { readVersion1 } from "../saves/version1.js";
import { SaveWriter } from "../saves/writer.js";
import { byId, on, onLeaving, page } from "../shared/dom.js";
import { data } from "../shared/events.js";
import { hideNotice, showNotice } from "../shared/notice.js";
import { studio } from "../shared/studio.js";

/** On a reload, the page before this one may still have the game for a moment. */
const BUSY_DELAY_MS = 400;
const MAX_NAMES_SHOWN = 8;

/** @type {import("../saves/entries.js").Game} */
const game = data;
const lock = new TabLock(game.storageId);
let writer = new SaveWriter(game.storageId);
/** What was read at the start, until the game has been given it. @type {import("../saves/entries.js").Entries} */
let entries = new Map();
/** @type {Promise<void> | undefined} */
let acquiring;
let isWaiting = false;
let hasStarted = false;
let isClosed = false;

/** @param {boolean} isElsewhere */
function showElsewhere(isElsewhere) {
  document.documentElement.toggleAttribute("data-elsewhere", isElsewhere);
  if (isElsewhere && document.hasFocus()) byId("play-here").focus({ preventScroll: true });
}

async function acquire() {
  isWaiting = true;
  await lock.acquire();
  isWaiting = false;
}

async function playHere() {
  byId("play-here").classList.add("waiting");
  byId("play-here").dataset.waiting = tr("waiting for the other tab ...");
  if (isWaiting) return lock.takeOver();
  // This page has played and been stopped, so only a new interpreter can play again.
  await withTurn(game, () => {}).catch(() => {});
  location.reload();
}

/** A save that the game cannot read would stop it at every visit, so the error screen offers a way out. */
async function offerFreshStart() {
  const saved = [...(await readSaves(game)).entries];
  const names = saved.filter(([name, { kind }]) => [FILE, ITEM].includes(kind) && !name.startsWith(RECORD_PREFIX));
  const shown = names.slice(0, MAX_NAMES_SHOWN).map(([name]) => shortName(name));
  byId("saved-names").textContent =
    names.length > shown.length ? tr("{names} and others", { names: shown.join(", ") }) : shown.join(", ");
  byId("fresh-start").hidden = !names.length;
}

/** Stores what the game has left, and lets another page have it. It resolves when the database has answered. */
export async function closeSaves() {
  isClosed = true;
  await writer.stop();
  lock.release();
}

/** Asks for the game's saves, for the page's first run of it or for another. */
export function claimSaves() {
  [isClosed, hasStarted] = [false, false];
  if (!studio) acquiring = acquire().then(() => showElsewhere(false));
}

/**
 * @param {(isClosing?: boolean) => Promise<void>} quit ends the game, and then calls `closeSaves`
 * @param {() => void} cutOff ends a game that has not been able to take its QUIT
 * @param {() => boolean} mayNeedDownload whether the game may, as it quits
 */
export function bindSaves(quit, cutOff, mayNeedDownload) {
  lock.onBusy = () => setTimeout(() => isWaiting && showElsewhere(true), BUSY_DELAY_MS);
  lock.onWanted = async () => {
    await quit();
    showElsewhere(true);
  };
  claimSaves();
  openDatabase().catch(() => {});
  on(byId("play-here"), "click", playHere);
  on(byId("delete-files"), "click", () => deleteSaves(game, { keepScores: true }).then(() => location.reload()));
  // A phone may end a hidden page without another word.
  on(document, "visibilitychange", () => document.hidden && writer.flush());
  on(document, "bgc:error", async () => {
    await closeSaves();
    showElsewhere(false);
    // Only a fault of the game's own can come from a save. A download that has failed cannot.
    if (byId("exception")?.textContent !== "") offerFreshStart().catch(() => {});
  });
  // A blocking game runs only once the listener that wakes it has returned, so the database closes in another.
  onLeaving(() => {
    if (!hasStarted) return;
    writer.hurry();
    quit(true);
  }, mayNeedDownload);
  on(window, "pagehide", () => {
    cutOff();
    isClosed = true;
    lock.release();
    closeDatabase();
  });
}

/** Never resolves if another page has taken the game while this one was loading, as this one must not start it. */
const haltIfClosed = () => isClosed && new Promise(() => {});

/** Waits until this page has the game, and reads its saves. It never fails. */
export async function loadSaves() {
  if (studio) {
    [writer, entries] = studio.saves;
    return;
  }
  await acquiring;
  await haltIfClosed();
  try {
    const { turn, lost, entries: found } = await readSaves(game, { takeTurn: true });
    [writer, entries] = [new SaveWriter(game.storageId, turn), found];
    if (lost)
      showNotice(
        tr("Your last change to {file} was lost, as the page closed before it was stored.", { file: shortName(lost) }),
      );
  } catch {
    entries = readVersion1(game.storageId, game.folder);
    page.storageUnavailable = "";
    showNotice(tr("This browser is not saving data, so your progress will not be kept."), true);
  }
  await haltIfClosed();
  recoverScores(game, entries);
  let trouble = "";
  writer.onRetired = lock.onWanted;
  writer.onTrouble = (name) => {
    if (!name) return hideNotice(trouble);
    trouble = tr("{file} could not be saved. This browser's storage may be full.", { file: shortName(name) });
    showNotice(trouble);
  };
}

/** Gives the game its files and its `localStorage`. Call this just before its first frame. @param {any} python */
export function restoreSaves(python) {
  hasStarted = true;
  new Disk(python, game.folder.path, entries, writer);
  replaceLocalStorage(entries, writer);
  if (entries.has(IMPORTED)) python.pyimport("bgc_pygbag.files.pickles").install();
  startCourier(data.courier);
  entries = new Map();
}

/** Keeps a number for which LocalStorage has no room among the game's saves.
 * @param {string} name @param {number} number */
export const keepScore = (name, number) => writer.set(RECORD_PREFIX + name, { kind: ITEM, text: `${number}` });
