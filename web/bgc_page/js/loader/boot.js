/** Loading, the ready moment, and the error screen. */

import { tr } from "../language/translate.js";
import { storeCopies } from "../offline/fetch-once.js";
import { keepOffline } from "../offline/worker.js";
import { all, byId, on, page } from "../shared/dom.js";
import { data, emit, framed, query } from "../shared/events.js";
import { studio } from "../shared/studio.js";
import { startPython } from "./runtime.js";
import { watchForStalls } from "./stall-sign.js";

const LONGEST_EXCEPTION = 240;

const SITE = new URL("..", document.baseURI).href;

/** A large game's files. @type {Awaited<ReturnType<typeof import("../modules/stream.js").openStream>> | undefined} */
export let stream;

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
  fail(tr("The game ran into a fault. Your records are safe."), details);
}

/** @param {unknown} details */
export const onMissing = (details) =>
  fail(tr("A part of the game could not be downloaded. Check your connection."), details);

/** Imports one of js/modules. @param {string} url */
export const importModule = (url) => import(new URL(url, document.baseURI).href);

/** Gives a function that counts bytes as they arrive. @param {HTMLElement} bar */
function progressOn(bar) {
  const { files, startup, bundle } = data.runtime;
  const downloads = [bundle, ...startup.map((/** @type {string} */ role) => files[role]), data.stream];
  const total = downloads.reduce((sum, file) => sum + (file?.size ?? 0), 0);
  let received = 0;
  return (/** @type {number} */ bytes) => {
    received += bytes;
    bar.setAttribute("value", `${received / total}`);
  };
}

/** @param {(bytes: number) => void} onProgress */
async function openStream(onProgress) {
  const module = await importModule(data.stream.module);
  // A frame has no service worker to evict what it would keep.
  const scope = framed || !globalThis.caches ? "" : SITE;
  stream = await module.openStream({ index: data.stream.index, scope, onProgress, fail });
}

/** Fetch and start Python, then hand it to `run`.
 * @param {(python: any) => void} run @param {() => Promise<void>} [prepare] is awaited just before */
export async function boot(run, prepare) {
  on(byId("retry"), "click", (event) => {
    event.preventDefault();
    if (studio) studio.restart();
    else location.reload();
  });
  if (location.protocol === "file:") {
    return fail(tr("This game cannot run from a file on disk. Open it from a web server."));
  }
  const [bar] = all("progress");
  try {
    const onProgress = progressOn(bar);
    const [python] = await Promise.all([
      (studio?.startPython ?? startPython)({ ...data.runtime, canvas, onProgress, prepare, onFatal: crash, onMissing }),
      data.stream && !stream && openStream(onProgress).catch((error) => new Promise(() => onMissing(error))),
    ]);
    stream?.mount(python);
    try {
      run(python);
    } catch (error) {
      crash(error);
    }
  } catch (/** @type {any} */ error) {
    fail(error.message, error.cause);
  }
}

const runtimeComplete = new Promise((done) => on(document, "bgc-runtime:complete", done));

/** Fetches what the game has started without, and then has it kept for offline play. */
async function fetchRest() {
  await Promise.all([runtimeComplete, stream?.fetchRest()]);
  document.dispatchEvent(new Event("bgc-files:complete"));
  if (framed || data.hasNoWorker) return;
  await storeCopies(SITE);
  const { missing } = await keepOffline("../", [data.id, ":site"]);
  if (!missing[data.id]) page.offline = "";
}

export function announceReady() {
  performance.mark("bgc:ready");
  emit({ type: "ready" });
  if (stream) watchForStalls({ soon: true });
  fetchRest().catch(() => {});
  if (query.get("stats") === "1") importModule(data.stats);
}
