/** Gives a shader a copy of a texture that WebGL would not let it read rightly.
 *
 * WebGL has no swizzle, with which nearly every pygame game swaps a surface's red and blue. It also refuses to read
 * a texture that is being drawn into. So the GPU copies such a texture, swizzled, whenever it has changed. */

import * as GL from "./constants.js";
import { NO_SWIZZLE } from "./textures.js";

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
const FRAGMENT = `#version 300 es
precision highp float;
uniform highp sampler2D source;
uniform mat4 swizzle;
uniform vec4 ones;
out vec4 colour;
void main() { colour = swizzle * texelFetch(source, ivec2(gl_FragCoord.xy), 0) + ones; }`;

/** @typedef {import("./textures.js").Image} Image */

export class Copies {
  /** @type {{program: WebGLProgram, framebuffer: WebGLFramebuffer, places: (WebGLUniformLocation | null)[]} | undefined} */
  #tools;
  /** What each copy was allocated for. @type {WeakMap<Image, string>} */
  #shapes = new WeakMap();
  #state;
  #textures;
  #framebuffers;

  /** @param {import("./state.js").State} state @param {import("./textures.js").Textures} textures
   * @param {import("./framebuffers.js").Framebuffers} framebuffers */
  constructor(state, textures, framebuffers) {
    this.#state = state;
    this.#textures = textures;
    this.#framebuffers = framebuffers;
  }

  /** Calls `draw` with copies bound where they are needed. @param {number[]} units those that it reads @param {() => void} draw */
  drawWith(units, draw) {
    const { gl } = this.#state;
    const replaced = units.flatMap((unit) => {
      const image = this.#textures.bound(GL.TEXTURE_2D, unit);
      const isSwizzled = image?.swizzle.some((source, channel) => source !== NO_SWIZZLE[channel]);
      return image && (isSwizzled || this.#framebuffers.isDrawingInto(image)) ? [{ unit, image }] : [];
    });
    if (!replaced.length) return draw();
    for (const { unit, image } of replaced) {
      gl.activeTexture(GL.TEXTURE0 + unit);
      if (!image.isCopied) this.#copy(image, unit);
      gl.bindTexture(GL.TEXTURE_2D, image.copy ?? null);
    }
    draw();
    for (const { unit, image } of replaced) {
      gl.activeTexture(GL.TEXTURE0 + unit);
      gl.bindTexture(GL.TEXTURE_2D, image.texture ?? null);
    }
    gl.activeTexture(GL.TEXTURE0 + this.#textures.activeUnit);
  }

  #makeTools() {
    const { gl } = this.#state;
    const program = gl.createProgram();
    for (const [stage, source] of new Map([
      [GL.VERTEX_SHADER, VERTEX],
      [GL.FRAGMENT_SHADER, FRAGMENT],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    const places = ["source", "swizzle", "ones"].map((name) => gl.getUniformLocation(program, name));
    return { program, framebuffer: gl.createFramebuffer(), places };
  }

  /** @param {Image} image @param {number} unit the active one, to which it is bound */
  #copy(image, unit) {
    const [state, { gl }, [width, height]] = [this.#state, this.#state, image.size];
    this.#tools ??= this.#makeTools();
    const { program, framebuffer, places } = this.#tools;
    const type = [GL.UNSIGNED_BYTE, GL.HALF_FLOAT].includes(image.type) ? image.type : GL.FLOAT;
    const internal = { [GL.HALF_FLOAT]: GL.RGBA16F, [GL.FLOAT]: GL.RGBA32F }[type] ?? GL.RGBA8;
    image.copy ??= gl.createTexture();
    gl.bindTexture(GL.TEXTURE_2D, image.copy);
    if (this.#shapes.get(image) !== `${image.size} ${type}`)
      gl.texImage2D(GL.TEXTURE_2D, 0, internal, width, height, 0, GL.RGBA, type, null);
    this.#shapes.set(image, `${image.size} ${type}`);
    this.#textures.applyParameters(GL.TEXTURE_2D, image);
    gl.bindTexture(GL.TEXTURE_2D, image.texture ?? null);

    gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(GL.DRAW_FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, image.copy, 0);
    gl.viewport(0, 0, width, height);
    gl.bindVertexArray(null);
    gl.useProgram(program);
    gl.uniform1i(places[0], unit);
    gl.uniformMatrix4fv(
      places[1],
      false,
      NO_SWIZZLE.flatMap((from) => image.swizzle.map((source) => Number(source === from))),
    );
    gl.uniform4fv(
      places[2],
      image.swizzle.map((source) => Number(source === 1)),
    );
    state.unhindered(() => gl.drawArrays(gl.TRIANGLES, 0, 3));

    gl.useProgram(state.program);
    gl.bindVertexArray(state.vertexArray);
    gl.viewport(.../** @type {[number, number, number, number]} */ (state.viewport));
    this.#framebuffers.restore();
    gl.bindTexture(GL.TEXTURE_2D, image.copy);
    if (image.hasMipmaps) gl.generateMipmap(GL.TEXTURE_2D);
    image.isCopied = true;
  }
}
