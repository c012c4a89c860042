/** Runs Python on call stacks that JSPI can suspend, so that a game may block and the page still draws. */

import { stream } from "../loader/boot.js";
import { discountWait } from "../shared/waiting.js";

export const hasJspi = "Suspending" in (globalThis.WebAssembly ?? {});

/** SIGVTALRM, which no game uses. */
const SIGNAL = 26;
const LOOKS_A_SIGNAL = 2000;

/** @param {any} python */
export function suspendableStacks(python) {
  const emscripten = python._module;
  const top = emscripten.stackSave();
  let looks = 0;
  // Python looks here for a signal as it runs, which is the only way into a loop that calls nothing of ours.
  python.setInterruptBuffer({
    get 0() {
      looks = (looks + 1) % LOOKS_A_SIGNAL;
      return looks ? 0 : SIGNAL;
    },
    set 0(_cleared) {},
  });
  return {
    signal: SIGNAL,
    /** Python sets this while the game is suspended until the next frame. */
    blocked: false,
    /** Python sets this. It posts the game's QUIT. @type {(seconds: number) => void} */
    requestQuit() {},
    /** Python sets this. It runs the exit handlers of a game that stays suspended. */
    cutOff() {},
    /** Python sets this too. It closes SDL, which then lets go of the page. */
    close() {},
    lateFiles: python.lateFiles,
    stream,
    /** @param {any} downloads `lateFiles` or `stream` @param {() => void} resume @param {unknown[]} wanted */
    async afterDownload(downloads, resume, ...wanted) {
      const began = performance.now();
      await downloads.waitFor(...wanted);
      discountWait(emscripten, began);
      resume();
    },
    /** @param {any} thread */
    spawn: (thread) => queueMicrotask(() => thread.callPromising().finally(() => thread.destroy())),
    /** @param {any} frame @param {number} seconds */
    runFrame(frame, seconds) {
      // A blocked game has its stack already, and the call only wakes it.
      if (!hasJspi || this.blocked) return frame(seconds);
      // Each callPromising leaves 48 bytes on the C stack, which would overflow in half an hour of frames.
      emscripten.stackRestore(top);
      frame.callPromising(seconds);
    },
  };
}
