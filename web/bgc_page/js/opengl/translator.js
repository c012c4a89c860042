/** Translates a desktop's shaders: from the table that the build has made, or else by toolchain/glsl's module. */

/** `place` is an attribute's location or a sampler's unit. @typedef {[name: string, kind: string, rows: number,
 *   columns: number, length: number, values: number[], place: number]} Variable */
/** It has either a `log` of errors or all the rest. `renamed` pairs a name in `glsl` with the author's own.
 * @typedef {{log?: string, glsl: string, uniforms: Variable[], inputs: Variable[],
 *   blocks: [name: string, size: number, binding: number][], renamed: [string, string][]}} Translation */

const OLDEST_VERSION = 330;
const VERSION = /^[ \t]*#[ \t]*version[ \t]+(\d+).*$/m;
/** What a shader for OpenGL 2 calls things. */
const OLD_NAMES = { texture2D: "texture", texture2DLod: "textureLod", textureCube: "texture", texture3D: "texture" };

/** @param {string} source @param {boolean} isFragment */
export const keyOf = (source, isFragment) =>
  `${isFragment ? "fragment" : "vertex"} ${source.trim().replaceAll("\r", "")}`;

/** glslang makes SPIR-V only of core GLSL from 3.30, which takes nearly all of the older and of GLSL ES.
 * @param {string} source @returns {string[]} the source, with its lines where they were, and a preamble */
function modernised(source) {
  const definitions = Object.entries(OLD_NAMES).map(([old, name]) => `#define ${old} ${name}\n`);
  if (source.includes("gl_FragColor")) definitions.push("out vec4 bgc_colour;\n#define gl_FragColor bgc_colour\n");
  const withVersion = source.replace(VERSION, (_, number) => `#version ${Math.max(OLDEST_VERSION, number)}`);
  return [withVersion.replace(/^\ufeff/, ""), definitions.join("")];
}

export class Translator {
  /** What has been translated, by `keyOf`. @type {Record<string, Translation>} */
  table;
  /** @type {any} */
  #exports;
  #complaint = "";
  #getModule;

  /** @param {Record<string, Translation>} table @param {() => WebAssembly.Module} getModule which may block */
  constructor(table, getModule) {
    this.table = table;
    this.#getModule = getModule;
  }

  /** @param {string} source @param {boolean} isFragment */
  translate(source, isFragment) {
    const key = keyOf(source, isFragment);
    const translation = this.table[key] ?? this.#run(modernised(source), isFragment);
    if (!translation.log) this.table[key] = translation;
    return translation;
  }

  /** @param {number} start @param {number} [length] */
  #text(start, length) {
    const bytes = new Uint8Array(this.#exports.memory.buffer, start);
    return new TextDecoder().decode(bytes.subarray(0, length ?? bytes.indexOf(0)));
  }

  #start() {
    /** SPIRV-Cross prints what it cannot write in GLSL ES, and then stops. @type {(...numbers: number[]) => number} */
    const fd_write = (_, parts, count, written) => {
      const words = new Uint32Array(this.#exports.memory.buffer);
      words[written / 4] = 0;
      for (let at = parts / 4; at < parts / 4 + 2 * count; at += 2) {
        this.#complaint += this.#text(words[at], words[at + 1]);
        words[written / 4] += words[at + 1];
      }
      return 0;
    };
    const system = new Proxy({ fd_write }, { get: (given, name) => Reflect.get(given, name) ?? (() => 0) });
    this.#exports = new WebAssembly.Instance(this.#getModule(), {
      env: system,
      wasi_snapshot_preview1: system,
    }).exports;
    this.#exports._initialize();
  }

  /** @param {string[]} texts @param {boolean} isFragment @returns {Translation} */
  #run(texts, isFragment) {
    if (!this.#exports) this.#start();
    const { malloc, free, translate, memory } = this.#exports;
    const [source, preamble] = texts.map((text) => {
      const bytes = new TextEncoder().encode(`${text}\0`);
      const pointer = malloc(bytes.length);
      new Uint8Array(memory.buffer).set(bytes, pointer);
      return pointer;
    });
    try {
      this.#complaint = "";
      const answer = JSON.parse(this.#text(translate(source, isFragment, preamble)));
      for (const pointer of [source, preamble]) free(pointer);
      return answer;
    } catch (error) {
      this.#exports = undefined;
      const cause = this.#complaint.replace("There was a compiler error: ", "").trim() || error;
      return /** @type {Translation} */ ({ log: `This shader cannot be written for WebGL 2: ${cause}` });
    }
  }
}
