/** The runtime's boot script: from downloaded parts to an interpreter that can import pygame. */

import { loadBytecode, useBytecode } from "./bytecode.js";
import { LateFiles } from "./late.js";
import { numpyRepairs } from "./numpy.js";
import { withPieces } from "./pieces.js";
import { loadPygame, repairs } from "./pygame.js";
import { readTar } from "./tar.js";

/** @typedef {import("./tar.js").Files} Files */
/**
 * @typedef {object} Options
 * @property {Record<string, Promise<any>>} parts by role: compiled modules, and archives' files
 * @property {Record<string, {url: string}>} files those that the page knows of, by role
 * @property {HTMLCanvasElement} canvas
 * @property {() => Promise<void>} [prepare] what the page must wait for before it starts the game
 * @property {(error: Error) => void} onFatal
 */

const GAME_FOLDER = "/game";
const BUNDLE_PREFIX = "assets/";
const ENVIRONMENT = {
  PYGAME_HIDE_SUPPORT_PROMPT: "1",
  PYTHONDONTWRITEBYTECODE: "1",
  SDL_EMSCRIPTEN_KEYBOARD_ELEMENT: "#none",
  // SDL's renderer for WebGL stops the interpreter, and would take the canvas from the page.
  SDL_RENDER_DRIVER: "software",
};

/** @param {any} bytes Python's, which are released @returns {Uint8Array} */
function copied(bytes) {
  const copy = bytes.toJs();
  bytes.destroy();
  return copy;
}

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
 * @param {(config: object) => Promise<any>} loadPyodide
 * @param {any} build what the builder knows: Pyodide's lock file, the layout of pygame's wheel, and the pieces
 * @param {Record<string, Promise<any>>} parts
 * @param {LateFiles} late
 * @returns {Promise<any>}
 */
function startInterpreter(loadPyodide, build, parts, late) {
  const instantiate = withPieces(build.pieces.python, parts, late);
  const libraries = Object.keys(parts).filter((role) => role !== "bundle" && !role.endsWith("wasm"));
  return new Promise((resolve, reject) => {
    // Pyodide would log a failure in these hooks and then wait for ever.
    /** @param {unknown} error */
    const halt = (error) => new Promise(() => reject(error));
    loadPyodide({
      // Nothing is fetched from here, but it must be an address even in the studio's frames, which have none.
      indexURL: globalThis.document?.baseURI ?? "/",
      lockFileContents: build.lock,
      env: { ...ENVIRONMENT },
      /** @param {Promise<any>} sentinel */
      instantiateWasm: (sentinel) => (/** @type {any} */ imports, /** @type {Function} */ done) => {
        Promise.all([parts["python-wasm"], sentinel])
          .then(async ([module, sentinel]) => {
            imports.sentinel = sentinel;
            done(await instantiate(module, imports), module);
          })
          .catch(halt);
      },
      /** @param {any} FS */
      fsInit: (FS) => Promise.all(libraries.map(async (role) => writeFiles(FS, await parts[role]))).catch(halt),
    }).then(resolve, reject);
  });
}

/**
 * @param {(config: object) => Promise<any>} loadPyodide
 * @param {any} build
 */
export function makeBoot(loadPyodide, build) {
  /** @param {Options & import("./late.js").Host} options */
  return async ({ parts, files, canvas, prepare, onFatal, ...host }) => {
    const { names, later, forSaving } = /** @type {any} */ (globalThis).bgcRuntime;
    const urlOf = (/** @type {string} */ role) => files[role]?.url ?? files.boot.url.replace(/[^/]*$/, names[role]);
    const late = new LateFiles(urlOf, host);
    const fetchAhead = async () => {
      const roles = Object.keys(parts).flatMap((role) => later[role] ?? []);
      await late.fetchAhead(roles.filter((role) => !(role in parts)));
      document.dispatchEvent(new Event("bgc-runtime:complete"));
    };
    // The build's survey of the library runs this under Node, where there is no page.
    globalThis.document?.addEventListener("bgc:ready", fetchAhead, { once: true });
    const bytecode = loadBytecode();
    const pyodide = await startInterpreter(loadPyodide, build, parts, late);
    const { FS, _module: emscripten } = pyodide;
    await loadPygame(emscripten, build.pygame, parts, late, withPieces(build.pieces.pygame, parts, late));
    pyodide.pyimport("_bgc_pygame").repairs = { ...repairs(emscripten), ...numpyRepairs(emscripten) };
    pyodide.canvas.setCanvas2D(canvas);
    /** @param {string} role @param {(bytes: Uint8Array) => any} decompress */
    const unpack = (role, decompress) => {
      try {
        late.take(role, (bytes) => writeFiles(FS, readTar(copied(decompress(bytes)))));
      } catch (error) {
        // This stops Python. An `except` around a game's loading would take an exception for a damaged save.
        pyodide._api.fatal_error(error);
      }
    };
    pyodide.pyimport("_bgc_library").install(Object.keys(parts).join(" "), unpack);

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
    pyodide.lateFiles = late;
    pyodide.rolesForSaving = forSaving?.filter((/** @type {string} */ role) => !(role in parts));
    // The service worker marks the page in this way. Looking on every visit would slow every start.
    if (globalThis.document?.getElementById("no-network")) {
      await late.findKept(Object.keys(names).filter((role) => !(role in parts)));
    }
    await prepare?.();
    await useBytecode(pyodide, bytecode);
    return pyodide;
  };
}
