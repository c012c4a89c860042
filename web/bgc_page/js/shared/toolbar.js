/** The bar above a game, and what the browser does to the page: hiding it, or scrolling it away. */

import { all, byId, on, onPress } from "./dom.js";
import { focusDefault } from "./focus.js";
import { bindNotice } from "./notice.js";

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
  on(byId("tools"), "click", ({ detail }) => detail && focusDefault());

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
}
