/** A grid of letters under a text field, with which a gamepad can type. */

import { tr } from "../language/translate.js";
import { page } from "./dom.js";

const [DELETE, CASE, SPACE] = [tr("Delete"), "Aa", tr("Space")];
const LABELS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", CASE, SPACE, DELETE];

/** Adds the grid, if the player holds a gamepad and this is a field that lacks one. @param {HTMLInputElement} field */
export function offerLetters(field) {
  const label = field.matches("form input,.answer") && field.closest("label");
  if (page.device !== "gamepad" || !label || label.nextElementSibling?.matches(".letters")) return;
  const grid = Object.assign(document.createElement("div"), { className: "letters" });
  for (const textContent of LABELS) {
    const onclick = () => {
      if (textContent === CASE) return void grid.classList.toggle("small");
      const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
      const letter = grid.matches(".small") ? textContent.toLowerCase() : textContent;
      const last = [...field.value.slice(0, start)].at(-1) ?? "";
      if (textContent === DELETE) field.setRangeText("", start === end ? start - last.length : start, end, "end");
      else field.setRangeText(textContent === SPACE ? " " : letter, start, end, "end");
    };
    grid.append(Object.assign(document.createElement("button"), { type: "button", textContent, onclick }));
  }
  label.after(grid);
}
