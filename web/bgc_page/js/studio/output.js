/** What the studio says: the console under the game, and the line of news above the editor. */

import { all, byId, on } from "../shared/dom.js";

const MAX_CHARACTERS = 100_000;
const MAX_PARTS = 500;

/** Tells the editor where an error is, or with no `detail` that there is none.
 * @param {{file: string, line: number, text: string}} [detail] */
const markLine = (detail) => document.dispatchEvent(new CustomEvent("bgc:studio-error", { detail }));

/** @param {string} text @param {"error" | "remark" | ""} className */
export function print(text, className = "") {
  const output = byId("console");
  output.append(Object.assign(document.createElement("span"), { textContent: text.slice(-MAX_CHARACTERS), className }));
  while (output.childElementCount > MAX_PARTS || `${output.textContent}`.length > MAX_CHARACTERS) {
    output.firstElementChild?.remove();
  }
  output.scrollTop = output.scrollHeight;
}

export function clearOutput() {
  byId("console").replaceChildren();
  markLine();
}

/** Prints a traceback, and marks the last of its lines that is the project's.
 * @param {string} traceback @param {string} folder */
export function showFailure(traceback, folder) {
  const own = `File "${folder}/`;
  print(`${traceback.replaceAll(own, 'File "').trimEnd()}\n`, "error");
  const place = traceback.includes(own) && /^(.*)", line (\d+)/.exec(traceback.split(own).at(-1) ?? "");
  if (place) markLine({ file: place[1], line: Number(place[2]), text: traceback.trimEnd().split("\n").at(-1) ?? "" });
}

/** Prints what a build has found, and says whether it has given a page. @param {import("./frames/builder.js").Built} built */
export function showFindings({ findings, traceback, folder, html }) {
  for (const { text, isError } of findings) print(`${text}\n`, isError ? "error" : "remark");
  const { file, line, text = "" } = findings.find((it) => it.isError && it.file) ?? {};
  if (file && line) markLine({ file, line, text });
  if (traceback) showFailure(traceback, folder);
  return Boolean(html);
}

/** @param {string} text @param {{link?: string, remedy?: [string, () => unknown]}} options a button's label and action */
export function tell(text, { link = "", remedy } = {}) {
  const [words, field, button] = all("#news > *");
  byId("news").hidden = false;
  words.textContent = text;
  Object.assign(field, { hidden: !link, value: link, onfocus: () => field.select() });
  Object.assign(button, { hidden: !remedy, textContent: remedy?.[0] });
  button.onclick = () => {
    hideNews();
    remedy?.[1]();
  };
}

export function hideNews() {
  byId("news").hidden = true;
}

/** Wraps a listener, so that its error becomes news. @param {(...values: any[]) => unknown} action */
export const reporting =
  (action) =>
  async (/** @type {unknown[]} */ ...values) => {
    try {
      await action(...values);
    } catch (/** @type {any} */ error) {
      tell(error.message);
    }
  };

on(byId("dismiss"), "click", hideNews);
