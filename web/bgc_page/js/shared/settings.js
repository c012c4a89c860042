/** The sound settings that all games share, and every control that is bound to them. */

import { sound } from "bgc-bindings";
import { tr } from "../language/translate.js";
import { all, on } from "./dom.js";
import { FORMAT, isNewer, load, write } from "./storage.js";

const KEY = "bgc_settings";

/** @type {Record<string, any>} */
export const settings = { ...sound };

/** Settings that a host page has imposed. They last for this visit only. @type {Record<string, unknown>} */
const imposed = {};

/** @param {string} name @param {unknown} value */
export const isValid = (name, value) =>
  name === "muted" ? typeof value === "boolean" : typeof value === "number" && value >= 0 && value <= 100;

export function showSettings() {
  for (const control of all("[data-setting]")) {
    const value = settings[control.dataset.setting ?? ""];
    if (control.type === "range") control.value = value;
    else if (control.hasAttribute("aria-label")) control.setAttribute("aria-pressed", value);
    else control.textContent = value ? tr("Unmute all sound") : tr("Mute all sound");
  }
  dispatchEvent(new Event("soundsettings"));
}

function reloadSettings() {
  const stored = { ...load(KEY), ...imposed };
  for (const name in settings) if (isValid(name, stored[name])) settings[name] = stored[name];
  showSettings();
}

/** @param {boolean} muted */
export function imposeMute(muted) {
  imposed.muted = muted;
  reloadSettings();
}

/** @param {string} name @param {unknown} value */
export function changeSetting(name, value) {
  settings[name] = value;
  delete imposed[name];
  if (!isNewer(KEY)) write(KEY, JSON.stringify({ ...load(KEY), v: FORMAT, [name]: value }));
  showSettings();
}

export function bindSettings() {
  on(document, "input click", ({ target }) => {
    const name = target.closest?.("[data-setting]")?.dataset.setting;
    if (!name) return;
    changeSetting(name, name === "muted" ? !settings.muted : Number(target.value));
  });
  on(window, "storage", reloadSettings);
  reloadSettings();
}
