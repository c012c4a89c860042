/** Applies a frame's changes to the page. */

import { all, byId, on, page } from "../shared/dom.js";
import { emit } from "../shared/events.js";
import { playMusic, playSound } from "./audio.js";
import { forgetKeys } from "./keyboard.js";
import { showMenu, showSliders } from "./menus.js";
import { preload } from "./sound-files.js";
import { showStats } from "./stats.js";

const SPEECH_GAP_MS = 500;

const { title } = document;
const targets = all("[data-hole]");
const restingLabels = targets.map((target) => target.getAttribute("aria-label"));
/** @type {string[]} */
let unsaid = [];
let speaking = false;

/** A screen reader gets the latest few messages twice a second at most. */
function speak() {
  speaking = unsaid.length > 0;
  if (!speaking) return;
  byId("speech").textContent = unsaid.slice(-3).join(". ");
  unsaid = [];
  setTimeout(speak, SPEECH_GAP_MS);
}

/** Otherwise the same link could not be opened twice, and a reload would go back to it. */
function forgetFragment() {
  try {
    if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
  } catch {
    // A sandboxed frame may not change its address.
  }
}

/** @type {Record<string, (value: any) => void>} */
const CUES = { sound: playSound, event: emit, say: (text) => unsaid.push(text) };

/** @param {Record<string, any>} changes as bgc_engine/_hosts/browser.py writes them */
export function present({ size, page: mode, sliders, stats, labels, music, soundFiles, cues = [] }) {
  if (size) {
    byId("cabinet").style.setProperty("--ratio", `${size[0] / size[1]}`);
    // SDL names the tab after each new window.
    document.title = title;
  }
  if (mode) {
    if (mode.state !== page.state || mode.locked !== byId("menu").matches(":disabled")) forgetKeys();
    // The title's menu shrinks to a bar for the demo, and is still the same menu.
    const isDemo =
      [page.state, mode.state].every((state) => state === "menu") && mode.layout !== "panel" && page.layout !== "panel";
    const moved = mode.layout !== page.layout && !isDemo;
    if (moved && mode.layout === "title") forgetFragment();
    byId("caption").textContent = mode.caption;
    page.state = mode.state;
    page.layout = mode.layout;
    showMenu(mode.menu, mode.locked, moved);
    if (moved) dispatchEvent(new Event("layoutchange"));
  }
  if (soundFiles) preload(soundFiles);
  if (sliders) showSliders(sliders);
  if (stats) showStats(stats);
  if (labels)
    for (const [hole, it] of targets.entries()) it.setAttribute("aria-label", labels[hole] ?? restingLabels[hole]);
  if (music !== undefined) playMusic(music);
  for (const [kind, value] of cues) CUES[kind](value);
  if (!speaking) speak();
}

on(document, "bgc:start", forgetFragment);
on(document, "bgc:error", () => playMusic(null));
