/** Gives a game with shaders its OpenGL window: a canvas under SDL's own, which goes on taking the input. */

import { fetchNow } from "../../../bgc_build/runtime/js/requests.js";
import { desktopContext } from "../opengl/context.js";
import { Translator } from "../opengl/translator.js";

/**
 * Resolves to a function that gives each interpreter what bgc_pygbag/desktop/opengl.py needs.
 * @param {object} options
 * @param {string} [options.shaders] the address of the table of translations
 * @param {string} [options.translator] the address of the module that translates any others
 * @param {boolean} [options.needsTranslator] whether the game puts shaders together as it runs
 * @param {HTMLCanvasElement} options.canvas SDL's
 * @param {() => void} options.onLost
 * @param {(details: unknown) => void} options.onMissing
 */
export async function loadOpenGl({ shaders, translator: url = "", needsTranslator, canvas, onLost, onMissing }) {
  /** @type {WebAssembly.Module | undefined} */
  let module;
  async function fetchAhead() {
    module ??= await WebAssembly.compile(await (await fetch(url)).arrayBuffer());
  }
  if (needsTranslator) document.addEventListener("bgc:ready", () => fetchAhead().catch(() => {}), { once: true });
  function getModule() {
    try {
      module ??= new WebAssembly.Module(fetchNow(url));
      return module;
    } catch (error) {
      onMissing(error);
      throw error;
    }
  }
  const translator = new Translator(shaders ? await (await fetch(shaders)).json() : {}, getModule);

  /** @param {any} python @param {AbortSignal} signal says when the run is discarded */
  return (python, signal) => {
    const picture = Object.assign(document.createElement("canvas"), { id: "opengl", className: "smooth" });
    picture.setAttribute("aria-hidden", "true");
    picture.addEventListener("webglcontextlost", onLost, { signal });
    /** @type {ReturnType<typeof desktopContext> | undefined} */
    let context;
    function hide() {
      picture.remove();
      canvas.style.opacity = "";
    }
    signal.addEventListener("abort", hide);
    return {
      /** Says whether this browser has WebGL 2. */
      start() {
        const gl = picture.getContext("webgl2", { alpha: false, antialias: false, depth: false });
        context ??= gl ? desktopContext(gl, python, translator) : undefined;
        return Boolean(context);
      },
      /** @param {number} width @param {number} height @param {number} samples */
      show(width, height, samples) {
        Object.assign(picture, { width, height });
        context?.resize(width, height, samples);
        canvas.before(picture);
        canvas.style.opacity = "0";
      },
      hide,
      present: () => context?.present(),
      address: (/** @type {string} */ name) => context?.address(name),
    };
  };
}
