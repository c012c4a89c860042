/** Mouse-look: while a game steers by the mouse, the pointer is locked and the game gets only its movement. */

import { canvas } from "../loader/boot.js";
import { send } from "../loader/frames.js";
import { on, page } from "../shared/dom.js";

export function gamePointer() {
  let wanted = false;
  const moved = { x: 0, y: 0 };
  /** Where the pointer last was, for the movement of a finger. */
  let last = { clientX: 0, clientY: 0 };
  const isLocked = () => document.pointerLockElement === canvas;
  const isLooking = () => wanted && page.state === "playing";

  /** A browser grants the lock only just after a click or a key, and may refuse it even then. */
  async function follow() {
    if (!isLooking()) return isLocked() && document.exitPointerLock();
    try {
      if (!isLocked() && navigator.userActivation?.isActive !== false) await canvas.requestPointerLock();
    } catch {}
  }

  /** @param {"x" | "y"} axis */
  const taking = (axis) => () => {
    const whole = Math.trunc(moved[axis]);
    moved[axis] -= whole;
    return whole;
  };

  on(canvas, "pointerdown", (event) => {
    last = event;
    if (event.pointerType === "mouse") follow();
  });
  on(window, "pointermove", (event) => {
    const isMouse = event.pointerType === "mouse";
    if (isLooking() && (isMouse || event.target === canvas)) {
      moved.x += isMouse ? event.movementX : event.clientX - last.clientX;
      moved.y += isMouse ? event.movementY : event.clientY - last.clientY;
    }
    last = event;
  });
  for (const type of ["mousemove", "touchmove"]) {
    addEventListener(type, (event) => isLooking() && event.target === canvas && event.stopPropagation(), true);
  }
  // The browser takes Escape to free the pointer, and a game that went on without it could not be steered.
  on(document, "pointerlockchange", () => isLooking() && !isLocked() && send("pause"));
  new MutationObserver(follow).observe(document.documentElement, { attributeFilter: ["data-state"] });

  return {
    /** @param {boolean} looks */
    look(looks) {
      wanted = looks;
      follow();
    },
    takeX: taking("x"),
    takeY: taking("y"),
  };
}
