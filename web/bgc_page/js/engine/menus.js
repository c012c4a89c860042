/** Shows the menus that Python describes, and reports what is pressed in them. */

import { tr } from "../language/translate.js";
import { send, withdraw } from "../loader/frames.js";
import { all, byId, on, page, readText } from "../shared/dom.js";
import { data } from "../shared/events.js";
import { focusDefault, focused } from "../shared/focus.js";
import { showSettings } from "../shared/settings.js";

/** A replay has at most 400,000 characters; this leaves room to tell Python that a file has more. */
const LONGEST_FILE = 900_000;

const menu = /** @type {HTMLFieldSetElement} */ (byId("menu"));
/** The markup that each child of the menu was made from. @type {string[]} */
let shown = data.menu;
/** When the press began that may become a click. One begun on a locked menu must not count. */
let pressedAt = 0;
/** Whether a slider of Python's is held. Its value is then the player's alone to change. */
let dragging = false;

/** @param {string} markup */
function build(markup) {
  const holder = document.createElement("div");
  holder.innerHTML = markup;
  const element = /** @type {HTMLElement} */ (holder.firstChild);
  const { device, value = "" } = element.dataset;
  if (device) {
    element.innerHTML = byId(`device-${device}`).innerHTML;
    if ("embed" in page) for (const link of all("a[href$=keys]", element)) Object.assign(link, { search: "embed=1" });
    for (const field of all("[readonly]", element)) field.value = value;
    for (const link of all("[download]", element))
      link.setAttribute("href", `data:text/plain,${encodeURIComponent(value)}`);
  }
  return element;
}

/** Unchanged items keep their elements, so a redraw never swallows a click or loses typed text.
 * @param {string[]} items @param {boolean} locked
 * @param {boolean} moved to another layout, which makes it another menu even under the same heading */
export function showMenu(items, locked, moved) {
  const before = [...menu.children];
  const focusAt = before.findIndex((child) => child.contains(focused()));
  const optionAt = focusAt < 0 ? 0 : Math.max(0, all("input", before[focusAt]).indexOf(focused()));
  const wasOnLead = focused() === menu.querySelector("button");
  const heading = (/** @type {string[]} */ list) => (list[0]?.startsWith("<h2") ? list[0] : !list.length);
  const sameMenu = !moved && heading(items) === heading(shown) && menu.disabled === locked;
  const after = items.map((markup) => {
    const known = shown.indexOf(markup);
    shown[known] = "";
    return before[known] ?? build(markup);
  });
  for (const child of before) if (!after.includes(child)) child.remove();
  after.forEach((child, index) => {
    if (menu.children[index] !== child) menu.insertBefore(child, menu.children[index] ?? null);
  });
  shown = items;
  menu.disabled = locked;
  showSettings();
  if (!sameMenu || (wasOnLead && focused() !== menu.querySelector("button"))) {
    byId("panel").scrollTop = 0;
    focusDefault();
  } else if (focusAt >= 0 && !menu.contains(focused())) {
    const heir = after[focusAt] ?? menu;
    /** @type {HTMLElement} */ (all("input", heir)[optionAt] ?? heir).focus({ preventScroll: true });
    if (!menu.contains(focused())) focusDefault();
  }
}

/** @param {number[]} values */
export function showSliders(values) {
  all("[type=range][name]").forEach((slider, index) => {
    if (!dragging) slider.value = `${values[index]}`;
  });
}

/** @param {string} label @param {string} value */
function act(label, value) {
  send("action", [label, value], pressedAt || undefined);
  pressedAt = 0;
}

/** @param {boolean} held */
function drag(held) {
  dragging = held;
  send("drag", held);
}

/** @param {HTMLElement} button */
async function copy(button) {
  const [field] = all("[readonly]", button.parentElement ?? menu);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = tr("Copied");
  } catch {
    button.textContent = document.execCommand("copy") ? tr("Copied") : tr("Copy it by hand");
  }
}

export function bindMenus() {
  on(menu, "pointerdown", ({ target }) => {
    pressedAt = performance.now();
    if (target.matches("[type=range][name]")) drag(true);
  });
  on(window, "pointerup pointercancel blur", () => dragging && drag(false));
  // What a field offers is selected, so that typing replaces it. A phone needs a tap before it can type.
  on(menu, "focusin click", ({ type, target }) => {
    if (!target.matches("form input") || target.value !== target.defaultValue || target.dataset.tapped) return;
    target.select();
    if (type === "click") target.dataset.tapped = "yes";
  });
  on(window, "keydown", () => {
    pressedAt = 0;
  });
  on(byId("cabinet"), "click", ({ target }) => {
    if (target.matches("[data-copy]")) copy(target);
    if (!target.matches("button[name]")) return;
    if (page.state === "loading") {
      withdraw((kind, value) => kind === "replay" || (kind === "action" && !value[1]));
      for (const button of all("button", menu)) button.classList.toggle("waiting", button === target);
      target.dataset.waiting = tr("when loaded ...");
    }
    act(target.name, "");
  });
  on(menu, "input", async ({ target }) => {
    if (target.name && !target.form) act(target.name, target.value);
    if (target.files?.[0]) send("replay", await readText(target.files[0].slice(0, LONGEST_FILE)));
  });
  // A sandboxed frame may not submit forms, so the press is taken before it becomes a submission.
  on(menu, "click", (event) => {
    if (!event.target.matches("form > button")) return;
    event.preventDefault();
    const [field] = all("input", event.target.form);
    act(field.name, field.value);
  });
}
