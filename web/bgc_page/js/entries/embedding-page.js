/** The page that shows a site owner how to embed a game. */

import { tr } from "../language/translate.js";
import { all, byId, on } from "../shared/dom.js";

const [picker] = all("#which");
const root = new URL("..", location.href).href;

function show() {
  const game = picker.value;
  byId("snippet").textContent = `<script src="${root}embed.js" defer></script>\n<bgc-game game="${game}"></bgc-game>`;
  byId("frame-snippet").textContent = [
    `<iframe src="${root}${game}/?embed=1" title="${game}" width="480" height="580"`,
    `  allow="autoplay; fullscreen; gamepad; clipboard-write"></iframe>`,
  ].join("\n");
  byId("outcome").textContent = "";
  byId("example").setAttribute("game", game);
}

const wanted = new URLSearchParams(location.search).get("game");
if (all("option").some((option) => option.value === wanted)) picker.value = wanted ?? "";
on(picker, "change", show);
show();

for (const button of all("[data-copy]")) {
  on(button, "click", async () => {
    const code = byId(button.dataset.copy ?? "");
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      byId("outcome").textContent = tr("Copied.");
    } catch {
      byId("outcome").textContent = tr("It is selected: copy it with your browser.");
    }
  });
}

on(byId("example"), "bgc:ready bgc:start bgc:score bgc:level bgc:pause bgc:resume bgc:gameover", ({ type, detail }) => {
  byId("last-event").textContent =
    "score" in detail ? tr("{event}, score {score}", { event: type, score: detail.score }) : type;
});
