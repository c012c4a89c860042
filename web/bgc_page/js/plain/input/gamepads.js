/** Gamepads in a plain game. They work its menus, and press its keys until it opens one as a joystick. */

import { send } from "../../loader/frames.js";
import { byId, page } from "../../shared/dom.js";
import { area, workMenu } from "../../shared/focus.js";
import { connectedGamepads, watchGamepads } from "../../shared/gamepad.js";
import { arrowsToward, buttons, crosses, hold } from "./pad.js";

const STICK_DEAD_ZONE = 0.4;
/** These press the on-screen buttons, in order: A, B, X, Y, the bumpers, the triggers, Back, and the sticks. */
const KEY_BUTTONS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11];
const [BACK, CROSS] = [8, { up: 12, down: 13, left: 14, right: 15 }];
/** A stick's value is rounded to this many steps, or its noise would be an event in every frame. */
const STEPS = 256;
/** The longest that a browser will rumble. */
const MAX_RUMBLE_MS = 5000;

/** With two pads on the screen, the left stick works the first. The right stick and the cross work the other.
 * @param {Gamepad} gamepad */
function controlsHeldBy({ axes, buttons: switches, mapping }) {
  const known = mapping !== "";
  const down = (/** @type {number} */ number) => Number(known && switches[number]?.pressed);
  const other = crosses.at(-1);
  return [
    ...arrowsToward(crosses[0], axes[0], axes[1], STICK_DEAD_ZONE),
    ...(known && crosses.length > 1 ? arrowsToward(other, axes[2], axes[3], STICK_DEAD_ZONE) : []),
    ...arrowsToward(other, down(CROSS.right) - down(CROSS.left), down(CROSS.down) - down(CROSS.up), 0),
    ...buttons.filter((_, index) => switches[KEY_BUTTONS[index]]?.pressed),
  ];
}

/** Describes gamepads for bgc_pygbag/input/gamepads.py. @param {Gamepad[]} pads @param {boolean} isAtRest */
function describe(pads, isAtRest) {
  const rounded = (/** @type {number} */ value) => (isAtRest ? 0 : Math.round(value * STEPS) / STEPS);
  return JSON.stringify(
    pads.map(({ index, id, mapping, axes, buttons: switches }) => [
      index,
      mapping ? "" : id || "Gamepad",
      axes.map(rounded),
      switches.map(({ pressed, value }) => rounded(value || Number(pressed))),
    ]),
  );
}

/** Gives what bgc_pygbag/input/gamepads.py drives. */
export function bindGamepads() {
  let described = "[]";
  /** Whether the button that closed a menu is still down. The game must not take it for a press. */
  let isLeftOver = false;
  const inMenu = () => area() !== byId("stage");
  const game = {
    /** Python sets these two. */
    isOpen: false,
    /** @type {((description: string) => void) | undefined} */
    onChange: undefined,
    /** Tells a game that is starting of the gamepads that are there already. */
    introduce() {
      described = describe(connectedGamepads(), true);
      game.onChange?.(described);
    },
    /** @type {(index: number, strong: number, weak: number, duration: number) => boolean} */
    rumble(index, strongMagnitude, weakMagnitude, ms) {
      const motor = connectedGamepads().find((pad) => pad.index === index)?.vibrationActuator;
      const duration = Math.min(ms || MAX_RUMBLE_MS, MAX_RUMBLE_MS);
      motor?.playEffect("dual-rumble", { strongMagnitude, weakMagnitude, duration }).catch(() => {});
      return Boolean(motor);
    },
  };

  /** @param {string} action @param {boolean} down */
  function changed(action, down) {
    if (!down) return;
    // A game that reads the gamepad has its own use for Start alone.
    const isPausing = !game.isOpen || connectedGamepads().some((pad) => pad.buttons[BACK]?.pressed);
    if (page.state === "paused" && (action === "pause" || action === "back")) send("resume");
    else if (!inMenu()) return action === "pause" && isPausing && send("pause");
    else if (action !== "back" && action !== "rewind") workMenu(action);
    isLeftOver = ["fire", "back", "pause"].includes(action);
  }

  watchGamepads(changed, (pads) => {
    isLeftOver &&= pads.some((pad) => pad.buttons.slice(0, CROSS.up).some(({ pressed }) => pressed));
    const isAtRest = isLeftOver || inMenu();
    hold("gamepads", game.isOpen || isAtRest ? [] : pads.flatMap(controlsHeldBy));
    const now = describe(pads, isAtRest);
    if (now !== described && page.state !== "error") game.onChange?.(now);
    described = now;
  });
  return game;
}
