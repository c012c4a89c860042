/** Tells the player when the game is waiting for a download.
 *
 * A game that cannot be suspended must wait for a late file in a blocking request, and no script can run or draw
 * meanwhile. But the browser plays a fade on another thread. So a fade-in is always pending, and the page keeps
 * putting it off for as long as it can run. */

import { byId, on } from "../shared/dom.js";

const BLOCKED_DELAY_MS = 6000;
const LIKELY_DELAY_MS = 1500;
/** A shorter wait needs no sign. */
const SUSPENDED_DELAY_MS = 500;
const POSTPONEMENTS = 6;
const SHOWN_MS = 86_400_000;

/** @type {Animation | undefined} */
let fade;
let timer = 0;

/** @param {number} delay */
function fadeIn(delay) {
  fade?.cancel();
  // The wait is part of the fade, as not every browser hands a delayed one to the other thread.
  const frames = { opacity: [0, 0, 1, 1], offset: [0, delay / SHOWN_MS, (delay + 300) / SHOWN_MS, 1] };
  fade = byId("stalled").animate(frames, { duration: SHOWN_MS });
}

/** Call this when the game is suspended until a file comes, and when it goes on. @param {boolean} isWaiting */
export function showWaiting(isWaiting) {
  // The runtime's requests.js looks at this too.
  document.documentElement.toggleAttribute("data-suspended", isWaiting);
  if (isWaiting) fadeIn(SUSPENDED_DELAY_MS);
  else fade?.cancel();
}

/** Watches until the game has all its files, or has failed.
 * @param {{soon?: boolean}} options `soon` is for a game that is likely to wait, where others may only be busy */
export function watchForStalls({ soon = false } = {}) {
  const delay = soon ? LIKELY_DELAY_MS : BLOCKED_DELAY_MS;
  const postpone = () => "suspended" in document.documentElement.dataset || fadeIn(delay);
  clearInterval(timer);
  timer = window.setInterval(postpone, delay / POSTPONEMENTS);
  if (soon) postpone();
  on(document, "bgc-files:complete bgc:error", () => {
    clearInterval(timer);
    fade?.cancel();
  });
}
