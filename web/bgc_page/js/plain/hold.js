/** Keeps a game from being played before it could save, since a closing page cannot wait for a download. */

import { on } from "../shared/dom.js";

/** Some games need no press. One may run for this long without what it needs to save. */
const UNTOUCHED_MS = 15_000;

/**
 * Has the game wait, from the player's first press, until the late files that saving may need have come.
 * @param {any} python
 * @param {AbortSignal} signal says when the run is discarded
 * @param {(isWaiting: boolean) => void} onWait
 */
export async function holdUntilAbleToSave({ lateFiles, rolesForSaving }, signal, onWait) {
  await new Promise((resolve) => {
    on(window, "keydown pointerdown gamepadconnected", resolve, signal);
    on(document, "bgc:ready", () => setTimeout(resolve, UNTOUCHED_MS), signal);
  });
  /** @type {string[]} */
  const absent = rolesForSaving.filter(lateFiles.isAbsent);
  if (!absent.length || signal.aborted) return;
  onWait(true);
  await Promise.all(absent.map((role) => lateFiles.persist(role)));
  if (!signal.aborted) onWait(false);
}
