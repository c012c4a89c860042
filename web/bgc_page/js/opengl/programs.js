/** Shaders, programs and their uniforms. What a program has is told from its translations, as the trial run has no WebGL. */

import { attributeLocations, wholeNames, wrappedVertexShader } from "./attributes.js";
import { padded } from "./buffers.js";
import * as GL from "./constants.js";
import { Names } from "./state.js";

/** @typedef {import("./translator.js").Translation} Translation */
/** @typedef {{stage: number, source: string, log: string, translation?: Translation, shader?: WebGLShader | null}} Shader */
/** @typedef {{name: string, type: number, length: number, location: number}} Variable */
/**
 * @typedef {object} Program
 * @property {WebGLProgram} program
 * @property {Shader[]} shaders
 * @property {string} log
 * @property {Variable[]} uniforms
 * @property {Variable[]} attributes
 * @property {Translation["blocks"]} blocks
 * @property {string[]} varyings those that transform feedback captures
 * @property {(WebGLUniformLocation | null)[]} places by location
 * @property {Map<number, number>} units by location, the unit of each sampler of a flat texture
 * @property {number[]} outputs the locations that its fragments are written to
 * @property {[number, WebGLUniformLocation | null][]} [shifts] those of attributes.js, by location
 * @property {WebGLUniformLocation | null} [pointSize] */

/** By kind, for each number of rows. @type {Record<string, number[]>} */
const VECTORS = {
  float: [GL.FLOAT, 0x8b50, 0x8b51, 0x8b52],
  int: [GL.INT, 0x8b53, 0x8b54, 0x8b55],
  uint: [GL.UNSIGNED_INT, 0x8dc6, 0x8dc7, 0x8dc8],
  bool: [0x8b56, 0x8b57, 0x8b58, 0x8b59],
};
/** By columns and rows, as in the names of their functions. @type {Record<string, number>} */
const MATRICES = {
  2: 0x8b5a,
  3: 0x8b5b,
  4: 0x8b5c,
  "2x3": 0x8b65,
  "2x4": 0x8b66,
  "3x2": 0x8b67,
  "3x4": 0x8b68,
  "4x2": 0x8b69,
  "4x3": 0x8b6a,
};
/** @type {Record<string, number>} */
const SAMPLERS = {
  ...{
    sampler2D: GL.SAMPLER_2D,
    sampler3D: 0x8b5f,
    samplerCube: 0x8b60,
    sampler2DShadow: 0x8b62,
    sampler2DArray: 0x8dc1,
  },
  ...{ isampler2D: 0x8dca, isampler3D: 0x8dcb, usampler2D: 0x8dd2, usampler3D: 0x8dd3, usampler2DArray: 0x8dd7 },
};
const ARRAYS = { f: Float32Array, i: Int32Array, ui: Uint32Array };
const NO_FRAGMENTS = "#version 300 es\nvoid main() {}";

/** @param {number} rows @param {number} columns */
const shapeOf = (rows, columns) => (rows === columns ? `${rows}` : `${columns}x${rows}`);

/** Gives the name that a variable has in the translation. @param {Translation} translation @param {string} name */
const writtenName = ({ renamed }, name) =>
  name.replace(/^\w+/, (own) => renamed.find((it) => it[1] === own)?.[0] ?? own);

/** @param {Translation} translation @param {import("./translator.js").Variable} variable */
function typeOf(translation, [name, kind, rows, columns]) {
  if (kind !== "sampler") return columns > 1 ? MATRICES[shapeOf(rows, columns)] : VECTORS[kind][rows - 1];
  const last = /(\w+)(\[0\])?$/.exec(writtenName(translation, name))?.[1];
  return SAMPLERS[RegExp(`(\\w*sampler\\w+) ${last}\\b`).exec(translation.glsl)?.[1] ?? ""] ?? GL.SAMPLER_2D;
}

export class Programs {
  /** @type {Names<Shader>} */
  #shaders = new Names();
  /** @type {Names<Program>} */
  #programs = new Names();
  /** @type {Program | undefined} */
  current;
  #state;
  #translate;

  /** @param {import("./state.js").State} state @param {(source: string, isFragment: boolean) => Translation} translate */
  constructor(state, translate) {
    this.#state = state;
    this.#translate = translate;
  }

  /** @param {number} stage @param {string} glsl */
  #compiled(stage, glsl) {
    const { gl } = this.#state;
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, glsl);
    gl.compileShader(shader);
    return shader;
  }

  /** @param {Shader} shader */
  #compile(shader) {
    const [{ gl }, isFragment] = [this.#state, shader.stage === GL.FRAGMENT_SHADER];
    shader.log = "WebGL 2 has only vertex and fragment shaders.";
    if (!isFragment && shader.stage !== GL.VERTEX_SHADER) return;
    const translation = this.#translate(shader.source, isFragment);
    shader.log = translation.log ?? "";
    if (shader.log) return;
    const glsl = isFragment ? translation.glsl : wrappedVertexShader(translation.glsl);
    const compiled = this.#compiled(shader.stage, glsl);
    Object.assign(shader, { translation, shader: compiled });
    if (gl.getShaderParameter(compiled, GL.COMPILE_STATUS) === false)
      shader.log = `WebGL 2 refuses this shader: ${gl.getShaderInfoLog(compiled)}`;
  }

  /** Gives the name of each shift, by its attribute's location. @param {Program} program @param {Translation} translation */
  #placeAttributes(program, translation) {
    /** @type {Map<number, string>} */
    const shifts = new Map();
    for (const [variable, location] of attributeLocations(translation.inputs)) {
      const [name, kind, , , length] = variable;
      const written = writtenName(translation, name);
      const whole = kind === "float" ? undefined : wholeNames(written);
      this.#state.gl.bindAttribLocation(program.program, location, whole?.input ?? written);
      if (whole) shifts.set(location, whole.shift);
      program.attributes.push({ name, type: typeOf(translation, variable), length, location });
    }
    return shifts;
  }

  /** Lists a stage's uniforms, and gives them their first values. @param {Program} program @param {Translation} translation */
  #addUniforms(program, translation) {
    const gl = /** @type {any} */ (this.#state.gl);
    for (const variable of translation.uniforms) {
      const [name, kind, rows, columns, length, values, unit] = variable;
      if (program.uniforms.some((uniform) => uniform.name === name)) continue;
      const [location, type, written] = [
        program.places.length,
        typeOf(translation, variable),
        writtenName(translation, name),
      ];
      program.uniforms.push({ name, type, length, location });
      for (let index = 0; index < length; index++) {
        program.places.push(gl.getUniformLocation(program.program, written.replace(/\[0\]$/, `[${index}]`)));
        if (type === GL.SAMPLER_2D) program.units.set(location + index, unit && unit + index);
        if (kind === "sampler" && unit) gl.uniform1i(program.places.at(-1), unit + index);
      }
      if (!values.length) continue;
      if (columns > 1) gl[`uniformMatrix${shapeOf(rows, columns)}fv`](program.places[location], false, values);
      else gl[`uniform${rows}${{ float: "f", uint: "ui" }[kind] ?? "i"}v`](program.places[location], values);
    }
    for (const block of translation.blocks) {
      if (program.blocks.some(([name]) => name === block[0])) continue;
      this.#bindBlock(program, program.blocks.push(block) - 1, block[2]);
    }
  }

  /** @param {Program} program @param {number} index @param {number} binding */
  #bindBlock({ program, blocks }, index, binding) {
    const { gl } = this.#state;
    const own = gl.getUniformBlockIndex(program, blocks[index][0]);
    if (own !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, own, binding);
  }

  /** @param {Program} program */
  #link(program) {
    const { gl } = this.#state;
    const [vertex, fragment] = [GL.VERTEX_SHADER, GL.FRAGMENT_SHADER].map((stage) =>
      program.shaders.find((it) => it.stage === stage),
    );
    program.log = "It has no vertex shader.";
    if (!vertex?.translation || !vertex.shader) return;
    gl.attachShader(program.program, vertex.shader);
    gl.attachShader(program.program, fragment?.shader ?? this.#compiled(GL.FRAGMENT_SHADER, NO_FRAGMENTS));
    const shifts = this.#placeAttributes(program, vertex.translation);
    gl.linkProgram(program.program);
    program.log =
      gl.getProgramParameter(program.program, GL.LINK_STATUS) === false
        ? `${gl.getProgramInfoLog(program.program)} `
        : "";
    if (program.log) return;
    gl.useProgram(program.program);
    for (const translation of [vertex.translation, fragment?.translation])
      if (translation) this.#addUniforms(program, translation);
    gl.useProgram(this.#state.program);
    program.shifts = [...shifts].map(([location, name]) => [location, gl.getUniformLocation(program.program, name)]);
    program.pointSize = gl.getUniformLocation(program.program, "bgc_pointSize");
    const outputs = fragment?.translation?.glsl.matchAll(/location = (\d+)\) out [^;[]*(?:\[(\d+)\])?;/g) ?? [];
    program.outputs = [...outputs].flatMap(([, first, count = 1]) =>
      Array.from({ length: Number(count) }, (_, step) => Number(first) + step),
    );
  }

  /** @returns {import("./state.js").Functions} */
  #uniformFunctions() {
    const [state, gl] = [this.#state, /** @type {any} */ (this.#state.gl)];
    /** @type {import("./state.js").Functions} */
    const functions = {};
    /** @param {number} location @param {string} name @param {any[]} values */
    const set = (location, name, ...values) => {
      const { places, units } = /** @type {Program} */ (this.current);
      if (units.has(location)) for (const [index, unit] of values[0].entries()) units.set(location + index, unit);
      gl[name](places[location] ?? null, ...values);
    };
    for (const [letter, Type] of Object.entries(ARRAYS)) {
      for (const size of [1, 2, 3, 4]) {
        const name = `niform${size}${letter}v`;
        functions[`U${name}`] = [
          "viii",
          (location, count, pointer) => set(location, `u${name}`, state.view(Type, pointer, count * size)),
        ];
      }
      /** @type {(name: number, location: number, pointer: number) => void} */
      const get = (name, location, pointer) => {
        const { program, places } = this.#programs.get(name);
        const value = places[location] && gl.getUniform(program, places[location]);
        const values = Array.from(value?.length ? value : [value ?? 0], Number);
        state.view(Type, pointer, values.length).set(values);
      };
      functions[`GetUniform${letter}v`] = ["viii", get];
    }
    for (const shape of Object.keys(MATRICES)) {
      const size = Number(shape[0]) * Number(shape.at(-1));
      functions[`UniformMatrix${shape}fv`] = [
        "viiii",
        (location, count, transpose, pointer) =>
          set(location, `uniformMatrix${shape}fv`, Boolean(transpose), state.view(Float32Array, pointer, count * size)),
      ];
    }
    return { ...functions, Uniform1i: ["vii", (location, value) => set(location, "uniform1iv", [value])] };
  }

  /** @returns {import("./state.js").Functions} */
  functions() {
    const [state, { gl }, shader, program] = [this.#state, this.#state, this.#shaders.get, this.#programs.get];
    /** @param {number} count @param {number} pointers @param {number} [lengths] */
    const texts = (count, pointers, lengths) =>
      [...state.integers(pointers, count)].map((pointer, index) => {
        const length = lengths ? state.integers(lengths, count)[index] : -1;
        return state.text(pointer, length < 0 ? undefined : length);
      });
    /** @param {(name: number, index: number) => {name: string, type: number, length: number}} find
     * @returns {import("./state.js").Functions[string]} */
    const describing = (find) => [
      "viiiiiii",
      (name, index, room, written, length, type, text) => {
        const variable = find(name, index);
        state.putText(variable.name, room, written, text);
        state.putIntegers(length, variable.length);
        state.putIntegers(type, variable.type);
      },
    ];
    /** @param {Variable[]} variables @param {number} pointer */
    const locationIn = (variables, pointer) =>
      variables.find(({ name }) => [state.text(pointer), `${state.text(pointer)}[0]`].includes(name))?.location ?? -1;
    const logLength = (/** @type {{log: string}} */ { log }) => new TextEncoder().encode(log).length + 1;
    /** @returns {Program} */
    const newProgram = () => ({
      ...{ program: gl.createProgram(), shaders: [], log: "", uniforms: [], attributes: [], blocks: [] },
      ...{ varyings: [], places: [], units: new Map(), outputs: [] },
    });
    return {
      ...this.#uniformFunctions(),
      CreateShader: ["ii", (stage) => this.#shaders.add({ stage, source: "", log: "" })],
      // A program holds on to what it needs of its shaders, and WebGL frees one when nothing does.
      DeleteShader: ["vi", (name) => this.#shaders.remove(name, () => {})],
      ShaderSource: [
        "viiii",
        (name, count, pointers, lengths) =>
          Object.assign(shader(name), { source: texts(count, pointers, lengths).join("") }),
      ],
      CompileShader: ["vi", (name) => this.#compile(shader(name))],
      GetShaderiv: [
        "viii",
        (name, what, to) =>
          state.putIntegers(to, what === GL.COMPILE_STATUS ? Number(!shader(name).log) : logLength(shader(name))),
      ],
      GetShaderInfoLog: ["viiii", (name, room, written, text) => state.putText(shader(name).log, room, written, text)],
      CreateProgram: ["i", () => this.#programs.add(newProgram())],
      DeleteProgram: [
        "vi",
        (name) => {
          if (this.current === program(name)) state.program = null;
          this.#programs.remove(name, (it) => gl.deleteProgram(it.program));
        },
      ],
      AttachShader: ["vii", (name, its) => program(name).shaders.push(shader(its))],
      LinkProgram: ["vi", (name) => this.#link(program(name))],
      UseProgram: [
        "vi",
        (name) => {
          this.current = program(name);
          state.program = this.current?.program ?? null;
          gl.useProgram(state.program);
        },
      ],
      GetProgramiv: [
        "viii",
        (name, what, to) => {
          const { log, uniforms, attributes, blocks, varyings } = program(name);
          /** @type {Record<number, number>} */
          const answers = {
            [GL.LINK_STATUS]: Number(!log),
            [GL.INFO_LOG_LENGTH]: logLength({ log }),
            [GL.ACTIVE_UNIFORMS]: uniforms.length,
            [GL.ACTIVE_ATTRIBUTES]: attributes.length,
            [GL.ACTIVE_UNIFORM_BLOCKS]: blocks.length,
            [GL.TRANSFORM_FEEDBACK_VARYINGS]: varyings.length,
          };
          state.putIntegers(to, answers[what] ?? 0);
        },
      ],
      GetProgramInfoLog: [
        "viiii",
        (name, room, written, text) => state.putText(program(name).log, room, written, text),
      ],
      GetActiveAttrib: describing((name, index) => program(name).attributes[index]),
      GetActiveUniform: describing((name, index) => program(name).uniforms[index]),
      GetAttribLocation: ["iii", (name, text) => locationIn(program(name).attributes, text)],
      GetUniformLocation: ["iii", (name, text) => locationIn(program(name).uniforms, text)],
      GetUniformBlockIndex: [
        "iii",
        (name, text) => program(name).blocks.findIndex(([its]) => its === state.text(text)),
      ],
      GetActiveUniformBlockName: [
        "viiiii",
        (name, index, room, written, text) => state.putText(program(name).blocks[index][0], room, written, text),
      ],
      GetActiveUniformBlockiv: [
        "viiii",
        (name, index, what, to) => {
          const [, size, binding] = program(name).blocks[index];
          state.putIntegers(to, what === GL.UNIFORM_BLOCK_DATA_SIZE ? padded(size) : binding);
        },
      ],
      UniformBlockBinding: ["viii", (name, index, binding) => this.#bindBlock(program(name), index, binding)],
      TransformFeedbackVaryings: [
        "viiii",
        (name, count, pointers, mode) => {
          program(name).varyings = texts(count, pointers);
          gl.transformFeedbackVaryings(program(name).program, program(name).varyings, mode);
        },
      ],
      GetTransformFeedbackVarying: describing((name, index) => {
        const { type = GL.FLOAT, size = 1 } = gl.getTransformFeedbackVarying(program(name).program, index) ?? {};
        return { name: program(name).varyings[index], type, length: size };
      }),
    };
  }
}
