/** Gives a plain game all that the page does for it besides running its frames. */

import { gameClipboard } from "./clipboard.js";
import { bindInput } from "./input.js";
import { bindPad } from "./pad.js";
import { gamePointer } from "./pointer.js";
import { addPygbagNames } from "./pygbag-names.js";
import { request } from "./requests.js";
import { restoreSaves } from "./saving.js";
import { reportScore } from "./score.js";
import { bindTextInput } from "./text-input.js";

/** Sets up what needs no Python. */
export function bindServices() {
  bindInput();
  bindPad();
  Object.assign(window, { bgcReportScore: reportScore, bgcRequest: request });
}

/** Call this just before the game's first frame. @param {any} python */
export function connectServices(python) {
  restoreSaves(python);
  addPygbagNames(python);
  python.pyimport("bgc_pygbag.desktop.clipboard").install(gameClipboard());
  python.pyimport("bgc_pygbag.desktop.mouse").Mouse(gamePointer());
  python.pyimport("bgc_pygbag.desktop.text_input").install(bindTextInput());
}
