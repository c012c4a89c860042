/** Makes a whole mouse of fingers: both buttons, the wheel and mouse-look. docs/plain-services.md lists the gestures. */

import { canvas } from "../../loader/boot.js";
import { on } from "../../shared/dom.js";
import { data } from "../../shared/events.js";

const [LEFT, RIGHT] = [0, 2];
/** Many games notice in one frame what the cursor is over, and only in the next that it has been clicked. */
const HOVER_MS = 40;
const LONG_PRESS_MS = 450;
const DOUBLE_TAP_MS = 300;
/** A finger that has moved less than this is still. */
const SLOP_PIXELS = 10;
const PIXELS_A_NOTCH = 30;
/** What a browser reports for one notch of a wheel. */
const NOTCH = 100;

/** @typedef {{clientX: number, clientY: number}} Point */

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** The mouse's events go out in order, each after any wait before it. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {string} type @param {Point} at @param {WheelEventInit} [fields] */
function dispatch(type, { clientX, clientY }, fields) {
  const Kind = type === "wheel" ? WheelEvent : MouseEvent;
  queue = queue.then(() => canvas.dispatchEvent(new Kind(type, { clientX, clientY, bubbles: true, ...fields })));
}

/** What the fingers do from when the first comes down until the last is lifted. */
class Gesture {
  /** By pointer id. The first is the cursor. @type {Map<number, Point>} */
  fingers = new Map();
  /** The button that is down. @type {number | undefined} */
  #button;
  /** The button that lifting a finger would click. @type {number | undefined} */
  #tap = LEFT;
  #timer;
  #cursor;
  #isLooking;
  #hasTwo = false;
  #scrolled = 0;

  /** @param {PointerEvent} first @param {boolean} isLooking @param {boolean} followsTap */
  constructor(first, isLooking, followsTap) {
    /** @type {Point} */
    this.start = this.#cursor = first;
    this.#isLooking = isLooking;
    this.fingers.set(first.pointerId, first);
    if (!isLooking) dispatch("mousemove", first);
    queue = queue.then(() => new Promise((resolve) => setTimeout(resolve, HOVER_MS)));
    // Where a press could mean something else, the left button waits until it is clear that it does not.
    const waits = (data.controls.right_button || isLooking) && !followsTap;
    const button = waits && data.controls.right_button ? RIGHT : LEFT;
    this.#timer = setTimeout(() => this.#press(button), waits ? LONG_PRESS_MS : HOVER_MS);
  }

  /** @param {PointerEvent} finger */
  add(finger) {
    if (this.#hasTwo) return;
    this.#release();
    this.fingers.set(finger.pointerId, finger);
    [this.#hasTwo, this.#tap] = [true, RIGHT];
  }

  /** @param {PointerEvent} finger @param {(across: number, down: number) => void} turn */
  move(finger, turn) {
    const before = this.fingers.get(finger.pointerId);
    if (!before) return;
    const heightBefore = this.#height();
    this.fingers.set(finger.pointerId, finger);
    if (this.#hasTwo) return this.#scroll(this.#height() - heightBefore);
    if (this.#tap !== undefined && distance(finger, this.start) > SLOP_PIXELS) {
      if (this.#isLooking) this.#release();
      else this.#press(LEFT);
    }
    if (this.#isLooking) turn(finger.clientX - before.clientX, finger.clientY - before.clientY);
    else if (this.#button !== undefined) {
      this.#cursor = finger;
      dispatch("mousemove", finger, { buttons: this.#button ? 2 : 1 });
    }
  }

  /** Lifts a finger, and says whether that was a tap of one. @param {PointerEvent} finger */
  lift({ pointerId, type }) {
    if (!this.fingers.delete(pointerId)) return false;
    const tap = type === "pointerup" ? this.#tap : undefined;
    if (tap !== undefined) this.#press(tap);
    this.#release();
    return tap === LEFT;
  }

  /** A measure that grows as two fingers slide down or spread, both of which turn the wheel away. */
  #height() {
    const [one, other] = this.fingers.values();
    return other ? (one.clientY + other.clientY) / 2 + distance(one, other) : 0;
  }

  /** @param {number} pixels */
  #scroll(pixels) {
    for (this.#scrolled += pixels; Math.abs(this.#scrolled) >= PIXELS_A_NOTCH; this.#tap = undefined) {
      const way = Math.sign(this.#scrolled);
      this.#scrolled -= way * PIXELS_A_NOTCH;
      dispatch("wheel", this.#cursor, { deltaY: -way * NOTCH });
    }
  }

  /** @param {number} button */
  #press(button) {
    this.#release();
    this.#button = button;
    dispatch("mousedown", this.#cursor, { button, buttons: button ? 2 : 1 });
  }

  /** Lets go of the button, and of any press that was still to come. */
  #release() {
    clearTimeout(this.#timer);
    if (this.#button !== undefined) dispatch("mouseup", this.#cursor, { button: this.#button });
    this.#button = this.#tap = undefined;
  }
}

/** @param {() => boolean} isLooking @param {(across: number, down: number) => void} turn */
export function bindTouchMouse(isLooking, turn) {
  const { fingers, right_button: rightButton, wheel } = data.controls;
  /** A game that follows each finger itself has its own use for a second one. */
  const takesTwo = !fingers || rightButton || wheel;
  /** @type {Gesture | undefined} */
  let gesture;
  /** @type {PointerEvent | undefined} */
  let lastTap;
  on(canvas, "pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    // The browser would make mouse events of its own.
    event.preventDefault();
    if (gesture?.fingers.size) return takesTwo && gesture.add(event);
    const isSoon = lastTap && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
    gesture = new Gesture(event, isLooking(), Boolean(lastTap && isSoon && distance(event, lastTap) < 2 * SLOP_PIXELS));
  });
  on(window, "pointermove", (event) => gesture?.move(event, turn));
  on(window, "pointerup pointercancel", (event) => {
    if (gesture?.lift(event)) lastTap = event;
  });
}
