/** The four directions, and which control lies in one from another. */

export const [UP, RIGHT, DOWN, LEFT] = [1, 2, 3, 4];

/** The actions of bindings.json that steer. @type {Record<string, number>} */
export const DIRECTION_OF = { up: UP, right: RIGHT, down: DOWN, left: LEFT };

/** Edges and centres this close, in pixels, are in line. */
const IN_LINE = 9;

/** Gives the control that a press in `direction` leads to, if any. Sideways, a slider moves instead.
 * @param {HTMLInputElement} from @param {number} direction @param {HTMLInputElement[]} choices */
export function stepFrom(from, direction, choices) {
  const sideways = direction % 2 === 0;
  const sign = direction === RIGHT || direction === DOWN ? 1 : -1;
  if (sideways && from.type === "range") {
    from.stepUp(sign * Math.ceil(Number(from.max) / 50));
    from.dispatchEvent(new Event("input", { bubbles: true }));
    return;
  }
  /** The centre along the way of travel, and across it. @param {Element} element */
  const place = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return sideways ? [x + width / 2, y + height / 2] : [y + height / 2, x + width / 2];
  };
  const [along, across] = place(from);
  let nearest = Infinity;
  let best;
  for (const choice of choices) {
    const [ahead, aside] = place(choice).map((at, axis) => (axis ? Math.abs(at - across) : (at - along) * sign));
    const distance = ahead + aside / IN_LINE;
    const reachable = sideways ? aside < IN_LINE : choice.type !== "radio" || choice.checked;
    if (reachable && ahead > IN_LINE && distance < nearest) [nearest, best] = [distance, choice];
  }
  return best;
}
