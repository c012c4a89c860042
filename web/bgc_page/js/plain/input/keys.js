/** Keys for a plain game. SDL would swallow Tab and shortcuts, so it hears copies of the keys on an element apart. */

import { canvas } from "../../loader/boot.js";
import { send } from "../../loader/frames.js";
import { byId, on, page } from "../../shared/dom.js";
import { data } from "../../shared/events.js";
import { focusDefault, focused } from "../../shared/focus.js";

const relay = Object.assign(document.createElement("div"), { id: "keyboard-relay", hidden: true });
export const KEYBOARD = `#${relay.id}`;

const BROWSER_KEYS = /^(Tab|F\d+|Browser.*|Audio.*|Media.*)$/;
const PRESSING_KEYS = /^(Space|(Numpad)?Enter)$/;

/** An input method has taken the key, and will give the text later. */
const COMPOSING_KEY_CODE = 229;

/** @typedef {{key: string, code: string, keyCode: number, location?: number, repeat?: boolean}} Key */

/** The keyboard's keys that are down, by code. @type {Map<string, Key>} */
const held = new Map();
/** Those that a thumb or a gamepad holds. @type {Key[]} */
let heldByPad = [];

/** @param {string} type @param {Key} key */
function pass(type, { key, code, keyCode, location, repeat }, charCode = 0) {
  relay.dispatchEvent(new KeyboardEvent(type, { key, code, keyCode, location, repeat, charCode }));
}

/** @param {Key} pressed */
function passText(pressed) {
  if ([...pressed.key].length === 1) pass("keypress", pressed, pressed.key.codePointAt(0));
}

export function releaseKeys() {
  for (const event of held.values()) pass("keyup", event);
  held.clear();
  holdKeys([]);
}

/** Says which keys the pad holds from now on. @param {Key[]} keys */
export function holdKeys(keys) {
  const before = heldByPad;
  heldByPad = page.state === "playing" ? keys : [];
  const notAmong = (/** @type {Key[]} */ others) => (/** @type {Key} */ key) =>
    !others.some(({ code }) => code === key.code);
  for (const key of before.filter(notAmong(heldByPad))) pass("keyup", key);
  for (const key of heldByPad.filter(notAmong(before))) {
    pass("keydown", key);
    passText(key);
  }
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const { key, code } = event;
  if (page.state === "paused" && code === "Escape" && !event.repeat) return send("resume");
  const elsewhere = focused() !== document.body && !byId("game").contains(focused());
  const onControl = focused().matches("button,a") && PRESSING_KEYS.test(code);
  // A key that is still held from the game must not press the button that has just appeared.
  if (onControl && event.repeat) event.preventDefault();
  const composing = event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
  const typing = focused().id === "typing";
  // The field reports what SDL has no key for, which on a phone is anything beyond ASCII.
  const isForField = typing && (key === "Dead" || !code || (page.device === "touch" && /[^ -~]/.test(key)));
  if (elsewhere || onControl || composing || isForField) return;
  if (!typing) page.device = "keyboard";
  if (page.state !== "playing") {
    // Arrows that are still held from the game must not scroll a host page.
    if (page.state !== "error" && code.startsWith("Arrow") && !event.altKey) event.preventDefault();
    return;
  }
  // With Shift, Tab is the way out of a game that has a use for it.
  if (key === "Tab" && data.controls.tab && (event.shiftKey || !byId("stage").contains(focused()))) return;
  held.set(code, event);
  pass("keydown", event);
  // Games fire with Ctrl while they steer, and Ctrl with an arrow is no shortcut.
  const withCtrl = event.ctrlKey && !/^(Arrow|Space)/.test(code);
  const shortcut = (withCtrl || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  const isGamesTab = key === "Tab" && data.controls.tab;
  if (shortcut || (BROWSER_KEYS.test(key) && !isGamesTab)) return;
  passText(event);
  event.preventDefault();
}

export function bindKeys() {
  document.body.append(relay);
  on(window, "keydown", keyDown);
  on(window, "keyup", (event) => {
    if (held.delete(event.code)) pass("keyup", event);
    // macOS reports no key as released while Cmd is down.
    if (event.key === "Meta") releaseKeys();
  });
  on(window, "blur", releaseKeys);
  on(window, "focus", () => focused() === document.body && focusDefault());
  // SDL cancels touches, and with them the focus that they would bring.
  on(canvas, "pointerdown", () => byId("stage").contains(focused()) || byId("stage").focus({ preventScroll: true }));
  on(canvas, "contextmenu", (event) => event.preventDefault());
  // SDL cancels the wheel too, which must still zoom, and scroll past a game that nobody is playing.
  const spareWheel = (/** @type {WheelEvent} */ event) => {
    if (event.ctrlKey || !document.hasFocus() || page.state !== "playing") event.stopPropagation();
  };
  byId("stage").addEventListener("wheel", spareWheel, { capture: true, passive: true });
}
