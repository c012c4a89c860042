/** The page of a plain game: one that runs its own loop, and draws everything itself. */

import { bindMenus } from "../engine/menus.js";
import { announceReady, boot, canvas, crash, fail } from "../loader/boot.js";
import { send, startFrames } from "../loader/frames.js";
import { sdlAudio } from "../plain/audio.js";
import { KEYBOARD, releaseKeys } from "../plain/input.js";
import { ask, bindQuestion, focusQuestion } from "../plain/question.js";
import { bindSaves, closeSaves, loadSaves } from "../plain/saving.js";
import { bindServices, connectServices } from "../plain/services.js";
import { hasJspi, suspendableStacks } from "../plain/stacks.js";
import { watchForStalls } from "../plain/stall-sign.js";
import { byId, on, page } from "../shared/dom.js";
import { bindCommands, data, emit, framed, query } from "../shared/events.js";
import { focusDefault } from "../shared/focus.js";
import { bindSettings, settings } from "../shared/settings.js";
import { bindToolbar } from "../shared/toolbar.js";

/** Wider than this, a game is not pixel art, and its text looks better smoothed. */
const WIDEST_PIXEL_ART = 400;
const LAYOUTS = { playing: "play", paused: "panel", over: "result" };
const WITHOUT_JSPI =
  "This browser cannot play this game, as it lacks WebAssembly JSPI. " +
  "Chrome and Edge have it from version 137, Firefox from 153, and Safari and iPhones from 27.";
/** How long a game may go round its loop after its QUIT. A browser soon ends a page that is slow to close. */
const QUIT_SECONDS = { closing: 0.3, asked: 3 };
const { title } = document;

let away = false;
let shape = "";
/** Runs the game's last frame, from when it has started until it is over. @type {((seconds: number) => void) | undefined} */
let runLastFrame;
/** @type {(stored: Promise<void>) => void} */
let onEnded;
/** Resolves when the game is over and its saves are stored. @type {Promise<void>} */
const ended = new Promise((resolve) => {
  onEnded = resolve;
});
let isQuitting = false;

/** Gives the game its QUIT, and resolves when all that it has saved is stored. */
function quit(seconds = QUIT_SECONDS.asked) {
  if (isQuitting) return ended;
  isQuitting = true;
  if (!runLastFrame || page.state === "error") onEnded(closeSaves());
  else runLastFrame(seconds);
  return ended;
}

/** A large save needs longer than a closing page has, so a link is followed only once the game has quit.
 * @param {MouseEvent & {target: HTMLElement}} event */
async function followLink(event) {
  const link = event.target.closest("a");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || link?.target;
  if (!link?.closest("main") || link.download || opensElsewhere || !runLastFrame) return;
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
  focusQuestion();
}

/** Loads the page again, as only a new interpreter is sure to hold nothing of the last run. */
async function restart() {
  await quit();
  if (!framed || settings.muted === (query.get("muted") === "1")) return location.reload();
  query.set("muted", settings.muted ? "1" : "0");
  location.replace(`${location.pathname}?${query}`);
}

/** @param {string} kind @param {any} value */
function obey(kind, value) {
  const command = kind === "action" ? value[0] : kind;
  if (command === "away") away = value;
  else if (command === "restart") restart();
  else if (command === "quit") quit();
  else if (page.state === "playing" && (command === "pause" || command === "toggle")) {
    show("paused");
    emit({ type: "pause" });
  } else if (page.state === "paused" && (command === "resume" || command === "toggle")) {
    show("playing");
    emit({ type: "resume" });
  }
}

/** SDL maps the pointer to the whole element, so that must have the picture's shape. It also sets the title. */
function followWindow() {
  if (document.title !== title) document.title = title;
  const { width, height } = canvas;
  if (shape === `${width}/${height}` || !width) return;
  shape = `${width}/${height}`;
  byId("cabinet").style.setProperty("--ratio", `${width / height}`);
  canvas.classList.toggle("smooth", width > WIDEST_PIXEL_ART);
}

/** @param {any} python */
function run(python) {
  const audio = sdlAudio(python._module);
  const stacks = suspendableStacks(python);
  const { start } = python.pyimport("bgc_pygbag.browser");
  const advance = start(KEYBOARD, audio.release, JSON.stringify(data.launch), stacks, ask, endFrame);
  connectServices(python);
  const isWatched = () => page.state === "playing" && !away && !document.hidden;
  const running = () => !isQuitting && (page.state === "loading" || isWatched());
  let elapsed = 0;
  /** When the last frame was, unless the game has stood still since. @type {number | undefined} */
  let last = performance.now();

  /** @param {number} now */
  function play(now) {
    elapsed += Math.max(0, now - (last ?? now));
    last = Math.max(now, last ?? now);
    stacks.runFrame(advance, elapsed / 1000);
  }

  runLastFrame = (seconds) => {
    try {
      stacks.runFrame(advance, elapsed / 1000, seconds);
    } catch (error) {
      crash(error);
    }
  };

  /** Takes the outcome of a frame. A blocking game gets here just after the frame's callback, and still before the page is drawn.
   * @param {string} outcome */
  function endFrame(outcome) {
    followWindow();
    if (outcome === "loading" || outcome === page.state || page.state === "error") return;
    if (outcome !== "playing" && outcome !== "over") return crash(outcome);
    if (outcome === "over") {
      runLastFrame = undefined;
      onEnded(closeSaves());
      audio.follow(false);
    }
    const first = page.state === "loading";
    show(outcome);
    if (!first) return;
    announceReady();
    emit({ type: "start" });
  }

  /** @type {import("../loader/frames.js").RunFrame} */
  const frame = (now, signals) => {
    for (const [, kind, value] of signals) obey(kind, value);
    if (running()) play(now);
    if (!running()) last = undefined;
    audio.follow(running());
    return running() ? 0 : null;
  };
  on(document, "visibilitychange bgc:error", () => {
    last = undefined;
    audio.follow(running());
  });
  frame(last, []);
  startFrames(frame);
}

bindSaves((isClosing) => quit(isClosing ? QUIT_SECONDS.closing : QUIT_SECONDS.asked));
on(document, "bgc:error", () => onEnded(closeSaves()));
on(document, "click", followLink);
// The game has had its QUIT, so a page that comes back from the back-forward cache starts it again.
on(window, "pageshow", ({ persisted }) => persisted && location.reload());
watchForStalls();
if (data.needsJspi && !hasJspi && globalThis.WebAssembly) fail(WITHOUT_JSPI);
else boot(run, loadSaves);
bindSettings();
bindMenus();
bindServices();
bindQuestion();
bindToolbar(send);
bindCommands(send);
// A large game is kept for offline play only once it has been fetched through the service worker.
try {
  if (page.state !== "error")
    on(navigator.serviceWorker, "controllerchange", () => fetch(data.runtime.bundle.url).catch(() => {}));
} catch {}
