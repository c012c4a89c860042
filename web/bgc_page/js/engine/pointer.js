/** What a mouse or a finger does in any game: pressing targets, and showing that somebody is there. */

import { send } from "../loader/frames.js";
import { all, byId, on, onPress, page } from "../shared/dom.js";
import { inPlay } from "../shared/focus.js";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 14;

export function bindPointer() {
  on(window, "pointerdown", ({ pointerType }) => {
    page.device = pointerType === "mouse" ? "keyboard" : "touch";
  });
  // Ending the demo moves its buttons, so neither reaching for one nor pressing it may do that.
  on(window, "pointermove pointerdown", ({ type, target }) => {
    const endsDemo = type === "pointerdown" && !byId("panel").contains(target);
    if (page.state === "menu" && (page.layout === "title" || endsDemo)) send("activity");
  });
  // The second half of a double click on a menu's button lands on whatever target lay under it.
  let menuClick = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  on(byId("menu"), "click", (event) => {
    if (event.detail) menuClick = event;
  });
  const isEcho = (/** @type {MouseEvent} */ { timeStamp, clientX, clientY }) =>
    timeStamp - menuClick.timeStamp < DOUBLE_CLICK_MS &&
    Math.hypot(clientX - menuClick.clientX, clientY - menuClick.clientY) < DOUBLE_CLICK_PIXELS;
  for (const target of all("[data-hole]")) {
    onPress(target, (event) => isEcho(event) || send("pick", Number(target.dataset.hole)));
  }
  on(byId("cabinet"), "contextmenu", (event) => inPlay() && event.preventDefault());
}
