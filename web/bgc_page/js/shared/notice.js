/** Shows a notice above the game when what the player earns may not be kept. */

import { tr } from "../language/translate.js";
import { all, byId, on } from "./dom.js";

/** Safari keeps a frame's storage only until it quits, unless the page around the frame is of the same site.
 * Only a list of public suffixes could tell sites apart, so any other host is taken for another site. */
function isForgetfulFrame() {
  const top = [...(location.ancestorOrigins ?? [])].at(-1);
  const hostOf = (/** @type {string} */ origin) => origin.replace(/^.*\/\/|:\d+$/g, "");
  return navigator.vendor.startsWith("Apple") && top !== undefined && hostOf(top) !== location.hostname;
}

/** The notice that the player has closed, which must not come back at each try. */
let dismissed = "";

/** @param {string} text @param {boolean} [offersOwnTab] whether a tab of its own would help a game in a frame */
export function showNotice(text, offersOwnTab = false) {
  if (text === dismissed) return;
  const notice = byId("notice");
  const [link] = all("a", notice);
  const address = new URL(location.href);
  for (const name of ["embed", "muted"]) address.searchParams.delete(name);
  link.setAttribute("href", address.href);
  link.hidden = !offersOwnTab || parent === window;
  notice.hidden = false;
  all("span", notice)[0].textContent = text;
}

/** Takes a notice away, if it is the one on show. @param {string} text */
export function hideNotice(text) {
  if (all("span", byId("notice"))[0].textContent === text) byId("notice").hidden = true;
}

export function bindNotice() {
  const notice = byId("notice");
  on(all("button", notice)[0], "click", () => {
    dismissed = all("span", notice)[0].textContent ?? "";
    notice.hidden = true;
    byId("stage").focus({ preventScroll: true });
  });
  if (isForgetfulFrame())
    showNotice(tr("Safari may forget what you save while this game is inside another site."), true);
}
