/** Framebuffers. The window is one of our own, so that a picture shows when the game flips it, and no sooner. */

import * as GL from "./constants.js";
import { readPixels, storedFormat } from "./pixels.js";
import { Names, unsupported } from "./state.js";
import { newImage } from "./textures.js";

/** @typedef {import("./textures.js").Image} Image */
/** @typedef {{framebuffer: WebGLFramebuffer, images: Map<number, Image>, drawBuffers: number[], readBuffer: number}} Target */

export class Framebuffers {
  /** @type {Names<Target>} */
  #names = new Names();
  /** @type {Names<Image>} */
  #renderbuffers = new Names();
  /** The names of what is bound. */
  bindings = { draw: 0, read: 0, renderbuffer: 0 };
  #window;
  /** A window with several samples a pixel is resolved into this before it is read. @type {Target | undefined} */
  #resolved;
  #scratch;
  #state;
  #textures;
  #buffers;

  /** @param {import("./state.js").State} state @param {import("./textures.js").Textures} textures
   * @param {import("./buffers.js").Buffers} buffers */
  constructor(state, textures, buffers) {
    this.#state = state;
    this.#textures = textures;
    this.#buffers = buffers;
    this.#window = this.#create();
    this.#scratch = state.gl.createFramebuffer();
  }

  /** @returns {Target} */
  #create = () => ({
    framebuffer: this.#state.gl.createFramebuffer(),
    images: new Map(),
    drawBuffers: [GL.COLOR_ATTACHMENT0],
    readBuffer: GL.COLOR_ATTACHMENT0,
  });

  get drawing() {
    return this.#names.get(this.bindings.draw) ?? this.#window;
  }

  get reading() {
    return this.#names.get(this.bindings.read) ?? this.#window;
  }

  /** Binds what the game has bound. */
  restore() {
    this.#state.gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, this.drawing.framebuffer);
    this.#state.gl.bindFramebuffer(GL.READ_FRAMEBUFFER, this.reading.framebuffer);
  }

  /** @param {Image} image */
  isDrawingInto = (image) => [...this.drawing.images.values()].includes(image);

  /** Call this after anything has been drawn. */
  noteChange() {
    for (const image of this.drawing.images.values()) image.isCopied = false;
  }

  /** @param {number} width @param {number} height @param {number} samples */
  resizeWindow(width, height, samples) {
    /** @param {Target} target @param {number} point @param {number} internal @param {number} count */
    const attach = (target, point, internal, count) => {
      const image = target.images.get(point) ?? newImage();
      this.#textures.allocateRenderbuffer(image, count, internal, width, height);
      this.#state.gl.bindFramebuffer(GL.FRAMEBUFFER, target.framebuffer);
      this.#attach(GL.FRAMEBUFFER, target, point, image);
    };
    attach(this.#window, GL.COLOR_ATTACHMENT0, GL.RGBA8, samples);
    attach(this.#window, GL.DEPTH_STENCIL_ATTACHMENT, GL.DEPTH24_STENCIL8, samples);
    this.#resolved = samples ? (this.#resolved ?? this.#create()) : undefined;
    if (this.#resolved) attach(this.#resolved, GL.COLOR_ATTACHMENT0, GL.RGBA8, 0);
    this.restore();
  }

  /** Copies all of the window, or of what it is resolved into. @param {Target} from @param {WebGLFramebuffer | null} to */
  #copyWindow(from, to) {
    const [{ gl }, [width, height]] = [this.#state, from.images.get(GL.COLOR_ATTACHMENT0)?.size ?? [0, 0]];
    gl.bindFramebuffer(GL.READ_FRAMEBUFFER, from.framebuffer);
    gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, to);
    this.#state.unhindered(() =>
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, GL.COLOR_BUFFER_BIT, GL.NEAREST),
    );
  }

  present() {
    if (this.#resolved) this.#copyWindow(this.#window, this.#resolved.framebuffer);
    this.#copyWindow(this.#resolved ?? this.#window, null);
    this.restore();
  }

  /** Calls `read` with the pixels of what is bound for reading ready for it. @param {(image: Image) => void} read */
  #withReadable(read) {
    if (this.reading === this.#window && this.#resolved) {
      this.#copyWindow(this.#window, this.#resolved.framebuffer);
      this.restore();
      this.#state.gl.bindFramebuffer(GL.READ_FRAMEBUFFER, this.#resolved.framebuffer);
    }
    read(this.reading.images.get(this.reading.readBuffer) ?? newImage());
    this.restore();
  }

  /** @param {number} binding @param {Target} target @param {number} point @param {Image | undefined} image
   * @param {(texture: WebGLTexture | null) => void} [attachTexture] */
  #attach(binding, target, point, image, attachTexture) {
    if (image) target.images.set(point, image);
    else target.images.delete(point);
    if (attachTexture && !image?.renderbuffer) attachTexture(image?.texture ?? null);
    else this.#state.gl.framebufferRenderbuffer(binding, point, GL.RENDERBUFFER, image?.renderbuffer ?? null);
  }

  /** The window's buffers have names such as BACK, and WebGL wants each attachment at its own place.
   * @param {number[]} wanted */
  #setDrawBuffers(wanted) {
    const points = wanted.filter(Boolean).map((it) => Math.max(it, GL.COLOR_ATTACHMENT0));
    const length = Math.max(1, ...points.map((point) => point - GL.COLOR_ATTACHMENT0 + 1));
    const placed = Array.from({ length }, (_, index) => GL.COLOR_ATTACHMENT0 + index);
    this.drawing.drawBuffers = placed.map((point) => (points.includes(point) ? point : 0));
    this.#state.gl.drawBuffers(this.drawing.drawBuffers);
  }

  /** WebGL would copy no colour if the depths could not be copied too. @param {number[]} corners @param {number} mask @param {number} filter */
  #blit(corners, mask, filter) {
    const depthOf = (/** @type {Target} */ { images }) =>
      (images.get(GL.DEPTH_ATTACHMENT) ?? images.get(GL.DEPTH_STENCIL_ATTACHMENT))?.internal;
    const blit = (/** @type {number} */ bits) =>
      /** @type {any} */ (this.#state.gl).blitFramebuffer(...corners, bits, filter);
    if (mask & GL.COLOR_BUFFER_BIT) this.#withReadable(() => blit(GL.COLOR_BUFFER_BIT));
    const others = mask & ~GL.COLOR_BUFFER_BIT;
    if (others && depthOf(this.reading) && depthOf(this.reading) === depthOf(this.drawing)) blit(others);
    this.noteChange();
  }

  /** @param {number} width @param {number} rows @param {number} format @param {number} type */
  #packed(width, rows, format, type) {
    if (format === GL.DEPTH_COMPONENT || format === GL.DEPTH_STENCIL) unsupported("way to read depths back");
    return { width, rows, format, type, alignment: this.#state.alignment[GL.PACK_ALIGNMENT] };
  }

  /** @param {number} target @param {number} level @param {number} format @param {number} type @param {number} pointer */
  #readTexture(target, level, format, type, pointer) {
    const { gl } = this.#state;
    const { texture = null, size, type: stored } = this.#textures.bound(target) ?? newImage();
    const layout = this.#packed(Math.max(1, size[0] >> level), Math.max(1, size[1] >> level), format, type);
    gl.bindFramebuffer(GL.READ_FRAMEBUFFER, this.#scratch);
    for (let layer = 0, at = pointer; layer < size[2]; layer++) {
      if (target === GL.TEXTURE_3D || target === GL.TEXTURE_2D_ARRAY) {
        gl.framebufferTextureLayer(GL.READ_FRAMEBUFFER, GL.COLOR_ATTACHMENT0, texture, level, layer);
      } else gl.framebufferTexture2D(GL.READ_FRAMEBUFFER, GL.COLOR_ATTACHMENT0, target, texture, level);
      const bytes = readPixels(gl, stored, 0, 0, layout);
      this.#buffers.pixelsTo(at, bytes);
      at += Math.ceil(bytes.length / layout.alignment) * layout.alignment;
    }
    this.restore();
  }

  /** @returns {import("./state.js").Functions} */
  functions() {
    const [state, { gl }, textures, bindings] = [this.#state, this.#state, this.#textures, this.bindings];
    const bound = (/** @type {number} */ binding) => (binding === GL.READ_FRAMEBUFFER ? this.reading : this.drawing);
    const renderbuffer = () => this.#renderbuffers.get(bindings.renderbuffer);
    return {
      ...state.lifeCycle("Framebuffers", this.#names, this.#create, (target) => {
        gl.deleteFramebuffer(target.framebuffer);
        target.framebuffer = this.#window.framebuffer;
        this.restore();
      }),
      ...state.lifeCycle("Renderbuffers", this.#renderbuffers, newImage, textures.destroy),
      BindFramebuffer: [
        "vii",
        (binding, name) => {
          if (binding !== GL.READ_FRAMEBUFFER) bindings.draw = name;
          if (binding !== GL.DRAW_FRAMEBUFFER) bindings.read = name;
          this.restore();
        },
      ],
      BindRenderbuffer: ["vii", (_, name) => Object.assign(bindings, { renderbuffer: name })],
      RenderbufferStorage: [
        "viiii",
        (_, format, width, height) => textures.allocateRenderbuffer(renderbuffer(), 0, format, width, height),
      ],
      RenderbufferStorageMultisample: [
        "viiiii",
        (_, samples, format, width, height) =>
          textures.allocateRenderbuffer(renderbuffer(), samples, format, width, height),
      ],
      GetRenderbufferParameteriv: [
        "viii",
        (_, name, to) => state.putIntegers(to, renderbuffer().size[name - GL.RENDERBUFFER_WIDTH]),
      ],
      FramebufferRenderbuffer: [
        "viiii",
        (binding, point, _, name) => this.#attach(binding, bound(binding), point, this.#renderbuffers.get(name)),
      ],
      FramebufferTexture2D: [
        "viiiii",
        (binding, point, target, name, level) =>
          this.#attach(binding, bound(binding), point, textures.names.get(name), (it) =>
            gl.framebufferTexture2D(binding, point, target, it, level),
          ),
      ],
      FramebufferTextureLayer: [
        "viiiii",
        (binding, point, name, level, layer) =>
          this.#attach(binding, bound(binding), point, textures.names.get(name), (it) =>
            gl.framebufferTextureLayer(binding, point, it, level, layer),
          ),
      ],
      GetFramebufferAttachmentParameteriv: [
        "viiii",
        (binding, point, name, to) => {
          const image = bound(binding).images.get(point);
          /** @type {Record<number, number>} */
          const answers = {
            [GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE]: image ? (image.texture ? GL.TEXTURE : GL.RENDERBUFFER) : 0,
            [GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME]: (image?.texture ? textures.names : this.#renderbuffers).nameOf(
              image,
            ),
            [GL.FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE]: 24,
          };
          // All else that is asked is the bits of one of the window's other channels.
          state.putIntegers(to, answers[name] ?? 8);
        },
      ],
      CheckFramebufferStatus: ["ii", (binding) => gl.checkFramebufferStatus(binding)],
      DrawBuffer: ["vi", (point) => this.#setDrawBuffers([point])],
      DrawBuffers: ["vii", (count, pointer) => this.#setDrawBuffers([...state.integers(pointer, count)])],
      ReadBuffer: [
        "vi",
        (point) => {
          this.reading.readBuffer = point && Math.max(point, GL.COLOR_ATTACHMENT0);
          gl.readBuffer(this.reading.readBuffer);
        },
      ],
      BlitFramebuffer: ["viiiiiiiiii", (...numbers) => this.#blit(numbers.slice(0, 8), numbers[8], numbers[9])],
      ReadPixels: [
        "viiiiiii",
        (x, y, width, height, format, type, pointer) => {
          const layout = this.#packed(width, height, format, type);
          this.#withReadable((image) => this.#buffers.pixelsTo(pointer, readPixels(gl, image.type, x, y, layout)));
        },
      ],
      GetTexImage: [
        "viiiii",
        (target, level, format, type, pointer) => this.#readTexture(target, level, format, type, pointer),
      ],
      CopyTexImage2D: [
        "viiiiiiii",
        (target, level, internal, x, y, width, height) => {
          Object.assign(textures.bound(target) ?? {}, { size: [width, height, 1], isCopied: false });
          this.#withReadable(() => gl.copyTexImage2D(target, level, storedFormat(internal), x, y, width, height, 0));
        },
      ],
    };
  }
}
