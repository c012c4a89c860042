/** Tells the player when the page is stuck in a download.
 *
 * A game that needs a file before it has come must wait in a blocking request, and no script can run or draw
 * meanwhile. But the browser plays a fade on another thread. So a fade-in is always pending, and the page keeps
 * putting it off for as long as it can run. */

import { byId, on } from "../shared/dom.js";

const DELAY_MS = 6000;
const POSTPONE_EVERY_MS = 1000;

/** Watches until the runtime says that it has all its files, or the game has failed. */
export function watchForStalls() {
  /** @type {Animation | undefined} */
  let fade;
  function postpone() {
    fade?.cancel();
    // The wait is part of the fade, as not every browser hands a delayed one to the other thread.
    const frames = { opacity: [0, 0, 1, 1], offset: [0, 0.01, 0.0105, 1] };
    fade = byId("stalled").animate(frames, { duration: DELAY_MS * 100 });
  }
  const timer = setInterval(postpone, POSTPONE_EVERY_MS);
  postpone();
  on(document, "bgc-runtime:complete bgc:error", () => {
    clearInterval(timer);
    fade?.cancel();
  });
}
