/** Shows on the home page which games work offline, and fetches the others when the player asks. */

import { formatMegabytes, tr } from "../language/translate.js";
import { all, byId, on } from "../shared/dom.js";
import { keepOffline } from "./worker.js";

const cards = all(".cabinet");
const gameOf = (/** @type {HTMLElement} */ card) => card.dataset.game ?? "";

/** @param {import("./worker.js").Answer} answer */
function show({ missing }) {
  for (const card of cards) {
    const [[line], [kept], [button]] = [".offline", ".offline span", ".offline button"].map((it) => all(it, card));
    const bytes = missing[gameOf(card)];
    line.hidden = false;
    kept.hidden = bytes > 0;
    Object.assign(button, {
      hidden: !bytes,
      textContent: tr("Keep offline ({size})", { size: formatMegabytes(bytes) }),
    });
  }
  const size = formatMegabytes(missing[":games"]);
  Object.assign(byId("keep-all"), {
    hidden: !missing[":games"],
    textContent: tr("Keep every game offline ({size})", { size }),
  });
}

/** @param {HTMLElement} button @param {string[]} games */
async function download(button, games) {
  const news = byId("offline-news");
  news.textContent = "";
  button.textContent = tr("Downloading ...");
  // A browser ends a worker that is busy with one message for some minutes, so each game gets its own.
  for (const game of games) {
    const answer = await keepOffline("./", [game]);
    show(answer);
    if (!answer.trouble) continue;
    news.textContent =
      answer.trouble === "room"
        ? tr("This browser has no room for that game.")
        : tr("The download has stopped. Check your connection, and ask again to go on with it.");
    return news.scrollIntoView({ block: "nearest" });
  }
}

/** Keeps the pages and the runtime, which every game needs. It rejects if there can be no service worker. */
export async function bindOffline() {
  for (const card of cards) {
    const [button] = all(".offline button", card);
    on(button, "click", () => download(button, [gameOf(card)]));
  }
  on(byId("keep-all"), "click", () => download(byId("keep-all"), cards.map(gameOf)));
  if (location.hash === "#not-kept") {
    byId("offline-news").textContent = tr("That page is not kept on this device, and there is no connection.");
  }
  const posters = [...document.images].filter((image) => image.naturalWidth).map((image) => image.src);
  show(await keepOffline("./", [":site"], posters));
  if (!(/** @type {any} */ (navigator).connection?.saveData)) show(await keepOffline("./", [":runtime"]));
  on(window, "pageshow", async () => show(await keepOffline("./", [])));
}
