/** Steering by finger: swipes, the on-screen pad and its buttons. A touch belongs to the control that it began on. */

import { send } from "../loader/frames.js";
import { DOWN, LEFT, RIGHT, UP } from "../shared/directions.js";
import { all, byId, on, onPress } from "../shared/dom.js";
import { inPlay } from "../shared/focus.js";

const SWIPE_PIXELS = 14;
/** A thumb that comes back this near to the pad's middle stops steering. */
const RESTING_PIXELS = 11;
/** On the pad, a thumb must be this far over a diagonal to turn, so that it cannot flutter on the line. */
const DIAGONAL_PIXELS = 4;
/** A swipe is a flick if the finger lifts this soon after it last moved. */
const FLICK_MS = 250;

/** `x` and `y` are where it is measured from: the middle of the pad, or the last point of a swipe.
 * @typedef {{onPad: boolean, x: number, y: number, direction: number, movedAt: number}} Finger */

/** By pointer id. @type {Map<number, Finger>} */
const fingers = new Map();

/** @type {(dx: number, dy: number) => number} */
const directionOf = (dx, dy) => (Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? RIGHT : LEFT) : dy > 0 ? DOWN : UP);

/** @param {Finger} finger @param {number} direction 0 for none @param {string} letGo the signal that ends the last */
function hold(finger, direction, letGo = "release") {
  const before = finger.direction;
  if (before === direction) return;
  finger.direction = direction;
  const holding = [...fingers.values()].filter((each) => each.direction);
  if (before && !holding.some((each) => each.direction === before)) send(letGo, before);
  if (direction) send("press", direction);
  byId("cross").dataset.held = `${holding.findLast((each) => each.onPad)?.direction ?? 0}`;
}

/** @param {PointerEvent} event */
function follow({ pointerId, clientX: x, clientY: y }) {
  const finger = fingers.get(pointerId);
  if (!finger) return;
  const [dx, dy] = [x - finger.x, y - finger.y];
  if (finger.onPad && Math.hypot(dx, dy) < RESTING_PIXELS) hold(finger, 0);
  if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
  if (!finger.onPad) Object.assign(finger, { x, y, movedAt: performance.now() });
  else if (finger.direction && Math.abs(Math.abs(dx) - Math.abs(dy)) < DIAGONAL_PIXELS) return;
  hold(finger, directionOf(dx, dy));
}

export function bindSteering() {
  const pad = byId("cross");
  on(byId("screen"), "pointerdown", (event) => {
    if (event.button || !inPlay() || event.target.closest("button")) return;
    const onPad = pad.contains(event.target);
    const box = pad.getBoundingClientRect();
    const [x, y] = onPad ? [box.x + box.width / 2, box.y + box.height / 2] : [event.clientX, event.clientY];
    fingers.set(event.pointerId, { onPad, x, y, direction: 0, movedAt: -Infinity });
    follow(event);
  });
  on(window, "pointermove", follow);
  /** An event with no pointer lifts every finger. @param {PointerEvent} event */
  function lift({ type, pointerId }) {
    for (const [id, finger] of fingers) {
      if (id !== (pointerId ?? id)) continue;
      hold(finger, 0, type === "pointerup" && performance.now() - finger.movedAt < FLICK_MS ? "flick" : "release");
      fingers.delete(id);
    }
  }
  on(window, "pointerup pointercancel blur", lift);
  // Turning the phone moves the pad away from under the thumb.
  on(matchMedia("(orientation: portrait)"), "change", lift);
  // SDL cancels every touch on the canvas, and the browser complains of one that can no longer be cancelled.
  for (const type of ["touchmove", "touchend"]) {
    byId("stage").addEventListener(type, (event) => event.cancelable || event.stopPropagation(), true);
  }
  // A pause lets go of everything, and a thumb that has stayed on the pad still shows a direction as held.
  on(window, "layoutchange", () => {
    for (const { direction } of fingers.values()) if (direction && inPlay()) send("press", direction);
  });
  for (const button of all("#fire")) onPress(button, () => send("fire"));
  on(byId("rewind"), "pointerdown pointerup pointerleave", ({ type }) => send("rewind", type === "pointerdown"));
}
