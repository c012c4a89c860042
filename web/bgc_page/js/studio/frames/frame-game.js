/** Turns a sandboxed frame into a game's own page, and lends that page what the frame lacks. */

import { loadLibraries } from "../../loader/packages.js";

const BUNDLE_PREFIX = "assets/";
const REPORT_MS = 50;
const POSTER_DELAY_MS = 1200;
const MAX_POSTER_SIDE = 640;
/** Of what a game prints between two reports, the console is sent this many characters, from the end. */
const MAX_PRINTED = 20_000;

/** @typedef {ReturnType<typeof import("./calls.js").connect>} Call */
/** @typedef {{python: any, call: Call, install: (url: string, file: Blob, place?: (path: string) => string) => Promise<void>}} Frame */

/** @type {import("../../shared/studio.js").Studio | undefined} */
let studio;
/** Sends the page what has been printed and saved since the last time. */
let report = async () => {};

/** A `localStorage` in memory. @param {Map<string, string>} stored @param {(key: string, text?: string) => void} onChange */
function storageOf(stored, onChange) {
  /** @type {Record<string, any>} */
  const items = Object.create({
    getItem: (/** @type {string} */ key) => (Object.hasOwn(items, key) ? items[key] : null),
    setItem(/** @type {string} */ key, /** @type {unknown} */ value) {
      items[key] = `${value}`;
      onChange(key, items[key]);
    },
    removeItem(/** @type {string} */ key) {
      delete items[key];
      onChange(key);
    },
  });
  return Object.assign(items, Object.fromEntries(stored));
}

/** @returns {Promise<{picture: Blob | null, size: number[]}>} */
async function poster() {
  // What WebGL has drawn can be read only in the same frame.
  await new Promise(requestAnimationFrame);
  const source = /** @type {HTMLCanvasElement} */ (document.querySelector("#opengl, #canvas"));
  const scale = Math.min(1, MAX_POSTER_SIDE / Math.max(source.width, source.height));
  const [width, height] = [source.width * scale, source.height * scale];
  const copy = Object.assign(document.createElement("canvas"), { width, height });
  copy.getContext("2d")?.drawImage(source, 0, 0, width, height);
  return { picture: await new Promise((done) => copy.toBlob(done)), size: [source.width, source.height] };
}

/** Watches what the game prints and opens, and gives the list of changes to its saves. @param {Frame} frame */
function reportTo({ python, call }) {
  let [printed, isDue] = ["", false];
  /** @type {[string, string, unknown][]} */
  let changes = [];
  report = async () => {
    isDue = false;
    studio?.saves[0].collect();
    const news = [printed, changes];
    [printed, changes] = ["", []];
    await call("report", ...news);
  };
  const schedule = () => {
    if (!isDue) setTimeout(report, REPORT_MS);
    isDue = true;
  };
  /** @param {string} area @param {string} name @param {unknown} value */
  const keep = (area, name, value) => {
    changes.push([area, name, value]);
    schedule();
  };
  const decoder = new TextDecoder();
  const write = (/** @type {Uint8Array} */ bytes) => {
    printed = (printed + decoder.decode(bytes, { stream: true })).slice(-MAX_PRINTED);
    schedule();
    return bytes.length;
  };
  python.setStdout({ write, isatty: false });
  python.setStderr({ write, isatty: false });
  python.runPython("__import__('sys').stdout.reconfigure(line_buffering=True)");
  return { keep, schedule };
}

/** @param {any} FS @param {string} folder @param {(name: string) => void} onOpen */
function watchOpening(FS, folder, onOpen) {
  const [{ open }, opened] = [FS, new Set()];
  FS.open = (/** @type {unknown[]} */ ...values) => {
    const stream = open(...values);
    if (stream.path.startsWith(`${folder}/`) && !opened.has(stream.path)) onOpen(stream.path.slice(folder.length + 1));
    opened.add(stream.path);
    return stream;
  };
}

/**
 * @param {Frame} frame
 * @param {{html: string, folder: string, files: Map<string, Uint8Array<ArrayBuffer>>, shared: string[]}} built
 * @param {Record<string, Map<string, any>>} saved by area, as store.js has them
 */
export async function play(frame, { html, folder, files, shared }, saved) {
  const { python, call, install } = frame;
  /** @type {Map<string, Blob>} */
  const blobs = new Map([...files].map(([path, bytes]) => [`../${path}`, new Blob([bytes])]));
  for (const url of shared) blobs.set(url, await call("file", url));
  // A page fetches these by itself.
  for (const [url, blob] of blobs) {
    if (/\.(js|png)$|translator/.test(url)) html = html.replaceAll(url, URL.createObjectURL(blob));
  }
  const { keep, schedule } = reportTo(frame);
  const flush = () => report();
  const set = (/** @type {string} */ name, /** @type {unknown} */ entry) => keep("saves", name, entry);
  studio = {
    saves: [{ collect() {}, set, schedule, flush, hurry: flush, stop: flush }, saved.saves],
    restart: () => call("restart"),
    async startPython({ files: roles, libraries = [], bundle, canvas, onFatal, prepare }) {
      const blobOf = (/** @type {string} */ url) => /** @type {Blob} */ (blobs.get(url));
      for (const { url } of Object.values(roles)) if (url.endsWith(".gz")) await install(url, blobOf(url));
      await install(bundle.url, blobOf(bundle.url), (path) => `/game/${path.slice(BUNDLE_PREFIX.length)}`);
      await loadLibraries(python, libraries);
      python.canvas.setCanvas2D(canvas);
      python._api.on_fatal = onFatal;
      watchOpening(python.FS, folder, (name) => keep("opened", name, true));
      await prepare?.();
      return python;
    },
  };
  const value = storageOf(saved.items, (key, text) => keep("items", key, text));
  Object.defineProperty(window, "localStorage", { value, configurable: true });
  Object.assign(window, { bgcStudio: studio });
  document.open();
  document.addEventListener("bgc:ready", () => {
    call("ready");
    setTimeout(async () => keep("seen", "poster", await poster()), POSTER_DELAY_MS);
  });
  document.addEventListener("bgc:error", async () => {
    const [cause, details] = ["#cause", "#failure textarea"].map(
      (it) => /** @type {any} */ (document.querySelector(it)),
    );
    await report();
    // The report begins with the cause, and ends with the page's address and the browser's name.
    call("failed", details.value.split("\n").slice(1, -2).join("\n") || cause.textContent);
  });
  const rerun = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.stopPropagation();
    call("restart");
  };
  addEventListener("keydown", rerun, true);
  document.write(html.replace("<html", "<html data-embed").replace(/<img src="\.\.[^>]*>/, '<img alt="">'));
  document.close();
}

/** Lets the game save, as it would if its tab were closed. */
export async function stop() {
  if (studio?.quit) await studio.quit();
  else dispatchEvent(new Event("pagehide"));
  await report();
}
