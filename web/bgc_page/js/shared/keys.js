/** The keys that the player has chosen for all games. */

import { usual_keys as usualKeys } from "bgc-bindings";
import { tr } from "../language/translate.js";
import { load } from "./storage.js";

/** For each action that can be rebound, its key's code and name. @typedef {Record<string, string[]>} Keys */

/** What is printed on the letter keys of the player's keyboard, by code, as far as that is known.
 * @type {Map<string, string>} */
export const layout = new Map();

/** Asks the browser for the layout. Only some will tell, and not in another site's frame. */
export async function learnLayout() {
  try {
    for (const [code, key] of await /** @type {any} */ (navigator).keyboard.getLayoutMap()) {
      if (code.startsWith("Key")) layout.set(code, key.toUpperCase());
    }
  } catch {}
}

/** @param {string} action */
export const titled = (action) =>
  ({ up: tr("Up"), left: tr("Left"), down: tr("Down"), right: tr("Right"), fire: tr("Fire"), pause: tr("Pause") })[
    action
  ];

/** Every other key is called what is printed on it. @param {string} name */
export const keyName = (name) => (name === "Space" ? tr("Space") : name);

/** A damaged entry has the usual key. @param {any} stored @returns {Keys} */
export const ownKeys = (stored = load("bgc_settings").keys) =>
  Object.fromEntries(
    Object.entries(usualKeys).map(([action, usual]) => {
      const own = stored?.[action];
      const isWhole = `${Array.isArray(own) && own.map((/** @type {unknown} */ it) => typeof it)}` === "string,string";
      const [code, name] = isWhole ? own : usual;
      return [action, [code, layout.get(code) ?? name]];
    }),
  );

/** The actions that have another key than at first. @param {Keys} keys */
export const reboundKeys = (keys) =>
  Object.entries(keys).filter(([action, [code]]) => code !== /** @type {Keys} */ (usualKeys)[action][0]);

/** @param {Keys} keys @param {Keys} others */
export const areSame = (keys, others = usualKeys) => `${Object.values(keys)}` === `${Object.values(others)}`;
