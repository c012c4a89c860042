/** What the parts of our OpenGL share: WebGL's context, the interpreter's memory, and the objects that have names. */

import * as GL from "./constants.js";

/** A part gives its functions by their names without "gl". A signature has the result first, as Emscripten's do.
 * @typedef {Record<string, [signature: string, run: (...numbers: number[]) => unknown]>} Functions */

/** Stops the game, which would otherwise draw a wrong picture. @param {string} what */
export function unsupported(what) {
  throw new Error(`WebGL 2 has no ${what}.`);
}

/** The objects of one kind. OpenGL names them by numbers, and 0 is none. @template T */
export class Names {
  /** @type {Map<number, T>} */
  #objects = new Map();
  #last = 0;

  /** @param {T} object */
  add(object) {
    this.#objects.set(++this.#last, object);
    return this.#last;
  }

  /** @param {number} name */
  get = (name) => /** @type {T} */ (this.#objects.get(name));

  /** @param {T | undefined} object */
  nameOf = (object) => [...this.#objects].find(([, each]) => each === object)?.[0] ?? 0;

  /** @param {number} name @param {(object: T) => void} destroy */
  remove(name, destroy) {
    if (this.#objects.has(name)) destroy(this.get(name));
    this.#objects.delete(name);
  }
}

export class State {
  /** @type {Set<number>} */
  enabled = new Set();
  viewport = [0, 0, 0, 0];
  colourMask = [true, true, true, true];
  /** @type {Record<number, number>} */
  alignment = { [GL.PACK_ALIGNMENT]: 4, [GL.UNPACK_ALIGNMENT]: 4 };
  /** @type {WebGLVertexArrayObject | null} */
  vertexArray = null;
  /** @type {WebGLProgram | null} */
  program = null;
  #emscripten;

  /** @param {WebGL2RenderingContext} gl @param {any} emscripten */
  constructor(gl, emscripten) {
    this.gl = gl;
    this.#emscripten = emscripten;
  }

  /** Views the memory, which is a new buffer whenever it has grown.
   * @param {any} Type a typed array @param {number} pointer @param {number} count */
  view(Type, pointer, count) {
    const [{ buffer }, start] = [this.#emscripten.HEAPU8, pointer >>> 0];
    if (start % Type.BYTES_PER_ELEMENT === 0) return new Type(buffer, start, count);
    return new Type(buffer.slice(start, start + count * Type.BYTES_PER_ELEMENT));
  }

  /** @param {number} pointer @param {number} count @returns {Uint8Array} */
  bytes = (pointer, count) => this.view(Uint8Array, pointer, count);
  /** @param {number} pointer @param {number} count @returns {Int32Array} */
  integers = (pointer, count) => this.view(Int32Array, pointer, count);
  /** @param {number} pointer @param {number} [length] @returns {string} */
  text = (pointer, length) => this.#emscripten.UTF8ToString(pointer >>> 0, length);
  /** @param {number} size @returns {number} */
  allocate = (size) => this.#emscripten._PyMem_RawMalloc(size);
  /** @param {number} pointer */
  free = (pointer) => this.#emscripten._PyMem_RawFree(pointer);

  /** @param {number} pointer which may be null @param {number[]} values */
  putIntegers(pointer, ...values) {
    if (pointer) this.integers(pointer, values.length).set(values);
  }

  /** Copies a text out in OpenGL's way. @param {string} text @param {number} room @param {number} length @param {number} pointer */
  putText(text, room, length, pointer) {
    const target = this.bytes(pointer, room);
    const encoded = new TextEncoder().encode(text).subarray(0, Math.max(0, room - 1));
    target.fill(0).set(encoded);
    this.putIntegers(length, encoded.length);
  }

  /** Makes glGenBuffers and glDeleteBuffers, or their like for another `kind`.
   * @template T @param {string} kind @param {Names<T>} names @param {() => T} create @param {(object: T) => void} destroy
   * @returns {Functions} */
  lifeCycle(kind, names, create, destroy) {
    const generate = (/** @type {number} */ count) => Array.from({ length: count }, () => names.add(create()));
    return {
      [`Gen${kind}`]: ["vii", (count, pointer) => this.putIntegers(pointer, ...generate(count))],
      [`Delete${kind}`]: [
        "vii",
        (count, pointer) => {
          for (const name of this.integers(pointer, count)) names.remove(name, destroy);
        },
      ],
    };
  }

  /** Does some drawing of our own with the game's tests and masks switched off. @param {() => void} draw */
  unhindered(draw) {
    const { gl } = this;
    const hindering = [GL.BLEND, GL.CULL_FACE, GL.DEPTH_TEST, GL.SCISSOR_TEST, GL.STENCIL_TEST, GL.RASTERIZER_DISCARD];
    const active = hindering.filter((capability) => this.enabled.has(capability));
    for (const capability of active) gl.disable(capability);
    gl.colorMask(true, true, true, true);
    draw();
    gl.colorMask(.../** @type {[boolean, boolean, boolean, boolean]} */ (this.colourMask));
    for (const capability of active) gl.enable(capability);
  }
}
