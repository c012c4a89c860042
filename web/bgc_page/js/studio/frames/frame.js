/** Runs in a sandboxed frame: starts Python, and then either builds projects with it or plays one game. */

import { loadLibraries } from "../../loader/packages.js";
import { startPython } from "../../loader/runtime.js";
import { connect, GREETING } from "./calls.js";
import { play, stop } from "./frame-game.js";

const EMPTY_TAR_BYTES = 1024;
const SIGINT = 2;
/** Code that has kept the page waiting for this long is stopped. A plain game's runner has its own way. */
const BUSY_MS = 10_000;
const LOOKS_A_CHECK = 200;

/** @type {any} */
let python;
/** @type {any} */
let builder;
/** @type {ReturnType<typeof connect>} */
let call;
/** The addresses of the archives that the interpreter has. */
const installed = new Set();

/** Unpacks an archive into the interpreter. @param {string} url @param {Blob} file @param {(path: string) => string} place */
async function install(url, file, place = (path) => `/${path}`) {
  if (installed.has(url)) return;
  installed.add(url);
  // The server may have had the browser decompress it already.
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const stream = first === 0x1f ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  for (const [path, contents] of /** @type {any} */ (globalThis).bgcRuntime.readTar(bytes)) {
    python.FS.mkdirTree(python.PATH.dirname(place(path)));
    python.FS.writeFile(place(path), contents, { canOwn: true });
  }
  python.pyimport("importlib").invalidate_caches();
}

/** Has an endless loop end in a traceback, as in some browsers this frame shares the editor's thread. */
function interruptWhenBusy() {
  let [looks, busySince] = [0, 0];
  python.setInterruptBuffer({
    get 0() {
      if (++looks % LOOKS_A_CHECK) return 0;
      if (!busySince) {
        busySince = performance.now();
        queueMicrotask(() => {
          busySince = 0;
        });
      }
      if (performance.now() - busySince < BUSY_MS) return 0;
      busySince = performance.now();
      return SIGINT;
    },
    set 0(_cleared) {},
  });
}

/** @param {string} job @param {Record<string, import("../../loader/download.js").Download>} files @param {string[]} startup */
async function boot(job, files, startup) {
  for (const role of startup) installed.add(files[role].url);
  const needed = Object.entries(files).filter(([role]) => startup.includes(role) || role !== "builder");
  const handed = needed.map(async ([role, { url, size }]) => {
    return [role, { url: URL.createObjectURL(await call("file", url)), size }];
  });
  python = await startPython({
    files: Object.fromEntries(await Promise.all(handed)),
    startup,
    bundle: { url: URL.createObjectURL(new Blob([new Uint8Array(EMPTY_TAR_BYTES)])), size: EMPTY_TAR_BYTES },
    canvas: Object.assign(document.createElement("canvas"), { id: "canvas" }),
    onProgress() {},
    onFatal() {},
    onMissing() {},
  });
  // The runtime's other files are at hand, so a game need never be suspended for one.
  python.lateFiles.isAwaited = () => false;
  for (const { url } of Object.values(files)) installed.add(url);
  python.pyimport("pygame");
  python.pyimport("asyncio");
  if (job === "game") return;
  python.pyimport("bgc_build.studio.absent").install();
  builder = python.pyimport("bgc_build.studio.guest");
  builder.warm_up();
}

/** @param {string} request @param {import("../data.js").Files} files */
async function build(request, files) {
  python.setInterruptBuffer(undefined);
  const underway = builder.Build(request, [...files]);
  try {
    for (const [url, libraries] of JSON.parse(underway.downloads_to_import())) {
      await install(url, await call("file", url));
      await loadLibraries(python, libraries);
    }
    interruptWhenBusy();
    const finished = underway.finish();
    const [outcome, own] = finished.toJs({ dict_converter: (/** @type {any} */ pairs) => new Map(pairs) });
    finished.destroy();
    return { ...JSON.parse(outcome), files: own };
  } finally {
    underway.destroy();
  }
}

addEventListener(
  "message",
  ({ ports: [port] }) => {
    call = connect(port, {
      boot,
      build,
      stop,
      play(built, saved) {
        interruptWhenBusy();
        return play({ python, call, install }, built, saved);
      },
    });
  },
  { once: true },
);
parent.postMessage(GREETING, "*");
