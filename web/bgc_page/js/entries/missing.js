/** The page that a host shows for an address that it does not have. */

import { byId } from "../shared/dom.js";

// A chat program that percent-encodes a link's "#" turns its replay into part of the path.
const mended = location.href.replace(/%(25)?23(?=replay)/i, "#");

async function linkToHome() {
  const folders = location.pathname.split("/").slice(0, -1);
  for (; folders.length; folders.pop()) {
    const folder = `${location.origin}${folders.join("/")}/`;
    if (!(await fetch(`${folder}embed.js`, { method: "HEAD" })).ok) continue;
    await /** @type {any} */ (window).bgcLanguageFrom?.(folder);
    Object.assign(byId("home"), { href: folder, hidden: false });
    return;
  }
}

if (mended !== location.href && !location.hash) location.replace(mended);
else linkToHome();
