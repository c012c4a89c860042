/** Loading, the ready moment, and the error screen. */

import { all, byId, on, page } from "../shared/dom.js";
import { data, emit, framed } from "../shared/events.js";
import { keepOffline } from "./offline.js";
import { startPython } from "./runtime.js";

const LONGEST_EXCEPTION = 240;

export const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));

/** Stop, and say why. Only the first cause counts. @param {string} cause @param {unknown} [details] */
export function fail(cause, details) {
  if (page.state === "error") return;
  page.state = "error";
  byId("cause").textContent = cause;
  const [report] = all("#failure textarea");
  report.value = [cause, details, location.href.split("#")[0], navigator.userAgent].filter(Boolean).join("\n");
  if (document.hasFocus()) byId("retry").focus({ preventScroll: true });
  emit({ type: "error", message: cause });
}

/** The exception at the end of a traceback: what follows the last frame's indented lines. @param {string} traceback */
function exceptionOf(traceback) {
  const lines = traceback.trimEnd().split("\n");
  const lastFrame = lines.findLastIndex((line) => line.startsWith('  File "'));
  const exception = lines.find((line, index) => index > lastFrame && /^\S/.test(line)) ?? "";
  return exception.length > LONGEST_EXCEPTION ? `${exception.slice(0, LONGEST_EXCEPTION)}…` : exception;
}

/** @param {any} error */
export function crash(error) {
  const details = `${error.message ?? error}`;
  if (page.state !== "error") byId("exception").textContent = exceptionOf(details);
  fail("The game ran into a fault. Your records are safe.", details);
}

/** Fetch and start Python, then hand it to `run`.
 * @param {(python: any) => void} run @param {() => Promise<void>} [prepare] is awaited just before */
export async function boot(run, prepare) {
  on(byId("retry"), "click", (event) => {
    event.preventDefault();
    location.reload();
  });
  if (location.protocol === "file:") {
    return fail("This game cannot run from a file on disk. Open it from a web server, such as “bgc serve”.");
  }
  const [bar] = all("progress");
  try {
    const onProgress = (/** @type {number} */ fraction) => bar.setAttribute("value", `${fraction}`);
    const python = await startPython({ ...data.runtime, canvas, onProgress, prepare, onFatal: crash, onMissing: fail });
    try {
      run(python);
    } catch (error) {
      crash(error);
    }
  } catch (/** @type {any} */ error) {
    fail(error.message, error.cause);
  }
}

export function announceReady() {
  performance.mark("bgc:ready");
  emit({ type: "ready" });
  if (!framed) keepOffline("../");
}
