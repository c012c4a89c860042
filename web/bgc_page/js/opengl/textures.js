/** Textures and samplers. */

import * as GL from "./constants.js";
import { acceptedLayout, byteLength, converted, storedFormat, typed } from "./pixels.js";
import { Names, unsupported } from "./state.js";

/** What a framebuffer can draw into. A multisample texture is a `renderbuffer`, as WebGL has no other kind.
 * @typedef {object} Image
 * @property {WebGLTexture} [texture]
 * @property {WebGLRenderbuffer} [renderbuffer]
 * @property {number[]} size
 * @property {number} internal its format
 * @property {number} type of its pixels
 * @property {Map<number, number>} parameters
 * @property {number[]} swizzle
 * @property {boolean} [isCopied] whether `copy` is up to date
 * @property {WebGLTexture} [copy] what a shader reads in its place: see copies.js
 * @property {boolean} [hasMipmaps] */

export const NO_SWIZZLE = [0, 1, 2, 3].map((channel) => GL.RED + channel);

/** @returns {Image} */
export const newImage = () => ({
  size: [0, 0, 1],
  internal: 0,
  type: GL.UNSIGNED_BYTE,
  parameters: new Map(),
  swizzle: [...NO_SWIZZLE],
});

/** @param {number} target a cube's face stands for the cube */
const bindingOf = (target) =>
  target >= GL.TEXTURE_CUBE_MAP_POSITIVE_X && target < GL.TEXTURE_CUBE_MAP_POSITIVE_X + 6
    ? GL.TEXTURE_CUBE_MAP
    : target;

export class Textures {
  /** @type {Names<Image>} */
  names = new Names();
  activeUnit = 0;
  /** By unit, and then by target. @type {Record<number, Image | undefined>[]} */
  #units = [];
  /** @type {Names<WebGLSampler>} */
  #samplers = new Names();
  #state;
  #buffers;
  #hasAnisotropy;
  #filtersFloats;

  /** @param {import("./state.js").State} state @param {import("./buffers.js").Buffers} buffers */
  constructor(state, buffers) {
    this.#state = state;
    this.#buffers = buffers;
    this.#hasAnisotropy = Boolean(state.gl.getExtension("EXT_texture_filter_anisotropic"));
    this.#filtersFloats = Boolean(state.gl.getExtension("OES_texture_float_linear"));
  }

  /** @param {number} target */
  bound(target, unit = this.activeUnit) {
    return this.#units[unit]?.[bindingOf(target)];
  }

  /** Gives the value that WebGL takes for a parameter, if it has that one. @param {number} name @param {number} value */
  #accepted(name, value) {
    if (name === GL.TEXTURE_LOD_BIAS || (name === GL.TEXTURE_MAX_ANISOTROPY && !this.#hasAnisotropy)) return;
    return value === GL.CLAMP_TO_BORDER ? GL.CLAMP_TO_EDGE : value;
  }

  /** Sets an image's parameters on the texture that is bound. @param {number} target @param {Image} image */
  applyParameters(target, { parameters, internal, type }) {
    const { gl } = this.#state;
    // WebGL reads black from a texture that it has been told to filter and cannot.
    const isRawDepth = internal === GL.DEPTH_COMPONENT24 && !parameters.get(GL.TEXTURE_COMPARE_MODE);
    const isUnfiltered = isRawDepth || (type === GL.FLOAT && internal !== GL.DEPTH_COMPONENT24 && !this.#filtersFloats);
    for (const [name, wanted] of parameters) {
      const isFilter = name === GL.TEXTURE_MIN_FILTER || name === GL.TEXTURE_MAG_FILTER;
      const value = this.#accepted(name, isFilter && isUnfiltered ? GL.NEAREST : wanted);
      if (value !== undefined) gl.texParameterf(target, name, value);
    }
  }

  /** @param {number} target @param {number} name @param {number} value */
  #setParameter(target, name, value) {
    const image = this.bound(target);
    if (!image || image.renderbuffer) return;
    const channel = name - GL.TEXTURE_SWIZZLE_R;
    if (channel in NO_SWIZZLE) {
      if (target !== GL.TEXTURE_2D && value !== NO_SWIZZLE[channel])
        unsupported("swizzle for a cube, an array or a volume");
      image.isCopied &&= image.swizzle[channel] === value;
      image.swizzle[channel] = value;
    } else if (image.parameters.get(name) !== value) {
      image.parameters.set(name, value);
      image.isCopied = false;
      this.applyParameters(target, image);
    }
  }

  /** Gives the last three arguments of a call that uploads pixels.
   * @param {Image} image @param {number[]} size @param {number} format @param {number} type @param {number} pointer
   * @returns {[number, number, any]} */
  #upload(image, [width, height, depth], format, type, pointer) {
    const given = { width, rows: height * depth, format, type, alignment: this.#state.alignment[GL.UNPACK_ALIGNMENT] };
    const [accepted, bytes] = [
      acceptedLayout(image.internal, given),
      this.#buffers.pixelsFrom(pointer, byteLength(given)),
    ];
    const pixels = bytes && typed(bytes, type);
    image.isCopied = false;
    return [accepted.format, accepted.type, pixels && accepted !== given ? converted(pixels, given, accepted) : pixels];
  }

  /** @param {number} target @param {number} level @param {number} internal @param {number[]} size @param {number} type */
  #allocated(target, level, internal, size, type) {
    const image = this.bound(target) ?? newImage();
    if (!level) Object.assign(image, { internal, size, type });
    this.applyParameters(bindingOf(target), image);
    return image;
  }

  /** @param {Image} image @param {number} samples @param {number} internal @param {number} width @param {number} height */
  allocateRenderbuffer(image, samples, internal, width, height) {
    const { gl } = this.#state;
    const isFloat =
      [GL.RGBA16F, GL.RGBA32F].includes(storedFormat(internal)) || (internal >= 0x822d && internal <= 0x8230);
    Object.assign(image, { internal, size: [width, height, 1], type: isFloat ? GL.FLOAT : GL.UNSIGNED_BYTE });
    image.renderbuffer ??= gl.createRenderbuffer();
    gl.bindRenderbuffer(GL.RENDERBUFFER, image.renderbuffer);
    const count = Math.min(samples, gl.getParameter(GL.MAX_SAMPLES));
    gl.renderbufferStorageMultisample(GL.RENDERBUFFER, count, storedFormat(internal), width, height);
  }

  /** @param {Image} image */
  destroy = ({ texture, copy, renderbuffer }) => {
    for (const each of [texture, copy]) this.#state.gl.deleteTexture(each ?? null);
    this.#state.gl.deleteRenderbuffer(renderbuffer ?? null);
  };

  /** @returns {import("./state.js").Functions} */
  functions() {
    const [state, { gl }] = [this.#state, this.#state];
    const image = (/** @type {number} */ target) => this.bound(target) ?? newImage();
    /** @type {(sampler: number, name: number, value: number) => void} */
    const setSampler = (sampler, name, wanted) => {
      const value = this.#accepted(name, wanted);
      if (value !== undefined) gl.samplerParameterf(this.#samplers.get(sampler), name, value);
    };
    /** @param {number} target @param {number} level @param {number} internal @param {number[]} size
     * @param {number} format @param {number} type @param {number} pointer */
    const allocateAndUpload = (target, level, internal, size, format, type, pointer) =>
      this.#upload(this.#allocated(target, level, internal, size, type), size, format, type, pointer);
    return {
      ...state.lifeCycle("Textures", this.names, () => ({ ...newImage(), texture: gl.createTexture() }), this.destroy),
      ...state.lifeCycle(
        "Samplers",
        this.#samplers,
        () => gl.createSampler(),
        (it) => gl.deleteSampler(it),
      ),
      ActiveTexture: [
        "vi",
        (unit) => {
          this.activeUnit = unit - GL.TEXTURE0;
          gl.activeTexture(unit);
        },
      ],
      BindTexture: [
        "vii",
        (target, name) => {
          this.#units[this.activeUnit] ??= {};
          this.#units[this.activeUnit][target] = this.names.get(name);
          if (target !== GL.TEXTURE_2D_MULTISAMPLE) gl.bindTexture(target, this.names.get(name)?.texture ?? null);
        },
      ],
      TexParameteri: ["viii", (target, name, value) => this.#setParameter(target, name, value)],
      TexParameterf: ["viif", (target, name, value) => this.#setParameter(target, name, value)],
      GetTexParameteriv: [
        "viii",
        (target, name, to) =>
          state.putIntegers(
            to,
            image(target).swizzle[name - GL.TEXTURE_SWIZZLE_R] ?? image(target).parameters.get(name),
          ),
      ],
      GetTexLevelParameteriv: [
        "viiii",
        (target, level, name, to) => state.putIntegers(to, image(target).size[name - GL.TEXTURE_WIDTH] >> level),
      ],
      TexImage2D: [
        "viiiiiiiii",
        (target, level, internal, width, height, _, format, type, pointer) => {
          const pixels = allocateAndUpload(target, level, internal, [width, height, 1], format, type, pointer);
          gl.texImage2D(target, level, storedFormat(internal), width, height, 0, ...pixels);
        },
      ],
      TexImage3D: [
        "viiiiiiiiii",
        (target, level, internal, width, height, depth, _, format, type, pointer) => {
          const pixels = allocateAndUpload(target, level, internal, [width, height, depth], format, type, pointer);
          gl.texImage3D(target, level, storedFormat(internal), width, height, depth, 0, ...pixels);
        },
      ],
      TexSubImage2D: [
        "viiiiiiiii",
        (target, level, x, y, width, height, format, type, pointer) =>
          gl.texSubImage2D(
            target,
            level,
            x,
            y,
            width,
            height,
            ...this.#upload(image(target), [width, height, 1], format, type, pointer),
          ),
      ],
      TexSubImage3D: [
        "viiiiiiiiiii",
        (target, level, x, y, z, width, height, depth, format, type, pointer) => {
          const pixels = this.#upload(image(target), [width, height, depth], format, type, pointer);
          gl.texSubImage3D(target, level, x, y, z, width, height, depth, ...pixels);
        },
      ],
      TexImage2DMultisample: [
        "viiiiii",
        (target, samples, internal, width, height) =>
          this.allocateRenderbuffer(image(target), samples, internal, width, height),
      ],
      GenerateMipmap: [
        "vi",
        (target) => {
          Object.assign(image(target), { hasMipmaps: true, isCopied: false });
          gl.generateMipmap(target);
        },
      ],
      PixelStorei: [
        "vii",
        (name, value) => {
          state.alignment[name] = value;
          if (name === GL.UNPACK_ALIGNMENT) gl.pixelStorei(name, value);
        },
      ],
      BindSampler: ["vii", (unit, name) => gl.bindSampler(unit, this.#samplers.get(name) ?? null)],
      SamplerParameteri: ["viii", setSampler],
      SamplerParameterf: ["viif", setSampler],
      // This sets only the colour of a border, and an edge stands in for that.
      SamplerParameterfv: ["viii", () => {}],
    };
  }
}
