/** Gives a plain game all that the page does for it besides running its frames. */

import { gameClipboard } from "./clipboard.js";
import { bindGamepads } from "./input/gamepads.js";
import { bindKeys } from "./input/keys.js";
import { bindPad } from "./input/pad.js";
import { gamePointer } from "./input/pointer.js";
import { bindTextInput } from "./input/text-input.js";
import { addPygbagNames } from "./pygbag-names.js";
import { request } from "./requests.js";
import { restoreSaves } from "./saving.js";
import { reportScore } from "./score.js";

/** Sets up what needs no Python. It lasts from one run of the game to the next. */
export function bindServices() {
  bindKeys();
  bindPad();
  Object.assign(window, { bgcReportScore: reportScore, bgcRequest: request });
  return { pointer: gamePointer(), field: bindTextInput(), gamepads: bindGamepads(), clipboard: gameClipboard() };
}

/** @typedef {ReturnType<typeof bindServices>} Devices */

/** Call this just before the game's first frame.
 * @param {any} python @param {Devices} devices @param {AbortSignal} signal says when the run is discarded */
export function connectServices(python, devices, signal) {
  restoreSaves(python);
  addPygbagNames(python, signal);
  python.pyimport("bgc_pygbag.desktop.clipboard").install(devices.clipboard);
  devices.gamepads.introduce();
  signal.onabort = () => {
    devices.pointer.look(false);
    devices.field.stop();
    devices.gamepads.isOpen = false;
  };
}
