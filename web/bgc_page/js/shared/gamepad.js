/** Gamepads, as the actions that their buttons and left stick stand for. They are polled only while one is connected. */

import { dead_zone as deadZone, stick_slack as slack, gamepad_buttons as standardButtons } from "bgc-bindings";
import { on, page } from "./dom.js";

/** Where the browser does not know a pad, a button's number means nothing, but the first four are under the thumb.
 * @type {Record<string, number[]>} */
const UNKNOWN_BUTTONS = { fire: [0, 1, 2, 3] };
/** A button that is down this soon is still held from the page before. */
const ARRIVAL_MS = 700;

/** The actions that are down. @type {Set<string>} */
export const heldActions = new Set();
/** Which way each stick leans, once it has been seen at rest. A pedal rests at one end, and would steer for ever.
 * @type {Map<number, string>} */
const sticks = new Map();

/** The way that a stick already leans counts for a little more, so that it cannot flutter. @param {Gamepad} pad */
function leanOf({ index, mapping, axes: [x, y] }) {
  const before = sticks.get(index);
  let [way, most] = ["", deadZone];
  for (const [name, lean] of Object.entries({ up: -y, right: x, down: y, left: -x })) {
    const weight = lean + (name === before ? slack : 0);
    if (weight > most) [way, most] = [name, weight];
  }
  if (way && !mapping && before === undefined) return "";
  sticks.set(index, way);
  return way;
}

/** The connected ones. A frame may be forbidden to ask. @returns {Gamepad[]} */
export function connectedGamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

/** @param {(action: string, down: boolean) => void} changed @param {(pads: Gamepad[]) => void} [polled] */
export function watchGamepads(changed, polled) {
  let polling = false;
  const poll = () => {
    const pads = connectedGamepads();
    const leans = pads.map(leanOf);
    const isLeftOver = !polling && performance.now() < ARRIVAL_MS;
    for (const [action, standard] of Object.entries(standardButtons)) {
      const down =
        leans.includes(action) ||
        pads.some(({ mapping, buttons }) =>
          (mapping ? standard : (UNKNOWN_BUTTONS[action] ?? [])).some((number) => buttons[number]?.pressed),
        );
      if (down === heldActions.has(action)) continue;
      heldActions[down ? "add" : "delete"](action);
      if (down) page.device = "gamepad";
      if (!isLeftOver) changed(action, down);
    }
    polled?.(pads);
    polling = pads.length > 0;
    if (polling) requestAnimationFrame(poll);
  };
  on(window, "gamepadconnected", () => polling || poll());
  poll();
}
