/** Converts between the layouts of pixels that a desktop's OpenGL takes, and the few that WebGL does. */

import * as GL from "./constants.js";

/** @type {Record<number, any>} */
const ARRAYS = {
  [GL.BYTE]: Int8Array,
  [GL.UNSIGNED_BYTE]: Uint8Array,
  [GL.SHORT]: Int16Array,
  [GL.UNSIGNED_SHORT]: Uint16Array,
  [GL.HALF_FLOAT]: Uint16Array,
  [GL.INT]: Int32Array,
  [GL.UNSIGNED_INT]: Uint32Array,
  [GL.UNSIGNED_INT_24_8]: Uint32Array,
  [GL.FLOAT]: Float32Array,
};
/** Any other format has one. @type {Record<number, number>} */
const CHANNELS = {
  [GL.RG]: 2,
  [GL.RG_INTEGER]: 2,
  [GL.RGB]: 3,
  [GL.RGB_INTEGER]: 3,
  [GL.RGBA]: 4,
  [GL.RGBA_INTEGER]: 4,
};
const HALF_ONE = 0x3c00;

/** @typedef {{width: number, rows: number, format: number, type: number, alignment: number}} Layout */

export const isInteger = (/** @type {number} */ format) =>
  [GL.RED_INTEGER, GL.RG_INTEGER, GL.RGB_INTEGER, GL.RGBA_INTEGER].includes(format);

/** @param {Layout} layout */
function measure({ width, rows, format, type, alignment }) {
  const [channels, { BYTES_PER_ELEMENT: size }] = [CHANNELS[format] ?? 1, ARRAYS[type]];
  const stride = (Math.ceil((width * channels * size) / alignment) * alignment) / size;
  return { channels, stride, length: rows && (rows - 1) * stride + width * channels, size };
}

/** @param {Layout} layout */
export const byteLength = (layout) => measure(layout).length * measure(layout).size;

/** Views bytes as the kind of array that WebGL wants for their type. @param {Uint8Array} bytes @param {number} type */
export function typed(bytes, type) {
  const { BYTES_PER_ELEMENT: size } = ARRAYS[type];
  const aligned = bytes.byteOffset % size ? bytes.slice() : bytes;
  return new ARRAYS[type](aligned.buffer, aligned.byteOffset, aligned.length / size);
}

/** Gives the bits of a 16-bit float. @param {number} value */
function toHalf(value) {
  const [sign, size] = [value < 0 ? 0x8000 : 0, Math.min(Math.abs(value), 65520)];
  const exponent = Math.max(-14, Math.floor(Math.log2(size)));
  return sign | (((exponent + 14) << 10) + Math.round((size / 2 ** exponent) * 1024));
}

/** Gives the number that stands for 1 in a type. @param {number} type */
function unitOf(type) {
  const { BYTES_PER_ELEMENT: size, name } = ARRAYS[type];
  return type === GL.FLOAT || type === GL.HALF_FLOAT ? 1 : 2 ** (8 * size - (name.startsWith("Int") ? 1 : 0)) - 1;
}

/** Lays pixels out in another way. An alpha that they lack is 1.
 * @param {ArrayLike<number>} source @param {Layout} from @param {Layout} to */
export function converted(source, from, to) {
  const [old, wanted] = [measure(from), measure(to)];
  const target = new ARRAYS[to.type](wanted.length);
  const [scale, unit] = [unitOf(to.type) / unitOf(from.type), unitOf(to.type)];
  /** @type {(value: number) => number} */
  let convert = (value) => Math.round(Math.max(0, Math.min(unit, value * scale)));
  if (from.type === to.type || isInteger(to.format)) convert = (value) => value;
  else if (unit === 1) convert = (value) => (to.type === GL.HALF_FLOAT ? toHalf(value * scale) : value * scale);
  const one = to.type === GL.HALF_FLOAT ? HALF_ONE : unit;
  for (let row = 0; row < to.rows; row++) {
    for (let x = 0; x < to.width; x++) {
      const [start, at] = [row * old.stride + x * old.channels, row * wanted.stride + x * wanted.channels];
      for (let channel = 0; channel < wanted.channels; channel++) {
        target[at + channel] = channel < old.channels ? convert(source[start + channel]) : one;
      }
    }
  }
  return target;
}

/** WebGL cannot draw into three channels of floats, so those get a fourth. @type {Record<number, number>} */
const WIDENED = { [GL.RGB16F]: GL.RGBA16F, [GL.RGB32F]: GL.RGBA32F };

/** @param {number} internal a desktop's internal format */
export const storedFormat = (internal) => WIDENED[internal] ?? internal;

/** Gives the layout in which WebGL takes pixels for an internal format. @param {number} internal @param {Layout} layout */
export function acceptedLayout(internal, layout) {
  if (internal === GL.DEPTH_COMPONENT24) return { ...layout, type: GL.UNSIGNED_INT };
  return internal in WIDENED ? { ...layout, format: GL.RGBA } : layout;
}

/** Reads from the framebuffer that is bound for reading, whose own pixels are of the type `stored`.
 * @param {WebGL2RenderingContext} gl @param {number} stored @param {number} x @param {number} y @param {Layout} layout */
export function readPixels(gl, stored, x, y, layout) {
  const isSigned = [GL.BYTE, GL.SHORT, GL.INT].includes(stored);
  const floats = stored === GL.FLOAT || stored === GL.HALF_FLOAT ? GL.FLOAT : GL.UNSIGNED_BYTE;
  const [format, type] = isInteger(layout.format)
    ? [GL.RGBA_INTEGER, isSigned ? GL.INT : GL.UNSIGNED_INT]
    : [GL.RGBA, floats];
  const pixels = new ARRAYS[type](4 * layout.width * layout.rows);
  gl.readPixels(x, y, layout.width, layout.rows, format, type, pixels);
  return new Uint8Array(converted(pixels, { ...layout, format, type, alignment: 1 }, layout).buffer);
}
