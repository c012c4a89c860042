/** Python's input() and dialogs: a question over the game. */

import { tr } from "../language/translate.js";
import { all, byId, on } from "../shared/dom.js";
import { focusDefault } from "../shared/focus.js";

/** @typedef {{answer: string | undefined, button?: string}} Question */

/** Python names the buttons of Tkinter's dialogs in English. @type {Record<string, string>} */
const BUTTONS = { OK: tr("OK"), Cancel: tr("Cancel"), Yes: tr("Yes"), No: tr("No"), Retry: tr("Retry") };

/** Asks with the browser's own dialog, which has at most two buttons.
 * @param {string} text @param {string | null} value @param {string[]} labels @returns {Question} */
function askAtOnce(text, value, labels) {
  const [first, second = first] = labels;
  if (value !== null) {
    const answer = prompt(text, value);
    return { answer: answer ?? "", button: answer === null ? second : first };
  }
  if (labels.length === 1) alert(text);
  return { answer: "", button: labels.length === 1 || confirm(text) ? first : second };
}

/**
 * @param {string} text
 * @param {boolean} canWait whether the game can wait while the page runs
 * @param {string} form JSON: the field's first value, or null for no field, and the buttons' labels
 * @returns {Question} its `answer` and `button` are set when the player has pressed one
 */
export function ask(text, canWait, form) {
  /** @type {[string | null, string[]]} */
  const [value, labels] = JSON.parse(form);
  if (!canWait) return askAtOnce(text, value, labels);
  /** @type {Question} */
  const question = { answer: undefined };
  const panel = byId("question");
  const [[label], [field], earlier] = ["span", "input", "button,.letters"].map((part) => all(part, panel));
  label.textContent = text.trim();
  Object.assign(field, { value: value ?? "", hidden: value === null });
  field.select();
  for (const button of earlier) button.remove();
  for (const textContent of labels) {
    const onclick = () => {
      Object.assign(question, { answer: field.value, button: textContent });
      panel.hidden = true;
      focusDefault();
    };
    panel.append(
      Object.assign(document.createElement("button"), { textContent: BUTTONS[textContent] ?? textContent, onclick }),
    );
  }
  panel.hidden = false;
  focusDefault();
  panel.scrollTop = panel.scrollHeight;
  return question;
}

export function bindQuestion() {
  // What is typed here is not for the game. It is no form, as a sandboxed frame may not submit one.
  on(byId("question"), "keydown", (event) => {
    event.stopPropagation();
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) (event.target.closest("button") ?? all("#question > button")[0]).click();
  });
}
