/** Where the focus goes on a game's page, and moving it with arrows or a gamepad. */

import { DIRECTION_OF, DOWN, stepFrom, UP } from "./directions.js";
import { all, byId, page } from "./dom.js";
import { offerLetters } from "./letters.js";

const SCROLL_PIXELS = 60;

export const inPlay = () => page.layout === "play" || page.layout === "rewind";

export const focused = () => /** @type {HTMLInputElement} */ (document.activeElement);

/** @param {string} selector @param {ParentNode} [within] */
const shown = (selector, within) => all(selector, within).filter((element) => element.offsetParent);

/** The panel that the player must answer, or else the board. */
export const area = () => shown("#failure,#elsewhere,#question,#panel").at(-1) ?? byId("stage");

const controls = () => shown(":is(button,input,a):not(:disabled)", area());

/** Scrolls the panel alone: the browser's own scrolling would move a host page too. @param {HTMLElement} control */
function focus(control) {
  control.focus({ preventScroll: true });
  const panel = control.closest(".panel");
  if (!panel) return;
  const [inner, outer] = [control, panel].map((element) => element.getBoundingClientRect());
  panel.scrollTop += Math.max(0, inner.bottom - outer.bottom + 8) + Math.min(0, inner.top - outer.top - 8);
}

/** Focus the obvious thing. A frame never takes the focus from its host. */
export function focusDefault() {
  if (parent !== window && !document.hasFocus()) return;
  const choices = controls();
  const onBoard = area() === byId("stage");
  const obvious = onBoard
    ? choices[choices.length >> 1]
    : choices.find((it) => it.matches("button,form input,.answer"));
  (obvious ?? byId("stage")).focus({ preventScroll: true });
  offerLetters(focused());
}

/** Above a menu's first control is the way home. @param {number} direction */
export function navigate(direction) {
  const [from, panel] = [focused(), area()];
  const home = panel === byId("stage") ? [] : shown("header a");
  const choices = [...controls(), ...(panel.scrollTop && !home.includes(from) ? [] : home)];
  if (!choices.includes(from)) return focusDefault();
  const best = stepFrom(from, direction, choices);
  if (best) focus(best);
  else if (direction === UP || direction === DOWN) panel.scrollTop += direction === UP ? -SCROLL_PIXELS : SCROLL_PIXELS;
  if (best?.type === "radio" && !best.checked) best.click();
}

/** Does what a gamepad's direction or its A button means in a menu. @param {string} action */
export function workMenu(action) {
  offerLetters(focused());
  if (DIRECTION_OF[action]) navigate(DIRECTION_OF[action]);
  else if (focused().matches("button,a,[type=radio]")) focused().click();
  else if (focused().matches("form input,.answer")) navigate(DOWN);
  else focusDefault();
}
