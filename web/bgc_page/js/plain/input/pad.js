/** The on-screen pads and buttons. Each presses the key that the build wrote on it. */

import { canvas } from "../../loader/boot.js";
import { all, byId, on, page } from "../../shared/dom.js";
import { holdKeys } from "./keys.js";

/** A thumb this near a pad's middle, as a share of its width, steers nowhere. */
const DEAD_CENTRE = 0.1;
/** A direction counts within 60 degrees of its axis, which leaves 30 degrees for each diagonal. */
const LEAST_LEAN = 0.5;
/** One that is held needs a little less, so that a thumb or a stick on the line cannot flutter. */
const LEAST_HELD_LEAN = 0.4;
/** At this shape or wider, a game is much larger on a phone that is on its side. */
const WIDE = 1.45;

export const crosses = all("#keys .cross");
export const buttons = all("button[data-key]");

/** What each finger or gamepad holds. @type {Map<string, HTMLElement[]>} */
const holders = new Map();

function update() {
  const held = new Set([...holders.values()].flat());
  for (const control of all("[data-key]")) control.classList.toggle("held", held.has(control));
  holdKeys([...held].map((control) => JSON.parse(control.dataset.key ?? "")));
}

/** Says which controls a finger or the gamepads hold from now on. @param {string} holder @param {HTMLElement[]} held */
export function hold(holder, held) {
  holders.set(holder, held);
  update();
}

/** @param {HTMLElement | undefined} cross @param {number} x @param {number} y @param {number} deadZone */
export function arrowsToward(cross, x, y, deadZone) {
  const tilt = Math.hypot(x, y);
  /** @type {Record<string, number>} */
  const leans = { up: -y, right: x, down: y, left: -x };
  if (!cross || !(tilt > deadZone)) return [];
  const least = (/** @type {HTMLElement} */ arrow) => (arrow.matches(".held") ? LEAST_HELD_LEAN : LEAST_LEAN);
  return all("[data-key]", cross).filter((arrow) => leans[arrow.dataset.way ?? ""] > least(arrow) * tilt);
}

function bindFingers() {
  /** Where each finger began. @type {Map<number, HTMLElement>} */
  const origins = new Map();
  /** A thumb keeps its pad or button as it slides, unless it rolls on to another button. @param {PointerEvent} event */
  function follow({ pointerId, clientX, clientY }) {
    const origin = origins.get(pointerId);
    if (!origin) return;
    if (origin.matches(".cross")) {
      const { x, y, width, height } = origin.getBoundingClientRect();
      const lean = [clientX - x - width / 2, clientY - y - height / 2];
      holders.set(`finger ${pointerId}`, arrowsToward(origin, lean[0], lean[1], DEAD_CENTRE * width));
    } else {
      const button = buttons.find((each) => each === document.elementFromPoint(clientX, clientY)) ?? origin;
      origins.set(pointerId, button);
      holders.set(`finger ${pointerId}`, [button]);
    }
    update();
  }
  on(byId("screen"), "pointerdown", (event) => {
    const control = event.target.closest(".cross,button[data-key]");
    if (!control) return;
    // The focus stays with the game.
    event.preventDefault();
    origins.set(event.pointerId, control);
    follow(event);
  });
  on(byId("screen"), "contextmenu", (event) => event.preventDefault());
  on(window, "pointermove", follow);
  on(window, "pointerup pointercancel", ({ pointerId }) => {
    origins.delete(pointerId);
    if (holders.delete(`finger ${pointerId}`)) update();
  });
  // A pause lets go of every key, and a thumb may have stayed down through it.
  on(document, "bgc:resume", update);
}

export function bindPad() {
  window.addEventListener("pointerdown", ({ pointerType }) => {
    page.device = pointerType === "mouse" ? "keyboard" : "touch";
  });
  const showShape = () => byId("turn").classList.toggle("wide", canvas.width / canvas.height >= WIDE);
  new MutationObserver(showShape).observe(canvas, { attributeFilter: ["width", "height"] });
  showShape();
  bindFingers();
  for (const button of all("#show-more")) {
    on(button, "click", () => {
      byId("more").hidden = !byId("more").hidden;
      button.setAttribute("aria-expanded", `${!byId("more").hidden}`);
    });
  }
}
