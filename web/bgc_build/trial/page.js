/** Runs in the sandbox: defines as much of a page as SDL needs to open a window and a mixer. Nothing is shown. */

const context = /** @type {any} */ (globalThis);
const ignore = () => {};
const target = { addEventListener: ignore, removeEventListener: ignore };

class FakeImageData {
  /** @param {any[]} given a width and a height, after the pixels if there are any */
  constructor(...given) {
    this.width = given.at(-2);
    this.height = given.at(-1);
    this.data = given.length > 2 ? given[0] : new Uint8ClampedArray(4 * this.width * this.height);
  }
}

function createCanvas() {
  const canvas = {
    ...target,
    id: "canvas",
    width: 300,
    height: 150,
    style: { setProperty: ignore, removeProperty: ignore },
    getBoundingClientRect: () => ({ left: 0, top: 0, width: canvas.width, height: canvas.height }),
    getContext: () => ({
      createImageData: (/** @type {number[]} */ ...size) => new FakeImageData(...size),
      putImageData: ignore,
    }),
    toDataURL: () => "data:,",
    requestPointerLock: ignore,
  };
  return canvas;
}

class FakeAudioContext {
  sampleRate = 48000;
  state = "running";
  createScriptProcessor = () => ({ connect: ignore, disconnect: ignore });
  close = ignore;
  resume = ignore;
}

let random = 1;
function nextRandom() {
  random = (random * 48271) % 2147483647;
  return random;
}

const canvas = createCanvas();
const page = {
  ...target,
  body: { ...target, style: {}, requestPointerLock: ignore },
  createElement: createCanvas,
  querySelector: (/** @type {string} */ selector) => (selector === "#canvas" ? canvas : null),
  getElementById: () => null,
  exitPointerLock: ignore,
};

Object.assign(context, target, {
  window: context,
  self: context,
  document: page,
  canvas,
  ImageData: FakeImageData,
  AudioContext: FakeAudioContext,
  screen: { width: 1920, height: 1080 },
  innerWidth: 1920,
  innerHeight: 1080,
  devicePixelRatio: 1,
  location: { href: "https://example.invalid/", toString: () => "https://example.invalid/" },
  navigator: {
    userAgent: "Mozilla/5.0",
    language: "en",
    languages: ["en"],
    userActivation: { hasBeenActive: true },
    getGamepads: () => [],
  },
  console: { log: ignore, info: ignore, warn: ignore, error: ignore, debug: ignore },
  // Pyodide takes a window that has this for a browser's.
  sessionStorage: {},
  // The same numbers in every build give the same poster.
  crypto: { getRandomValues: (/** @type {Uint8Array} */ bytes) => Object.assign(bytes, bytes.map(nextRandom)) },
});
