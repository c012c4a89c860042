/** The runtime's boot script: from downloaded parts to an interpreter that can import pygame. */

import { recall, reuse } from "./bytecode.js";
import { readTar } from "./tar.js";

/** @typedef {import("./tar.js").Files} Files */

const GAME_FOLDER = "/game";
const BUNDLE_PREFIX = "assets/";
const ENVIRONMENT = {
  PYGAME_HIDE_SUPPORT_PROMPT: "1",
  PYTHONDONTWRITEBYTECODE: "1",
  SDL_EMSCRIPTEN_KEYBOARD_ELEMENT: "#none",
};

/** @param {any} FS @param {Files} files paths from the root */
function writeFiles(FS, files) {
  const folders = new Set();
  for (const [path, contents] of files) {
    const folder = `/${path.slice(0, path.lastIndexOf("/"))}`;
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(`/${path}`, contents, { canOwn: true });
  }
}

/**
 * An import cannot wait, so this blocks. Only text can be requested that way on the main thread.
 * @param {string} url
 * @returns {Uint8Array}
 */
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${url} gave error ${request.status}`);
  const { responseText } = request;
  const bytes = new Uint8Array(responseText.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = responseText.charCodeAt(at);
  return bytes;
}

/**
 * @param {(config: object) => Promise<any>} loadPyodide
 * @param {any} build what the builder knows: Pyodide's lock file, and where pygame's side module belongs
 * @param {Record<string, Promise<any>>} parts
 */
async function startInterpreter(loadPyodide, build, parts) {
  const { "python-wasm": python, "pygame-wasm": pygame, bundle, ...libraries } = parts;
  /** @type {any} */
  const pyodide = await new Promise((resolve, reject) => {
    // Pyodide would log a failure in these hooks and then wait for ever.
    /** @param {unknown} error */
    const halt = (error) => new Promise(() => reject(error));
    loadPyodide({
      indexURL: "/",
      lockFileContents: build.lock,
      env: { ...ENVIRONMENT },
      /** @param {Promise<any>} sentinel */
      instantiateWasm: (sentinel) => (/** @type {any} */ imports, /** @type {Function} */ done) => {
        Promise.all([python, sentinel])
          .then(async ([module, sentinel]) => {
            imports.sentinel = sentinel;
            done(await WebAssembly.instantiate(module, imports), module);
          })
          .catch(halt);
      },
      /** @param {any} FS */
      fsInit: (FS) =>
        Promise.all(Object.values(libraries).map(async (files) => writeFiles(FS, await files))).catch(halt),
    }).then(resolve, reject);
  });

  // dlopen looks here before it reads and compiles the file, which is therefore left empty.
  const { preloadedWasm, loadWebAssemblyModule } = pyodide._module;
  const flags = { loadAsync: true, nodelete: true };
  preloadedWasm[build.sideModule] = await loadWebAssemblyModule(await pygame, flags, build.sideModule, {});
  return pyodide;
}

/**
 * @param {(config: object) => Promise<any>} loadPyodide
 * @param {any} build
 */
export function booter(loadPyodide, build) {
  /**
   * @param {object} options
   * @param {Record<string, Promise<any>>} options.parts by role: compiled modules, and archives' files
   * @param {Record<string, {url: string}>} options.files
   * @param {HTMLCanvasElement} options.canvas
   * @param {(error: Error) => void} options.onFatal
   */
  return async ({ parts, files, canvas, onFatal }) => {
    try {
      const bytecode = recall();
      const pyodide = await startInterpreter(loadPyodide, build, parts);
      const { FS } = pyodide;
      pyodide.canvas.setCanvas2D(canvas);
      pyodide.pyimport("_bgc_library").install(
        Object.keys(parts).join(" "),
        (/** @type {string} */ role) => fetchNow(files[role].url),
        (/** @type {any} */ tar) => writeFiles(FS, readTar(tar.toJs())),
      );

      /** @type {Files} */
      const bundle = await parts.bundle;
      const assets = bundle.filter(([path]) => path.startsWith(BUNDLE_PREFIX));
      FS.mkdirTree(GAME_FOLDER);
      writeFiles(
        FS,
        assets.map(([path, contents]) => [`${GAME_FOLDER.slice(1)}/${path.slice(BUNDLE_PREFIX.length)}`, contents]),
      );
      FS.chdir(GAME_FOLDER);
      // In place of "", so that a game which changes folder can still import its own modules.
      pyodide._api.sys.path.set(0, GAME_FOLDER);

      pyodide._api.on_fatal = onFatal;
      await reuse(pyodide, bytecode);
      return pyodide;
    } catch (cause) {
      throw new Error(`Python could not start in this browser: ${/** @type {any} */ (cause)?.message ?? cause}`, {
        cause,
      });
    }
  };
}
