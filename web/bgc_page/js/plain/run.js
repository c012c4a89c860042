/** One run of a plain game, in an interpreter of its own: its frames, its clock and its end. */

import { tr } from "../language/translate.js";
import { canvas, crash, fail, stream } from "../loader/boot.js";
import { send } from "../loader/frames.js";
import { showWaiting } from "../loader/stall-sign.js";
import { all, byId, on, page } from "../shared/dom.js";
import { data } from "../shared/events.js";
import { sdlAudio } from "./audio.js";
import { holdUntilAbleToSave } from "./hold.js";
import { KEYBOARD } from "./input/keys.js";
import { ask } from "./question.js";
import { connectServices } from "./services.js";
import { hasJspi, suspendableStacks } from "./stacks.js";

/** Wider than this, a game is not pixel art, and its text looks better smoothed. */
const WIDEST_PIXEL_ART = 400;
const { title } = document;

/** @typedef {Awaited<ReturnType<typeof import("../modules/opengl.js").loadOpenGl>>} MakeOpenGl */

let shape = "";

/** SDL maps the pointer to the whole element, so that must have the picture's shape. It also sets the title. */
function followWindow() {
  if (document.title !== title) document.title = title;
  const { width, height } = canvas;
  if (shape === `${width}/${height}`) return;
  shape = `${width}/${height}`;
  byId("cabinet").style.setProperty("--ratio", `${width / height}`);
  for (const picture of all("#stage canvas")) picture.classList.toggle("smooth", width > WIDEST_PIXEL_ART);
}

/**
 * @param {any} python
 * @param {import("./services.js").Devices} devices
 * @param {() => boolean} isWanted whether the page would have the game go on just now
 * @param {(state: "playing" | "over", lastWords?: string) => void} onState
 * @param {MakeOpenGl} [makeOpenGl]
 */
export function startRun(python, devices, isWanted, onState, makeOpenGl) {
  const discarded = new AbortController();
  const audio = sdlAudio(python, discarded.signal);
  const stacks = suspendableStacks(python);
  const { start } = python.pyimport("bgc_pygbag.browser");
  const advance = start(KEYBOARD, audio.release, JSON.stringify(data.launch), stacks, ask, endFrame, {
    ...devices,
    opengl: makeOpenGl?.(python, discarded.signal),
  });
  connectServices(python, devices, discarded.signal);
  /** How many late files the game is waiting for, in the middle of a frame. */
  let downloads = 0;
  /** Whether it is waiting, between two frames, for what it may need to save. */
  let isHeld = false;
  let state = "loading";
  let elapsed = 0;
  /** How long the game had waited for files by its last frame. */
  let waitedBefore = 0;
  /** When the last frame was, unless the game has stood still since. @type {number | undefined} */
  let last = performance.now();
  /** The date at which the game last ran. */
  let ranAt = Date.now();
  const isRunning = () => state !== "over" && !downloads && !isHeld && isWanted();

  function runFrame() {
    // The interpreter takes this off the date, so that no clock of the game's counts the pause.
    if (last === undefined) python._module.pausedMs = (python._module.pausedMs ?? 0) + Date.now() - ranAt;
    ranAt = Date.now();
    stacks.runFrame(advance, elapsed / 1000);
  }

  /** Takes the outcome of a frame. A blocking game gets here just after the frame's callback, and still before the page is drawn.
   * @param {string} outcome @param {string} [lastWords] */
  function endFrame(outcome, lastWords) {
    ranAt = Date.now();
    followWindow();
    if (outcome === state || page.state === "error") return;
    if (outcome.includes("WebGL 2 is not available")) {
      return fail(tr("This game needs WebGL 2, which this browser lacks or has turned off."), outcome);
    }
    if (outcome !== "playing" && outcome !== "over") return crash(outcome);
    state = outcome;
    if (outcome === "over") followWaits();
    onState(outcome, lastWords);
  }

  function standStill() {
    last = undefined;
    audio.follow(isRunning());
  }

  on(document, "visibilitychange bgc:error", standStill, discarded.signal);
  /** @param {((isWaiting: boolean) => void) | undefined} onWait */
  function tellOfWaits(onWait) {
    for (const source of [python.lateFiles, stream]) if (source) source.onWait = onWait;
  }

  function followWaits() {
    showWaiting(state !== "over" && (downloads > 0 || isHeld));
    standStill();
    send("downloads");
  }

  if (hasJspi) {
    tellOfWaits((isWaiting) => {
      downloads += isWaiting ? 1 : -1;
      followWaits();
    });
  }
  if (data.maySave) {
    holdUntilAbleToSave(python, discarded.signal, (isWaiting) => {
      isHeld = isWaiting;
      followWaits();
    });
  }

  const run = {
    isOver: () => state === "over" || page.state === "error",

    /** Plays a frame if the game is running, and says whether it wants another. @param {number} now */
    play(now) {
      if (isRunning()) {
        const waited = (python._module.waitedMs ?? 0) - waitedBefore;
        waitedBefore += waited;
        elapsed += Math.max(0, now - (last ?? now) - waited);
        runFrame();
        last = Math.max(now, last ?? now);
      }
      if (!isRunning()) last = undefined;
      audio.follow(isRunning());
      return isRunning();
    },

    /** Gives the game its QUIT. One that is waiting for a file takes it when that wait ends.
     * @param {number} seconds how long it may go round its loop after that */
    quit(seconds) {
      // A closing page would not be there to resume the game.
      tellOfWaits(undefined);
      try {
        stacks.requestQuit(seconds);
        if (!downloads) runFrame();
      } catch (error) {
        crash(error);
      }
    },

    /** Says whether the game may need a file, as it quits, that is not in the page's memory. */
    mayNeedDownload: () => !python.lateFiles.isComplete || stream?.hasAllData() === false,

    /** Says whether the game cannot quit before a download ends. */
    isStuck: () => downloads > 0 && !stream?.canSkipWait(),

    /** Runs the exit handlers of a game whose stack will never be resumed. */
    cutOff: () => downloads || stacks.cutOff(),

    /** Lets go of the page, which another run is about to use. */
    discard() {
      stacks.close();
      discarded.abort();
    },
  };
  return run;
}
