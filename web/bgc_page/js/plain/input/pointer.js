/** Mouse-look: while a game steers by the mouse, the pointer is locked and the game gets only its movement. */

import { canvas } from "../../loader/boot.js";
import { send } from "../../loader/frames.js";
import { on, page } from "../../shared/dom.js";
import { bindTouchMouse } from "./touch-mouse.js";

export function gamePointer() {
  let wanted = false;
  const moved = { x: 0, y: 0 };
  const isLocked = () => document.pointerLockElement === canvas;
  const isLooking = () => wanted && page.state === "playing";

  /** A browser grants the lock only just after a click or a key, and may refuse it even then. */
  async function follow() {
    if (!isLooking() || page.device === "touch") return isLocked() && document.exitPointerLock();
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

  /** @param {number} across @param {number} down */
  function turn(across, down) {
    moved.x += across;
    moved.y += down;
  }

  bindTouchMouse(isLooking, turn);
  on(canvas, "pointerdown", ({ pointerType }) => pointerType === "mouse" && follow());
  on(window, "pointermove", (event) => {
    if (isLooking() && event.pointerType === "mouse") turn(event.movementX, event.movementY);
  });
  addEventListener("mousemove", (event) => isLooking() && event.target === canvas && event.stopPropagation(), true);
  // The browser takes Escape to free the pointer, and a game that went on without it could not be steered.
  on(document, "pointerlockchange", () => isLooking() && !isLocked() && send("pause"));
  new MutationObserver(follow).observe(document.documentElement, { attributeFilter: ["data-state"] });

  return {
    /** @param {boolean} looks */
    look(looks) {
      wanted = looks;
      document.documentElement.toggleAttribute("data-looking", looks);
      follow();
    },
    isFinger: () => page.device === "touch",
    takeX: taking("x"),
    takeY: taking("y"),
  };
}
