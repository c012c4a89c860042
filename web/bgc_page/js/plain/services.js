/** Gives a plain game all that the page does for it besides running its frames. */

import { data } from "../shared/events.js";
import { gameClipboard } from "./clipboard.js";
import { bindInput } from "./input.js";
import { bindPad } from "./pad.js";
import { addPygbagNames } from "./pygbag-names.js";
import { keepFiles, offerFreshStart } from "./saved-files.js";
import { scoreReporter } from "./score.js";
import { limitClear } from "./storage.js";
import { bindTextInput } from "./text-input.js";

/** What needs no Python. */
export function bindServices() {
  limitClear(data.id);
  bindInput();
  bindPad();
  Object.assign(window, { bgcReportScore: scoreReporter(data.id) });
}

/** Call this just before the game's first frame. @param {any} python */
export function connectServices(python) {
  keepFiles(python, data.id);
  offerFreshStart(data.id);
  addPygbagNames(python);
  python.pyimport("bgc_pygbag.desktop.clipboard").install(gameClipboard());
  python.pyimport("bgc_pygbag.desktop.text_input").install(bindTextInput());
}
