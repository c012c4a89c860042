/** Keys, by their position. */

import { confirm_keys as confirmKeys, keys } from "bgc-bindings";
import { tr } from "../language/translate.js";
import { send } from "../loader/frames.js";
import { DIRECTION_OF } from "../shared/directions.js";
import { all, byId, on, page } from "../shared/dom.js";
import { data, framed } from "../shared/events.js";
import { focusDefault, focused, inPlay, navigate } from "../shared/focus.js";
import { areSame, keyName, learnLayout, ownKeys, reboundKeys, titled } from "../shared/keys.js";

/** The action of each `KeyboardEvent.code`. @type {Record<string, string>} */
let actions = keys;
const SCROLLING = /^(Arrow|Page|Space|Home|End)/;

/** Keys that went down on the present screen. Any other is left over from the one before. @type {Set<string>} */
const fresh = new Set();
export const forgetKeys = () => fresh.clear();

/** The codes of the keys that are down. @type {Set<string>} */
const held = new Set();
export const heldByKeys = () => [...held].map((code) => actions[code]);

/** @param {number} direction */
function steer(direction) {
  if (inPlay() && !data.targets) send("press", direction);
  else navigate(direction);
}

/** @param {KeyboardEvent} event @returns {unknown} whether the game has taken the key */
function keyDown({ code, repeat }) {
  const target = focused();
  const action = actions[code];
  const direction = DIRECTION_OF[action];
  const confirms = confirmKeys.includes(code);
  const once = (/** @type {() => void} */ effect) => {
    if (!repeat) effect();
    return true;
  };
  if (action === "back") return once(() => send("back"));
  if (target.matches("form input,[readonly]") && (code !== "ArrowDown" || page.state === "error")) {
    return repeat && !fresh.has(code);
  }
  if (action === "pause" && !(inPlay() && code in data.keys)) return once(() => send("toggle"));
  if (confirms && target.matches("button:not([data-hole]),a,[type=file]")) return repeat;
  if (inPlay()) {
    const pick = data.keys[code] ?? (confirms || action === "fire" ? target.dataset.hole : undefined);
    if (pick !== undefined) return once(() => send("pick", Number(pick)));
    if (action === "rewind") return once(() => send("rewind", true));
    if (action === "fire") return once(() => send("fire"));
    if (direction && !repeat) steer(direction);
    fresh.add(code);
    // Space would scroll the page, even if it no longer fires.
    return direction || confirms;
  }
  const lead = byId("menu").querySelector("button");
  const playsAgain = direction && page.layout === "result" && (target === lead || !target.matches("button,a"));
  if (confirms || playsAgain) return once(() => lead?.click());
  if (direction && (!repeat || fresh.has(code))) navigate(direction);
  return direction;
}

/** Take up the player's own keys, and name them wherever the page speaks of the keyboard. */
function followOwnKeys() {
  const own = ownKeys();
  actions = { ...Object.fromEntries(Object.entries(own).map(([action, [code]]) => [code, action])), ...keys };
  for (const line of all("[data-keys]")) {
    line.dataset.usual ??= line.textContent ?? "";
    const { usual, keys: template = "" } = line.dataset;
    const rebound = reboundKeys(own).filter(([action, [code]]) => action !== "pause" && !(code in data.keys));
    /** @type {Record<string, string>} */
    const parts = {
      usual,
      rebound: rebound
        .map(([action, [, name]]) => ` ${tr("{action}: {key}.", { action: titled(action), key: keyName(name) })}`)
        .join(""),
    };
    line.textContent = areSame(own)
      ? usual
      : template.replace(/{(\w+)}/g, (_, name) => parts[name] ?? keyName(own[name][1]));
  }
}

export function bindKeyboard() {
  followOwnKeys();
  learnLayout().then(followOwnKeys);
  on(window, "storage pageshow", followOwnKeys);
  on(window, "keydown", (event) => {
    const elsewhere = focused() !== document.body && !byId("game").contains(focused());
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing || elsewhere) return;
    const native = focused().matches("form input,[readonly]") || confirmKeys.includes(event.code);
    if (page.state === "menu") send("activity");
    if (!native) page.device = "keyboard";
    if (!event.repeat) fresh.delete(event.code);
    held.add(event.code);
    if (keyDown(event) || (framed && !native && SCROLLING.test(event.code))) event.preventDefault();
    if (!event.repeat) fresh.add(event.code);
  });
  on(window, "keyup", ({ code }) => {
    held.delete(code);
    if (code.startsWith("Meta")) held.clear();
    if (actions[code] === "rewind") send("rewind", false);
    // macOS reports no key as released while Cmd is down.
    if (code.startsWith("Meta")) for (const direction of Object.values(DIRECTION_OF)) send("release", direction);
    const direction = DIRECTION_OF[actions[code]];
    if (direction && inPlay()) send("release", direction);
  });
  on(window, "blur", () => held.clear());
  on(window, "focus", () => focused() === document.body && focusDefault());
}
