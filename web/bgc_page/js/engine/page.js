/** The page of a game that is written on the engine. */

import { announceReady, boot, stream } from "../loader/boot.js";
import { runFrameNow, send, startFrames } from "../loader/frames.js";
import { DIRECTION_OF } from "../shared/directions.js";
import { all, on, onLeaving, page } from "../shared/dom.js";
import { bindCommands, data, query } from "../shared/events.js";
import { focusDefault, inPlay, workMenu } from "../shared/focus.js";
import { heldActions, watchGamepads } from "../shared/gamepad.js";
import { bindSettings } from "../shared/settings.js";
import { load, read, write } from "../shared/storage.js";
import { bindToolbar } from "../shared/toolbar.js";
import { bindAudio, unlockAudio } from "./audio.js";
import { bindKeyboard, heldByKeys } from "./keyboard.js";
import { bindMenus, showMenu } from "./menus.js";
import { bindPointer } from "./pointer.js";
import { present } from "./screen.js";
import { readSoundsWith } from "./sound-files.js";

/** The fields of the engine's `Display`: reduced motion, an upright screen, and a small one. */
const displayQueries = [
  "(prefers-reduced-motion: reduce)",
  "(max-aspect-ratio: 3/4)",
  "(max-width: 34rem), (max-height: 30rem)",
].map((query) => matchMedia(query));
const display = () => displayQueries.map(({ matches }) => matches);

function followFragment() {
  if (location.hash.startsWith("#replay")) send("replay", location.hash);
  if (location.hash !== "#daily") return;
  send("daily");
  if (page.state !== "loading") return;
  page.layout = "panel";
  showMenu(data.dailyMenu, false, true);
}

const isSteering = () => inPlay() && !data.targets;

/** @param {string} action @param {boolean} down */
function gamepadChanged(action, down) {
  unlockAudio();
  const direction = DIRECTION_OF[action];
  if (page.state === "menu") send("activity");
  if (action === "rewind") send(action, down);
  else if (direction && isSteering()) send(down ? "press" : "release", direction);
  else if (!down) return;
  else if (action === "back" && page.layout === "title") all("header a")[0]?.focus();
  else if (action === "back") inPlay() || send("back");
  else if (action === "pause" && (inPlay() || page.state === "paused")) send("toggle");
  else if (isSteering()) send("fire");
  else workMenu(action);
}

/** A menu lets go of everything, and a direction that has been held through it must steer again. */
function pressHeldDirections() {
  if (!isSteering()) return;
  for (const action of [...heldActions, ...heldByKeys()]) if (DIRECTION_OF[action]) send("press", DIRECTION_OF[action]);
}

/** @param {any} python */
function run(python) {
  const { id, size, transpose } = data;
  const url = location.href.split(/[?#]/)[0];
  const config = { id, size, transpose, url, seed: query.get("seed") ?? "", mode: query.get("mode") ?? "" };
  python.FS.chdir(data.workingFolder);
  readSoundsWith(async (path) => {
    await stream?.waitFor(path, true);
    return python.FS.readFile(path).buffer;
  });
  const step = python
    .pyimport("bgc_engine._hosts.browser")
    .start({ config: JSON.stringify(config), language: JSON.stringify(data.language), read, write });
  /** @type {import("../loader/frames.js").RunFrame} */
  const frame = (now, signals) => {
    // A wait for a large game's file is not the game's time.
    const waited = python._module.waitedMs ?? 0;
    for (const signal of signals) signal[0] -= waited;
    const changes = JSON.parse(step(now - waited, JSON.stringify(signals)));
    present(changes);
    return "sleep" in changes ? changes.sleep : 0;
  };
  /** @type {import("../loader/frames.js").Signal[]} */
  const first = [[0, "display", display()]];
  if (location.hash === "#daily") first.push([0, "daily", 0]);
  frame(performance.now(), first);
  announceReady();
  // A Start pressed during loading must not begin a round in a tab that nobody is looking at.
  if (!document.hidden) startFrames(frame);
  on(document, "visibilitychange", () => (document.hidden ? runFrameNow() : startFrames(frame)));
  const leave = (/** @type {boolean} */ mayStay) => {
    send("leave", mayStay);
    runFrameNow();
  };
  onLeaving(leave, () => Boolean(stream) || !python.lateFiles.isComplete);
  on(window, "storage pageshow", ({ key }) => (!key || key.startsWith(`bgc_${id}_`)) && send("stored"));
}

export function openGamePage() {
  boot(run);
  bindSettings();
  bindAudio();
  bindMenus();
  bindKeyboard();
  bindPointer();
  bindToolbar(send);
  bindCommands(send);
  watchGamepads(gamepadChanged);
  on(window, "layoutchange", pressHeldDirections);
  for (const media of displayQueries) on(media, "change", () => send("display", display()));
  on(window, "hashchange", followFragment);
  followFragment();
  on(document, "bgc:start", () => send("shown"));

  // The title screen was written at build time, with the default mode.
  const mode = (query.get("mode") || load(`bgc_${data.id}_preferences`).mode)?.toLowerCase?.();
  const radio = all("#menu [type=radio]")[data.modes.indexOf(mode)];
  if (radio) radio.checked = true;
  focusDefault();
}
