/** OpenGL for a trial run. It draws nothing, but it translates the game's shaders, and so finds their errors. */

import * as GL from "../opengl/constants.js";
import { desktopContext } from "../opengl/context.js";
import { keyOf, Translator } from "../opengl/translator.js";

const LIMITS = {
  MAX_SAMPLES: [GL.MAX_SAMPLES, 4],
  MAX_TEXTURE_IMAGE_UNITS: [0x8872, 16],
  MAX_COLOR_ATTACHMENTS: [0x8cdf, 8],
  MAX_TEXTURE_SIZE: [0xd33, 8192],
};

/** A WebGL context whose every call succeeds. @returns {any} */
function idleContext() {
  const values = new Map(/** @type {[number, unknown][]} */ (Object.values(LIMITS)));
  const answers = {
    getParameter: (/** @type {number} */ name) => values.get(name),
    scissor: (/** @type {number[]} */ ...box) => values.set(GL.SCISSOR_BOX, box),
    checkFramebufferStatus: () => GL.FRAMEBUFFER_COMPLETE,
    getExtension: () => null,
    getUniform: () => 0,
    getError: () => 0,
  };
  const names = Object.fromEntries(Object.entries(LIMITS).map(([name, [number]]) => [name, number]));
  return new Proxy(Object.assign(Object.create(names), answers), { get: (known, name) => known[name] ?? (() => ({})) });
}

/** @param {any} python @param {WebAssembly.Module} module @param {string[]} written the shaders that the game spells out */
function trialOpenGl(python, module, written) {
  const translator = new Translator({}, () => module);
  // One that cannot be translated as it stands is most likely a template.
  const failed = written.filter((source) => translator.translate(source, !source.includes("gl_Position")).log);
  const known = new Set(written.flatMap((source) => [keyOf(source, true), keyOf(source, false)]));
  const context = desktopContext(idleContext(), python, translator);
  return {
    start: () => true,
    show: context.resize,
    hide() {},
    present() {},
    address: context.address,
    report: () => ({
      table: translator.table,
      needsTranslator: failed.length > 0 || Object.keys(translator.table).some((key) => !known.has(key)),
    }),
  };
}

Object.assign(globalThis, { trialOpenGl });
