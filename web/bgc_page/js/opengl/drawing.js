/** Drawing, the settings that it follows, and questions about the context. */

import { asUnsigned } from "./attributes.js";
import * as GL from "./constants.js";
import { Names, unsupported } from "./state.js";

/** WebGL has these as they are, with a small first letter. */
const UNCHANGED = {
  ...{ BlendFunc: "vii", BlendFuncSeparate: "viiii", BlendEquationSeparate: "vii", CullFace: "vi", FrontFace: "vi" },
  ...{ DepthFunc: "vi", DepthMask: "vi", DepthRange: "vdd", ClearDepth: "vd", ClearColor: "vffff", Scissor: "viiii" },
  ...{ StencilOpSeparate: "viiii", StencilFuncSeparate: "viiii", StencilMaskSeparate: "vii", PolygonOffset: "vff" },
  ...{ EnableVertexAttribArray: "vi", VertexAttribPointer: "viiiiii" },
  ...{ VertexAttribDivisor: "vii", LineWidth: "vf", Flush: "v", Finish: "v", GetError: "i" },
};
/** These change nothing that can be seen, or nothing that WebGL lets a page choose. */
const IGNORED = {
  ClampColor: "vii",
  ProvokingVertex: "vi",
  MemoryBarrier: "vi",
  BeginQuery: "vii",
  EndQuery: "vi",
  GenQueries: "vii",
};
/** @type {Record<string, [string, string]>} */
const LACKING = {
  GetQueryObjectuiv: ["viii", "answer to a query within a frame"],
  BeginConditionalRender: ["vii", "conditional rendering"],
  MultiDrawArraysIndirect: ["viiii", "indirect drawing"],
  MultiDrawElementsIndirect: ["viiiii", "indirect drawing"],
  BindImageTexture: ["viiiiiii", "images that a shader can write to"],
  BindFragDataLocation: ["viii", "way to place an output from outside its shader"],
  VertexAttribLPointer: ["viiiii", "64-bit attributes"],
};
const CAPABILITIES = [
  GL.BLEND,
  GL.CULL_FACE,
  GL.DEPTH_TEST,
  GL.SCISSOR_TEST,
  GL.STENCIL_TEST,
  GL.RASTERIZER_DISCARD,
  GL.POLYGON_OFFSET_FILL,
];
/** @type {Record<number, string>} */
const TEXTS = {
  [GL.VENDOR]: "WebGL",
  [GL.RENDERER]: "WebGL 2",
  [GL.VERSION]: "3.3 on WebGL 2",
  [GL.SHADING_LANGUAGE_VERSION]: "3.30",
};

/** Lists the numbers of the limits that WebGL can be asked about. @param {any} gl */
function limitsOf(gl) {
  const names = Object.keys(Object.getPrototypeOf(gl)).filter((name) =>
    /^(MAX_|ALIASED_|UNIFORM_BUFFER_OFFSET)/.test(name),
  );
  return new Set([GL.SCISSOR_BOX, ...names.map((name) => gl[name])]);
}

/**
 * @param {import("./state.js").State} state
 * @param {import("./framebuffers.js").Framebuffers} framebuffers
 * @param {import("./programs.js").Programs} programs
 * @param {import("./copies.js").Copies} copies
 * @returns {import("./state.js").Functions}
 */
export function drawingFunctions(state, framebuffers, programs, copies) {
  const gl = /** @type {any} */ (state.gl);
  /** @type {Names<WebGLVertexArrayObject>} */
  const vertexArrays = new Names();
  const limits = limitsOf(gl);
  if (gl.getExtension("EXT_texture_filter_anisotropic")) limits.add(GL.MAX_TEXTURE_MAX_ANISOTROPY);
  /** @type {Map<number, number>} */
  const textPointers = new Map();
  let pointSize = 1;
  /** The shift of each attribute of each vertex array. @type {WeakMap<object, number[]>} */
  const shiftsOf = new WeakMap();

  /** @param {number} mode @param {() => void} call */
  function draw(mode, call) {
    const {
      units,
      outputs,
      shifts = [],
      pointSize: place = null,
    } = /** @type {import("./programs.js").Program} */ (programs.current);
    if (mode === GL.POINTS) gl.uniform1f(place, state.enabled.has(GL.PROGRAM_POINT_SIZE) ? -1 : pointSize);
    for (const [location, shift] of shifts) gl.uniform1i(shift, shiftsOf.get(state.vertexArray ?? gl)?.[location] ?? 0);
    // WebGL draws nothing if there is an attachment that the shader does not write to.
    const { drawBuffers } = framebuffers.drawing;
    const hasSpare = drawBuffers.some((point, index) => point && !outputs.includes(index));
    if (hasSpare) gl.drawBuffers(drawBuffers.map((point, index) => (outputs.includes(index) ? point : 0)));
    copies.drawWith([...units.values()], call);
    if (hasSpare) gl.drawBuffers(drawBuffers);
    framebuffers.noteChange();
  }

  /** @param {string} name @param {any[]} values */
  function clear(name, ...values) {
    gl[name](...values);
    framebuffers.noteChange();
  }

  /** @param {number} capability @param {boolean} isOn */
  function enable(capability, isOn) {
    state.enabled[isOn ? "add" : "delete"](capability);
    if (CAPABILITIES.includes(capability)) gl[isOn ? "enable" : "disable"](capability);
  }

  /** @param {number[]} mask */
  function maskColours(...mask) {
    state.colourMask = mask.map(Boolean);
    gl.colorMask(...state.colourMask);
  }

  /** @param {number} name @returns {number[]} */
  function parameter(name) {
    /** @type {Record<number, number | number[]>} */
    const own = {
      ...{ [GL.MAJOR_VERSION]: 3, [GL.MINOR_VERSION]: 3, [GL.CONTEXT_PROFILE_MASK]: 1, [GL.VIEWPORT]: state.viewport },
      [GL.DRAW_BUFFER]: framebuffers.drawing.drawBuffers[0],
      [GL.READ_BUFFER]: framebuffers.reading.readBuffer,
      [GL.DRAW_FRAMEBUFFER_BINDING]: framebuffers.bindings.draw,
      [GL.READ_FRAMEBUFFER_BINDING]: framebuffers.bindings.read,
    };
    /** @type {any} */
    const value = own[name] ?? (limits.has(name) ? gl.getParameter(name) : 0);
    return Array.from(value?.length ? value : [value], Number);
  }

  /** @param {any} Type @returns {import("./state.js").Functions[string]} */
  const asking = (Type) => ["vii", (name, to) => state.view(Type, to, parameter(name).length).set(parameter(name))];
  /** @param {any} Type @param {string} name @returns {import("./state.js").Functions[string]} */
  const clearing = (Type, name) => [
    "viii",
    (buffer, index, values) => clear(name, buffer, index, state.view(Type, values, 4)),
  ];

  /** @param {number} name */
  function textOf(name) {
    const text = TEXTS[name] ?? "";
    const pointer = textPointers.get(name) ?? state.allocate(text.length + 1);
    textPointers.set(name, pointer);
    state.putText(text, text.length + 1, 0, pointer);
    return pointer;
  }

  /** @template T @param {Record<string, T>} table @param {(name: string, entry: T) => import("./state.js").Functions[string]} make */
  const eachOf = (table, make) =>
    Object.fromEntries(Object.entries(table).map(([name, entry]) => [name, make(name, entry)]));
  return {
    ...eachOf(UNCHANGED, (name, signature) => [signature, gl[name[0].toLowerCase() + name.slice(1)].bind(gl)]),
    ...eachOf(IGNORED, (_, signature) => [signature, () => {}]),
    ...eachOf(LACKING, (_, [signature, what]) => [signature, () => unsupported(what)]),
    ...state.lifeCycle(
      "VertexArrays",
      vertexArrays,
      () => gl.createVertexArray(),
      (it) => {
        if (state.vertexArray === it) state.vertexArray = null;
        gl.deleteVertexArray(it);
      },
    ),
    BindVertexArray: [
      "vi",
      (name) => {
        state.vertexArray = vertexArrays.get(name) ?? null;
        gl.bindVertexArray(state.vertexArray);
      },
    ],
    VertexAttribIPointer: [
      "viiiii",
      (location, size, type, stride, offset) => {
        const [[unsigned, shift], array] = [asUnsigned(type), state.vertexArray ?? gl];
        shiftsOf.set(array, Object.assign(shiftsOf.get(array) ?? [], { [location]: shift }));
        gl.vertexAttribIPointer(location, size, unsigned, stride, offset);
      },
    ],
    DrawArraysInstanced: ["viiii", (mode, ...rest) => draw(mode, () => gl.drawArraysInstanced(mode, ...rest))],
    DrawElementsInstanced: ["viiiii", (mode, ...rest) => draw(mode, () => gl.drawElementsInstanced(mode, ...rest))],
    Clear: ["vi", (mask) => clear("clear", mask)],
    ClearBufferfv: clearing(Float32Array, "clearBufferfv"),
    ClearBufferiv: clearing(Int32Array, "clearBufferiv"),
    ClearBufferuiv: clearing(Uint32Array, "clearBufferuiv"),
    ClearBufferfi: ["viifi", (...numbers) => clear("clearBufferfi", ...numbers)],
    Enable: ["vi", (capability) => enable(capability, true)],
    Disable: ["vi", (capability) => enable(capability, false)],
    ColorMask: ["viiii", maskColours],
    // WebGL has one mask for all attachments.
    ColorMaski: ["viiiii", (index, ...mask) => index || maskColours(...mask)],
    Viewport: [
      "viiii",
      (...box) => {
        state.viewport = box;
        gl.viewport(...box);
      },
    ],
    PointSize: [
      "vf",
      (size) => {
        pointSize = size;
      },
    ],
    PolygonMode: ["vii", (face, mode) => gl.getExtension("WEBGL_polygon_mode")?.polygonModeWEBGL(face, mode)],
    GetIntegerv: asking(Int32Array),
    GetFloatv: asking(Float32Array),
    GetBooleanv: asking(Uint8Array),
    GetInteger64v: ["vii", (name, to) => state.putIntegers(to, parameter(name)[0], 0)],
    GetIntegeri_v: ["viii", (_, __, to) => state.putIntegers(to, 0)],
    GetString: ["ii", textOf],
  };
}
