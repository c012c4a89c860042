/** The form that rebinds keys. bgc_engine/_hosts/desktop/input/own_keys.py is its twin on the desktop. */

import { key_rules as keyRules } from "bgc-bindings";
import { fill } from "../language/fill.js";
import { tr } from "../language/translate.js";
import { all, byId, on, pageData } from "../shared/dom.js";
import { areSame, keyName, layout, learnLayout, ownKeys, reboundKeys, titled } from "../shared/keys.js";
import { changeSetting } from "../shared/settings.js";

/** @typedef {import("../shared/keys.js").Keys} Keys */

/** By a key's code, the title of a game in which it presses a target. @type {Record<string, string>} */
const targetKeys = pageData().targetKeys;
/** One of these keys shows where the other three are. @type {Record<string, string>} */
const AZERTY = { KeyQ: "A", KeyW: "Z", KeyA: "Q", KeyZ: "W" };
/** By the reasons in bindings.json. @type {Record<string, string>} */
const REFUSALS = {
  "always moves, in every game": tr("{key} always moves, in every game."),
  "rewinds in practice": tr("{key} rewinds in practice."),
  "is needed in menus, so it can only be Fire": tr("{key} is needed in menus, so it can only be Fire."),
  "cannot be used": tr("{key} cannot be used."),
};
/** The action that the next key is for. */
let waiting = "";
/** The key that was taken last. Its release must not press the button that has the focus. */
let taken = "";

const matches = (/** @type {string} */ pattern, /** @type {string} */ text) => RegExp(`^(${pattern})$`).test(text);

/** What is printed on it, if that is one character, and otherwise its code in words. @param {KeyboardEvent} event */
function nameOf({ code, key }) {
  if (key.length === 1 && code !== "Space" && !code.startsWith("Numpad")) return key.toUpperCase();
  return code.replace(/([a-z])([A-Z\d])/g, "$1 $2").replace(/^Key /, "");
}

/** Learns from a press what its key is called, so that the form never gives one key two names, or two keys one.
 * @param {string} code @param {string} name */
function notePrinted(code, name) {
  if (!code.startsWith("Key") || name.length > 1) return;
  if (AZERTY[code] === name) for (const [each, letter] of Object.entries(AZERTY)) layout.set(each, letter);
  for (const [other, its] of Object.values(ownKeys())) {
    if (other !== code && its === name) layout.set(other, tr("QWERTY's {letter}", { letter: other.at(-1) }));
  }
  layout.set(code, name);
}

/** Why `action` cannot have that key, or "" if it can.
 * @param {Keys} keys @param {string} action @param {string} code @param {string} key its name */
function clash(keys, action, code, key = code) {
  const holder = Object.keys(keys).find((other) => other !== action && keys[other][0] === code);
  if (holder) return tr("{key} is already {action}.", { key, action: titled(holder) });
  if (action === "pause" && Object.hasOwn(targetKeys, code))
    return tr("{key} has a use of its own in {game}.", { key, game: targetKeys[code] });
  const [, allowed, whyNot] = keyRules.find(([codes]) => matches(codes, code)) ?? ["", "", "cannot be used"];
  return matches(allowed, action) ? "" : fill(REFUSALS[whyNot], { key });
}

function showKeys() {
  const keys = ownKeys();
  for (const button of all("[data-action]")) {
    const action = button.dataset.action ?? "";
    button.setAttribute("aria-pressed", `${action === waiting}`);
    all("kbd", button)[0].textContent = action === waiting ? "?" : keyName(keys[action][1]);
  }
}

/** @param {string} text @param {string} action that waits from now on */
function tell(text, action = "", isClash = false) {
  waiting = action;
  byId("key-news").textContent = text;
  byId("key-news").classList.toggle("clash", isClash);
  showKeys();
}

/** @param {KeyboardEvent} event */
function take(event) {
  const { code, repeat } = event;
  if (repeat && code === taken) event.preventDefault();
  if (!waiting || event.ctrlKey || event.altKey || event.metaKey) return;
  if (code === "Escape" || code === "Tab") return tell("");
  event.preventDefault();
  if (repeat) return;
  taken = code;
  const name = nameOf(event);
  notePrinted(code, name);
  const keys = ownKeys();
  const why = clash(keys, waiting, code, keyName(name) || tr("That key"));
  if (why) return tell(`${why} ${tr("Press another, or Esc.")}`, waiting, true);
  changeSetting("keys", { ...keys, [waiting]: [code, name] });
  tell(tr("{action} is now {key}.", { action: titled(waiting), key: keyName(name) }));
}

/** An imported file's keys, if it has some that differ from this device's and hold no clash. @param {unknown} stored */
export function keysToOffer(stored) {
  const keys = ownKeys(stored ?? {});
  const usable = Object.entries(keys).every(([action, [code]]) => !clash(keys, action, code));
  return usable && reboundKeys(keys).length && !areSame(keys, ownKeys()) ? keys : undefined;
}

export function bindKeyForm() {
  for (const button of all("[data-action]")) {
    const action = button.dataset.action ?? "";
    on(button, "click", () =>
      tell(tr("Press a key for {action}, or Esc to leave it as it is.", { action: titled(action) }), action),
    );
    on(button, "blur", () => action === waiting && tell(""));
  }
  on(window, "keydown", take);
  on(window, "keyup", (event) => {
    if (event.code !== taken) return;
    event.preventDefault();
    taken = "";
  });
  on(byId("reset-keys"), "click", () => {
    changeSetting("keys", {});
    tell(tr("The usual keys are back."));
  });
  on(window, "soundsettings pageshow", showKeys);
  showKeys();
  learnLayout().then(showKeys);
  // A game's Settings menu leads here, and may be in another site's frame, where there is no other way back.
  const site = new URL("..", location.href).href;
  const { games } = pageData();
  const from = document.referrer.slice(site.length).replace(/(index\.html)?([?#].*)?$/, "");
  const cameFromGame =
    document.referrer.startsWith(site) && (from ? games.includes(from.slice(0, -1)) : games.length === 1);
  byId("to-game").setAttribute("href", document.referrer);
  byId("to-game").hidden = !cameFromGame;
}
