/** The few DOM helpers that every script needs. */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Typed as inputs, the widest of the elements that the scripts look for.
 * @type {(selector: string, within?: ParentNode) => HTMLInputElement[]} */
export const all = (selector, within = document) => /** @type {any} */ ([...within.querySelectorAll(selector)]);

/** @type {(target: EventTarget, types: string, listener: (event: any) => void, signal?: AbortSignal) => void} */
export const on = (target, types, listener, signal) => {
  for (const type of types.split(" ")) target.addEventListener(type, listener, { signal });
};

/** The `data-*` attributes of `<html>`, which the styles follow. */
export const page = document.documentElement.dataset;

/** What the build wrote into the page for its script. */
export const pageData = () => JSON.parse(byId("data").textContent ?? "");

/** A file's text. Unlike `Blob.text`, a reader honours a byte-order mark.
 * @param {Blob} file @returns {Promise<string>} empty if the file cannot be read */
export const readText = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(`${reader.result ?? ""}`);
    reader.readAsText(file);
  });

/** Acts as the pointer goes down, as a browser makes no click of a second finger's tap.
 * A click with no pointer comes from a key or from assistive technology.
 * @param {HTMLElement} button @param {(event: MouseEvent) => void} action */
export function onPress(button, action) {
  on(button, "pointerdown click", (event) => {
    if (event.type === "click" ? !event.detail : !event.button) action(event);
  });
}

/** Calls `listener` at the last moment when a page that is going is sure to run a whole script.
 * Firefox ends a closed tab's process in the middle of `pagehide`. Its `beforeunload` runs to the end, though
 * the page may then stay after all. Chromium refuses a blocking request in both, but runs a task between them.
 * @param {(mayStay: boolean) => void} listener @param {() => boolean} mayMakeRequest whether the listener may */
export function onLeaving(listener, mayMakeRequest) {
  const { scheduler } = /** @type {any} */ (globalThis);
  on(window, "beforeunload", () => {
    if (navigator.userAgent.includes("Firefox/")) listener(true);
    else if (mayMakeRequest()) scheduler?.postTask(() => listener(true), { priority: "user-blocking" });
  });
  on(window, "pagehide", ({ persisted }) => listener(persisted));
}
