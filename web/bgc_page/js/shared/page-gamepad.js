/** Lets a gamepad work the pages around the games. */

import { DIRECTION_OF, stepFrom } from "./directions.js";
import { all } from "./dom.js";
import { watchGamepads } from "./gamepad.js";

/** @param {string} selector the controls that it can reach @param {() => void} [goBack] what B does */
export function bindPageGamepad(selector, goBack) {
  watchGamepads((action, down) => {
    if (!down) return;
    if (action === "back") return goBack?.();
    const choices = all(selector, document.querySelector("dialog[open]") ?? document).filter((it) => it.offsetParent);
    const from = /** @type {HTMLInputElement} */ (document.activeElement);
    if (!choices.includes(from)) choices[0]?.focus();
    else if (DIRECTION_OF[action]) stepFrom(from, DIRECTION_OF[action], choices)?.focus();
    else if (action === "fire" || action === "pause") from.click();
  });
}
