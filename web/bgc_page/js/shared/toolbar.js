/** The bar above a game, and what the browser does to the page: hiding it, or scrolling it away. */

import { all, byId, on, onPress, page } from "./dom.js";
import { focusDefault, focused } from "./focus.js";
import { bindNotice } from "./notice.js";

/** The controls that act on a click. The pad and Pause act as soon as they are touched. */
const TAPPED = ".panel :is(button,a,label), #bar :is(a,button):not(#pause)";

/** A browser makes no click of a tap while another finger is down, as a thumb on the pad usually is. */
function bindSecondFinger() {
  /** @type {Set<number>} */
  const crowded = new Set();
  on(byId("game"), "touchstart touchend", (/** @type {TouchEvent} */ event) => {
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      const wasCrowded = crowded.delete(identifier);
      const control = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(TAPPED));
      if (event.type === "touchstart") event.touches.length > 1 && crowded.add(identifier);
      else if (wasCrowded && control?.contains(document.elementFromPoint(clientX, clientY))) {
        if (event.cancelable) event.preventDefault();
        control.click();
      }
    }
  });
}

/** @param {(kind: string, value?: unknown) => void} send */
export function bindToolbar(send) {
  bindNotice();
  const [fullscreen] = all("#fullscreen");
  fullscreen.hidden = !document.fullscreenEnabled;
  on(fullscreen, "click", () => {
    (document.fullscreenElement ? document.exitFullscreen() : byId("game").requestFullscreen()).catch(() => {});
  });
  for (const button of all("#pause")) onPress(button, () => send("toggle"));
  // After a click with the mouse, Space must reach the game and not press the same button again.
  on(byId("tools"), "mousedown", (event) => document.hasFocus() && event.preventDefault());
  on(byId("tools"), "click", ({ detail }) => detail && !byId("cabinet").contains(focused()) && focusDefault());
  bindSecondFinger();

  let inView = true;
  const report = () => send("away", document.hidden || !inView);
  on(document, "visibilitychange", report);
  new IntersectionObserver(
    (entries) => {
      inView = entries[entries.length - 1].intersectionRatio >= 0.2;
      report();
    },
    { threshold: 0.2 },
  ).observe(byId("stage"));
  on(window, "blur", () => send("blur"));
  on(window, "gamepaddisconnected", () => page.device === "gamepad" && send("pause"));
}
