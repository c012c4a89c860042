/** A desktop's OpenGL 3.3 on WebGL 2, as far as moderngl and zengl use it. docs/shaders.md lists what differs. */

import { Buffers } from "./buffers.js";
import { Copies } from "./copies.js";
import { drawingFunctions } from "./drawing.js";
import { Framebuffers } from "./framebuffers.js";
import { withOwnPlaces } from "./locate.js";
import { Programs } from "./programs.js";
import { State } from "./state.js";
import { Textures } from "./textures.js";

/** A desktop has all of this without asking. */
const EXTENSIONS = ["EXT_color_buffer_float", "EXT_color_buffer_half_float", "EXT_float_blend", "EXT_texture_norm16"];

/** @param {WebGL2RenderingContext} gl @param {any} python @param {import("./translator.js").Translator} translator */
export function desktopContext(gl, python, translator) {
  for (const name of EXTENSIONS) gl.getExtension(name);
  const state = new State(gl, python._module);
  const buffers = new Buffers(state);
  const textures = new Textures(state, buffers);
  const framebuffers = new Framebuffers(state, textures, buffers);
  const programs = new Programs(state, (source, isFragment) => {
    const translation = translator.translate(source, isFragment);
    return translation.log ? { ...translation, log: withOwnPlaces(python.FS, source, translation.log) } : translation;
  });
  /** @type {import("./state.js").Functions} */
  const functions = {
    ...Object.assign({}, ...[buffers, textures, framebuffers, programs].map((part) => part.functions())),
    ...drawingFunctions(state, framebuffers, programs, new Copies(state, textures, framebuffers)),
  };
  /** @type {Map<string, number>} */
  const addresses = new Map();
  return {
    /** Gives a function's address for C, or 0 if there is none. @param {string} name */
    address(name) {
      const [signature, run] = functions[name.slice("gl".length)] ?? [];
      // Emscripten gives one function one address, though several names may share it with other signatures.
      const own = (/** @type {number[]} */ ...values) => run(...values);
      if (signature && !addresses.has(name)) addresses.set(name, python._module.addFunction(own, signature));
      return addresses.get(name) ?? 0;
    },
    /** @param {number} width @param {number} height @param {number} samples */
    resize(width, height, samples) {
      framebuffers.resizeWindow(width, height, samples);
      for (const name of ["Viewport", "Scissor"]) functions[name][1](0, 0, width, height);
    },
    present: () => framebuffers.present(),
  };
}
