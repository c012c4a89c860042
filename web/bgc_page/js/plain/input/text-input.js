/** A text field that nobody sees. While it has the focus, a phone shows its keyboard and input methods work,
 * and what is typed into it reaches the game as keys and text. */

import { canvas } from "../../loader/boot.js";
import { all, byId, on, page } from "../../shared/dom.js";
import { focused } from "../../shared/focus.js";

/** A phone reports Backspace only if there is something to delete. */
const PADDING = " ".repeat(32);

const [field] = all("#typing");
let known = PADDING;
/** An iPhone shows its keyboard only inside a tap, so the one after the game's request tries again. */
let openOnTap = false;

function reset() {
  field.value = known = PADDING;
}

/** Types what turns the text that the game knows into the field's. @param {(character: string) => void} type */
function typeChanges(type) {
  const [before, after] = [[...known], [...field.value]];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  for (const _ of before.slice(same)) type("\b");
  for (const character of after.slice(same)) type(character === "\n" ? "\r" : character);
  known = field.value;
}

function open() {
  if (parent !== window && !document.hasFocus()) return;
  field.blur();
  reset();
  field.focus({ preventScroll: true });
}

function close() {
  if (focused() === field) byId("stage").focus({ preventScroll: true });
}

/** Gives what bgc_pygbag/input/text.py drives. */
export function bindTextInput() {
  let wanted = false;
  const game = {
    /** Python replaces these two. @param {string} _text */
    onComposing(_text) {},
    /** @param {string} _character */
    onTyped(_character) {},
    start() {
      // Some games ask in every frame.
      if (wanted) return;
      wanted = openOnTap = true;
      open();
    },
    stop() {
      if (wanted) close();
      wanted = openOnTap = false;
    },
    /** An input method lists its choices beside the field. @type {(...rect: number[]) => void} */
    place(x, y) {
      field.style.left = `${(100 * x) / canvas.width}%`;
      field.style.top = `${(100 * y) / canvas.height}%`;
    },
  };
  // A phone's keyboard composes even plain words, and few games show unfinished text. So there it is typed at once.
  const typesAtOnce = () => page.device === "touch";
  on(field, "compositionupdate", ({ data }) => typesAtOnce() || game.onComposing(data));
  on(field, "input compositionend", ({ type, isComposing }) => {
    if (type === "compositionend" && !typesAtOnce()) game.onComposing("");
    if (!isComposing || typesAtOnce()) typeChanges((character) => page.state === "playing" && game.onTyped(character));
    if (!isComposing && known.length < PADDING.length / 2) reset();
  });
  // The game reads a paste from pygame.scrap, and must not get it twice.
  on(field, "paste", (event) => typesAtOnce() || event.preventDefault());
  on(byId("stage"), "pointerup focus", ({ type }) => {
    if (!wanted || page.state !== "playing") return;
    if (page.device !== "touch") queueMicrotask(() => wanted && open());
    else if (openOnTap && type === "pointerup") {
      openOnTap = false;
      open();
    }
  });
  for (const button of all("#keyboard")) {
    on(button, "click", (event) => {
      // The toolbar would hand the focus back to the board.
      event.stopPropagation();
      open();
    });
  }
  return game;
}
