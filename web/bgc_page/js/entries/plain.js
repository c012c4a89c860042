/** The page of a plain game: one that runs its own loop, and draws everything itself. */

import { bindMenus } from "../engine/menus.js";
import { tr } from "../language/translate.js";
import { announceReady, boot, canvas, fail, importModule, onMissing, stream } from "../loader/boot.js";
import { send, startFrames } from "../loader/frames.js";
import { watchForStalls } from "../loader/stall-sign.js";
import { releaseKeys } from "../plain/input/keys.js";
import { bindQuestion } from "../plain/question.js";
import { startRun } from "../plain/run.js";
import { bindSaves, claimSaves, closeSaves, loadSaves } from "../plain/saving.js";
import { bindServices } from "../plain/services.js";
import { hasJspi } from "../plain/stacks.js";
import { byId, on, page } from "../shared/dom.js";
import { bindCommands, data, emit, reloadPage } from "../shared/events.js";
import { focusDefault } from "../shared/focus.js";
import { bindSettings } from "../shared/settings.js";
import { studio } from "../shared/studio.js";
import { bindToolbar } from "../shared/toolbar.js";

const LAYOUTS = { loading: "title", playing: "play", paused: "panel", over: "result" };
const WITHOUT_JSPI = tr(
  "This browser cannot play this game, as it lacks WebAssembly JSPI. Chrome and Edge have it from version 137, Firefox from 153, and Safari and iPhones from 27.",
);
/** How long a game may go round its loop after its QUIT. A browser soon ends a page that is slow to close. */
const QUIT_SECONDS = { closing: 0.3, asked: 3 };

/** A browser does not free all of a discarded interpreter, so after this many a new page is worth the cost. */
const MAX_RESTARTS_IN_PAGE = 12;

let restartsInPage = 0;
let away = false;
/** @type {ReturnType<typeof startRun> | undefined} */
let run;
/** @type {(stored: Promise<void>) => void} */
let onEnded;
const untilEnded = () =>
  /** @type {Promise<void>} */ (
    new Promise((resolve) => {
      onEnded = resolve;
    })
  );
/** Resolves when the game is over and its saves are stored. */
let ended = untilEnded();
let isQuitting = false;

const isUnderway = () => Boolean(run && !run.isOver());
const isWanted = () =>
  !isQuitting && (page.state === "loading" || (page.state === "playing" && !away && !document.hidden));

/** Gives the game its QUIT, and resolves when all that it has saved is stored. */
function quit(seconds = QUIT_SECONDS.asked) {
  if (isQuitting) return ended;
  isQuitting = true;
  if (!run) onEnded(closeSaves());
  else if (isUnderway()) run.quit(seconds);
  return ended;
}

/** A browser resumes no stack in a frame that its host's script has just removed. */
function cutOff() {
  if (!isUnderway()) return;
  run?.cutOff();
  closeSaves();
}

/** A large save needs longer than a closing page has, so a link is followed only once the game has quit.
 * @param {MouseEvent & {target: HTMLElement}} event */
async function followLink(event) {
  const link = event.target.closest("a");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || link?.target;
  if (!link?.closest("main") || link.download || opensElsewhere || !isUnderway()) return;
  event.preventDefault();
  await quit();
  location.assign(link.href);
}

/** @param {keyof LAYOUTS} state */
function show(state) {
  page.state = state;
  page.layout = LAYOUTS[state];
  releaseKeys();
  focusDefault();
}

/** Starts the game in a new interpreter, as only that is sure to hold nothing of the last run. */
async function restart() {
  await quit();
  // A new page also forgets whatever the game has done to this one, but a browser would take it out of fullscreen.
  const staysInPage = document.fullscreenElement && !studio && restartsInPage++ < MAX_RESTARTS_IN_PAGE;
  if (!staysInPage || page.state === "error") return reloadPage();
  if (!run) return;
  run.discard();
  [run, ended, isQuitting] = [undefined, untilEnded(), false];
  byId("question").hidden = true;
  show("loading");
  claimSaves();
  boot(begin, prepare);
}

/** @param {string} kind @param {any} value */
function obey(kind, value) {
  const command = kind === "action" ? value[0] : kind;
  if (command === "away") away = value;
  else if (command === "restart" && run) restart();
  else if (command === "quit") quit();
  else if (page.state === "playing" && (command === "pause" || command === "toggle")) {
    show("paused");
    emit({ type: "pause" });
  } else if (page.state === "paused" && (command === "resume" || command === "toggle")) {
    show("playing");
    emit({ type: "resume" });
  }
}

/** @param {"playing" | "over"} state @param {string} [lastWords] what the game printed as it ended */
function followGame(state, lastWords = "") {
  if (state === "over") onEnded(closeSaves());
  byId("last-words").textContent = lastWords;
  const isFirst = page.state === "loading";
  show(state);
  if (!isFirst) return;
  announceReady();
  emit({ type: "start" });
}

/** @type {import("../loader/frames.js").RunFrame} */
function frame(now, signals) {
  for (const [, kind, value] of signals) obey(kind, value);
  return run?.play(now) ? 0 : null;
}

/** The game cannot draw any more, but it can still save. */
async function onLost() {
  await quit();
  fail(tr("The browser has taken the graphics away from this game. What it has saved is safe. Retry to go on."));
}

/** @type {import("../plain/run.js").MakeOpenGl | undefined} */
let makeOpenGl;
const openGlLoaded =
  data.opengl &&
  importModule(data.opengl.module)
    .then(async ({ loadOpenGl }) => {
      makeOpenGl = await loadOpenGl({ ...data.opengl, canvas, onLost, onMissing });
    })
    .catch((error) => new Promise(() => onMissing(error)));

async function prepare() {
  await openGlLoaded;
  await loadSaves();
}

/** @param {any} python */
function begin(python) {
  run = startRun(python, devices, isWanted, followGame, makeOpenGl);
  frame(performance.now(), []);
  startFrames(frame);
}

/** @param {boolean} [isClosing] */
function giveUpSaves(isClosing) {
  if (isClosing) stream?.hurryToClose();
  return quit(isClosing ? QUIT_SECONDS.closing : QUIT_SECONDS.asked);
}

/** Gives the run that is underway, if it may save as it quits. */
const savingRun = () => (data.maySave && isUnderway() ? run : undefined);

bindSaves(giveUpSaves, cutOff, () => Boolean(savingRun()?.mayNeedDownload() && !run?.isStuck()));
// Nothing can save a game that is half-way through a download, so the browser asks the player to stay.
on(window, "beforeunload", (event) => savingRun()?.isStuck() && event.preventDefault());
on(document, "bgc:error", () => onEnded(closeSaves()));
if (studio) studio.quit = () => quit(QUIT_SECONDS.closing);
on(document, "click", followLink);
// The game has had its QUIT, so a page that comes back from the back-forward cache starts it again.
on(window, "pageshow", ({ persisted }) => persisted && location.reload());
watchForStalls();
if (data.needsJspi && !hasJspi && globalThis.WebAssembly) fail(WITHOUT_JSPI);
else boot(begin, prepare);
bindSettings();
bindMenus();
const devices = bindServices();
bindQuestion();
bindToolbar(send);
bindCommands(send);
