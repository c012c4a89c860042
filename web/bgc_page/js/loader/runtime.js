/** Starts Python with pygame. This part only downloads: the runtime's own boot script does the rest. */

import { tr } from "../language/translate.js";
import { fetchOnce, keepCopy } from "../offline/fetch-once.js";
import { downloader } from "./download.js";
import { loadLibraries } from "./packages.js";

/** @typedef {import("./download.js").Download} Download `size` is the file's size on disk. */

/** A linked script is compiled once for all visits. @param {string} src */
const link = (src) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
  );

/** What the boot script exports. It throws if the script has not run to its end. */
function defined() {
  const { boot, readTar } = /** @type {any} */ (globalThis).bgcRuntime;
  return { boot, readTar };
}

/**
 * Resolves to the Pyodide object, with the game unpacked in /game. A rejection's message is meant for a player.
 * @param {object} options
 * @param {Record<string, Download>} options.files by role, at least those of `startup`
 * @param {string[]} options.startup the roles to fetch now
 * @param {string[]} [options.libraries] the compiled modules of the game's packages
 * @param {Download} options.bundle pygbag's .tar.gz
 * @param {HTMLCanvasElement} options.canvas
 * @param {(bytes: number) => void} options.onProgress
 * @param {() => Promise<void>} [options.prepare] awaited once Python is up
 * @param {(error: Error) => void} options.onFatal called if the interpreter dies after it has started
 * @param {(details: unknown) => void} options.onMissing called if a file that it needs later cannot be had
 * @returns {Promise<any>}
 */
export function startPython({ files, startup, libraries = [], bundle, onProgress, ...options }) {
  return new Promise((resolve, reject) => {
    if (!globalThis.WebAssembly)
      throw new Error(tr("This game needs WebAssembly, which this browser lacks or has turned off."));
    if (!globalThis.DecompressionStream) throw new Error(tr("This browser is too old for the game. Please update it."));

    const download = downloader([bundle, ...startup.map((role) => files[role])], onProgress, reject);
    /** @param {Response} response */
    const evaluate = async (response) => {
      Function(await response.text())();
      return defined();
    };
    const script = download(files.boot, evaluate, () => link(files.boot.url).then(defined));
    /** @param {Response} response */
    const compile = (response) => WebAssembly.compileStreaming(response);
    /** @param {Response} response */
    const untar = async (response) => {
      const bytes = await response.arrayBuffer();
      return (await script).readTar(new Uint8Array(bytes));
    };
    /** @type {Record<string, Promise<unknown>>} */
    const parts = { bundle: download(bundle, untar) };
    for (const role of startup) {
      if (role !== "boot") parts[role] = download(files[role], role.endsWith("wasm") ? compile : untar);
    }
    script
      .then((runtime) => runtime.boot({ parts, files, fetchFile: fetchOnce, keepCopy, ...options }))
      .catch((cause) => {
        throw new Error(tr("Python could not start in this browser: {cause}", { cause: cause?.message ?? cause }), {
          cause,
        });
      })
      .then((python) => loadLibraries(python, libraries))
      .then(resolve, reject);
  });
}
