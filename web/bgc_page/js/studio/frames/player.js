/** Run and Stop. Each run has a new frame, whose Python has been started while the last one played. */

import { tr } from "../../language/translate.js";
import { byId } from "../../shared/dom.js";
import { data } from "../data.js";
import { clearOutput, print, showFailure, showFindings } from "../output.js";
import { readSaved, writeSaved } from "../projects/store.js";
import { build, isBuilding, prepareBuilder, resetBuilder } from "./builder.js";
import { Sandbox } from "./sandbox.js";

/** How long a game has to save when it is stopped. */
const STOP_MS = 1000;
/** Starting Python takes the processor for a moment, which the game needs more as it begins. */
const SPARE_DELAY_MS = 150;

/** @type {Sandbox | undefined} */
let spare;
/** @type {Sandbox | undefined} */
let playing;
/** Counts the presses of Run and Stop, as each overrules those before it. */
let presses = 0;
/** Resolves when the last game has gone, and its saves are stored. @type {Promise<unknown>} */
let stopped = Promise.resolve();

/** @param {string} text */
function showProgress(text) {
  byId("progress").textContent = text;
}

export function prepareToRun() {
  prepareBuilder();
  if (!spare || spare.isRemoved) spare = new Sandbox("game");
  return spare;
}

/** @param {Sandbox} game */
async function end(game) {
  const late = new Promise((done) => setTimeout(done, STOP_MS, true));
  const isStuck = await Promise.race([game.call("stop").catch(() => {}), late]);
  game.remove();
  if (!isStuck) return;
  // The frames may share a process, which a browser ends only when all of them have gone.
  spare?.remove();
  prepareBuilder().remove();
}

export function stop() {
  presses++;
  if (isBuilding()) resetBuilder();
  if (playing) stopped = end(playing);
  playing = undefined;
  showProgress("");
  return stopped;
}

/** Gives what a game's frame may ask of the page. @param {import("../projects/project.js").Project} project
 * @param {Sandbox} game @param {string} folder */
function servicesFor(project, game, folder) {
  return {
    ready() {
      if (game !== playing) return;
      performance.mark("bgc:studio-frame");
      showProgress(tr("Playing"));
      setTimeout(prepareToRun, SPARE_DELAY_MS);
    },
    /** @param {unknown} printed @param {[string, string, unknown][]} changes */
    async report(printed, changes) {
      if (printed) print(`${printed}`);
      if (!changes.length) return;
      await writeSaved(project.info.id, changes, data.limits.bytes).catch(() => {
        print(`${tr("What the game has saved could not be kept. This browser's storage may be full.")}\n`, "error");
      });
    },
    /** @param {unknown} details */
    failed(details) {
      if (game !== playing) return;
      showFailure(`${details}`, folder);
      stop();
      prepareToRun();
    },
    restart: () => void (game === playing && run(project)),
  };
}

/** @param {import("../projects/project.js").Project} project */
export async function run(project) {
  stop();
  const press = presses;
  showProgress(tr("Starting ..."));
  try {
    await stopped;
    if (press !== presses) return;
    clearOutput();
    prepareToRun();
    const [built, saved] = await Promise.all([build(project), readSaved(project.info.id)]);
    if (press !== presses) return;
    if (!showFindings(built)) return showProgress("");
    const game = prepareToRun();
    [playing, spare] = [game, undefined];
    Object.assign(game.handlers, servicesFor(project, game, built.folder));
    game.element.inert = false;
    await game.call("play", built, saved);
    game.element.focus();
  } catch (/** @type {any} */ error) {
    if (press !== presses) return;
    print(`${error.message}\n`, "error");
    stop();
  }
}
