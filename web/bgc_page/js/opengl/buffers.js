/** Buffers. WebGL keeps those that hold indices apart from all others, so one that is used for both has a twin. */

import * as GL from "./constants.js";
import { Names } from "./state.js";

/** @typedef {{data: WebGLBuffer, indices?: WebGLBuffer, size: number, usage: number}} Buffer */

/** WebGL wants a block of uniforms to be backed up to a multiple of 16 bytes. @param {number} size */
export const padded = (size) => Math.ceil(size / 16) * 16;

export class Buffers {
  /** @type {Names<Buffer>} */
  #names = new Names();
  /** By target. @type {Record<number, Buffer | undefined>} */
  #bound = {};
  /** @type {{pointer: number, offset: number, size: number, access: number} | undefined} */
  #mapped;
  /** The places that transform feedback writes to. @type {Set<number>} */
  #feedback = new Set();
  #state;

  /** @param {import("./state.js").State} state */
  constructor(state) {
    this.#state = state;
  }

  /** @param {Buffer | undefined} buffer @param {(gl: WebGL2RenderingContext) => void} change */
  #changeBoth(buffer, change) {
    const { gl } = this.#state;
    for (const each of [buffer?.data, buffer?.indices].filter(Boolean)) {
      gl.bindBuffer(GL.COPY_WRITE_BUFFER, each ?? null);
      change(gl);
    }
  }

  /** @param {Buffer | undefined} buffer @param {number} offset @param {Uint8Array} bytes */
  #write(buffer, offset, bytes) {
    this.#changeBoth(buffer, (gl) => gl.bufferSubData(GL.COPY_WRITE_BUFFER, offset, bytes));
  }

  /** @param {Buffer | undefined} buffer @param {number} offset @param {number} size */
  #read(buffer, offset, size) {
    const [{ gl }, bytes] = [this.#state, new Uint8Array(size)];
    gl.bindBuffer(GL.COPY_WRITE_BUFFER, buffer?.data ?? null);
    if (size) gl.getBufferSubData(GL.COPY_WRITE_BUFFER, offset, bytes);
    return bytes;
  }

  /** Gives the pixels for a texture, which are in memory or in a buffer. @param {number} pointer @param {number} size */
  pixelsFrom(pointer, size) {
    const buffer = this.#bound[GL.PIXEL_UNPACK_BUFFER];
    return buffer ? this.#read(buffer, pointer, size) : pointer ? this.#state.bytes(pointer, size) : null;
  }

  /** @param {number} pointer @param {Uint8Array} bytes */
  pixelsTo(pointer, bytes) {
    const buffer = this.#bound[GL.PIXEL_PACK_BUFFER];
    if (buffer) this.#write(buffer, pointer, bytes);
    else this.#state.bytes(pointer, bytes.length).set(bytes);
  }

  /** @param {number} target @param {Buffer | undefined} buffer */
  #bind(target, buffer) {
    const { gl } = this.#state;
    this.#bound[target] = buffer;
    if (target === GL.ARRAY_BUFFER) gl.bindBuffer(target, buffer?.data ?? null);
    if (target !== GL.ELEMENT_ARRAY_BUFFER) return;
    if (buffer && !buffer.indices) {
      buffer.indices = gl.createBuffer();
      gl.bindBuffer(target, buffer.indices);
      gl.bufferData(target, this.#read(buffer, 0, buffer.size), buffer.usage);
    }
    gl.bindBuffer(target, buffer?.indices ?? null);
  }

  /** @param {number} target @param {number} index @param {number} name @param {number} offset @param {number} size */
  #bindRange(target, index, name, offset, size) {
    const buffer = this.#names.get(name);
    if (target === GL.TRANSFORM_FEEDBACK_BUFFER) this.#feedback.add(index);
    const length = target === GL.UNIFORM_BUFFER ? Math.min(padded(size), padded(buffer?.size) - offset) : size;
    this.#state.gl.bindBufferRange(target, index, buffer?.data ?? null, offset, length);
  }

  /** @returns {import("./state.js").Functions} */
  functions() {
    const [state, { gl }, bound] = [this.#state, this.#state, this.#bound];
    const create = () => ({ data: gl.createBuffer(), size: 0, usage: gl.STATIC_DRAW });
    const destroy = (/** @type {Buffer} */ { data, indices }) =>
      [data, indices].map((it) => gl.deleteBuffer(it ?? null));
    return {
      ...state.lifeCycle("Buffers", this.#names, create, destroy),
      BindBuffer: ["vii", (target, name) => this.#bind(target, this.#names.get(name))],
      BindBufferBase: [
        "viii",
        (target, index, name) => this.#bindRange(target, index, name, 0, this.#names.get(name)?.size),
      ],
      BindBufferRange: [
        "viiiii",
        (target, index, name, offset, size) => this.#bindRange(target, index, name, offset, size),
      ],
      BufferData: [
        "viiii",
        (target, size, pointer, usage) => {
          Object.assign(bound[target] ?? {}, { size, usage });
          this.#changeBoth(bound[target], () => gl.bufferData(GL.COPY_WRITE_BUFFER, padded(size), usage));
          if (pointer) this.#write(bound[target], 0, state.bytes(pointer, size));
        },
      ],
      BufferSubData: [
        "viiii",
        (target, at, size, pointer) => this.#write(bound[target], at, state.bytes(pointer, size)),
      ],
      GetBufferSubData: [
        "viiii",
        (target, at, size, to) => state.bytes(to, size).set(this.#read(bound[target], at, size)),
      ],
      CopyBufferSubData: [
        "viiiii",
        (from, to, start, at, size) => this.#write(bound[to], at, this.#read(bound[from], start, size)),
      ],
      MapBufferRange: [
        "iiiii",
        (target, offset, size, access) => {
          this.#mapped = { pointer: state.allocate(size), offset, size, access };
          state.bytes(this.#mapped.pointer, size).set(this.#read(bound[target], offset, size));
          return this.#mapped.pointer;
        },
      ],
      UnmapBuffer: [
        "ii",
        (target) => {
          const { pointer = 0, offset = 0, size = 0, access = 0 } = this.#mapped ?? {};
          if (access & GL.MAP_WRITE_BIT) this.#write(bound[target], offset, state.bytes(pointer, size));
          state.free(pointer);
          this.#mapped = undefined;
          return 1;
        },
      ],
      // WebGL lets a buffer be bound nowhere else while it is bound for feedback.
      BeginTransformFeedback: [
        "vi",
        (mode) => {
          for (const target of [GL.ARRAY_BUFFER, GL.COPY_WRITE_BUFFER]) gl.bindBuffer(target, null);
          gl.beginTransformFeedback(mode);
        },
      ],
      EndTransformFeedback: [
        "v",
        () => {
          gl.endTransformFeedback();
          for (const index of this.#feedback) gl.bindBufferBase(GL.TRANSFORM_FEEDBACK_BUFFER, index, null);
        },
      ],
    };
  }
}
