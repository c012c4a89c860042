/** Loads pygame's WebAssembly modules into the interpreter: the one that every game needs, and its extras. */

/**
 * @typedef {object} Layout what the builder found in the wheel
 * @property {string} path where Python looks for pygame's extension module
 * @property {{role: string, prefix: string}[]} extras each supplies the functions whose names have its prefix
 */

/**
 * @param {any} emscripten
 * @param {Layout} layout
 * @param {Record<string, Promise<any>>} parts by role, what is being downloaded
 * @param {import("./late.js").LateFiles} late for an extra that is not among them
 * @param {Function} instantiateBase for the main module, which may have pieces
 */
export async function loadPygame(emscripten, layout, parts, late, instantiateBase) {
  /** @type {Record<string, any>} Each loaded extra's exports, by role. */
  const loaded = {};

  /** @param {string} name @param {WebAssembly.Module} module @param {object} flags */
  const link = (name, module, flags) =>
    emscripten.loadWebAssemblyModule(module, { nodelete: true, ...flags }, name, {});

  /** @param {string} role @param {string} name @returns {(...args: unknown[]) => unknown} */
  const forward =
    (role, name) =>
    (...args) => {
      loaded[role] ??= link(role, late.takeModule(role), { imports: base });
      return loaded[role][name](...args);
    };

  const module = await parts["pygame-wasm"];
  const forwarded = WebAssembly.Module.imports(module).flatMap(({ name }) =>
    layout.extras.filter(({ prefix }) => name.startsWith(prefix)).map(({ role }) => [name, forward(role, name)]),
  );
  const base = await link(layout.path, module, {
    loadAsync: true,
    imports: Object.fromEntries(forwarded),
    instantiate: instantiateBase,
  });
  // dlopen looks here before it reads and compiles the file, which is therefore left empty.
  emscripten.preloadedWasm[layout.path] = base;

  for (const { role } of layout.extras) {
    if (role in parts) loaded[role] = await link(role, await parts[role], { loadAsync: true, imports: base });
  }
}

/** Where `tp_dealloc` is in a PyTypeObject, in bytes. */
const DESTRUCTOR_OFFSET = 24;

/** Where `c_recursion_remaining` is in a PyThreadState, in bytes. */
const C_RECURSION_OFFSET = 36;
/** A call of Python from C takes three of these. The stack has room for about 300 such calls in unoptimised code. */
const C_RECURSION_LIMIT = 700;

/**
 * The repairs of guest/_bgc_pygame.py that Python cannot make by itself. An object is given by its `id`.
 * @param {any} emscripten
 */
export const repairs = (emscripten) => ({
  /** Tells the interpreter of an extension module that was made without an import. @param {number} module */
  registerModule(module) {
    const definition = emscripten._PyModule_GetDef(module);
    if (!emscripten._PyState_FindModule(definition)) emscripten._PyState_AddModule(module, definition);
  },

  /** Has Python raise RecursionError before the browser's stack is full. Each new stack needs this call. */
  limitRecursion() {
    const slot = (emscripten._PyThreadState_Get() + C_RECURSION_OFFSET) / Int32Array.BYTES_PER_ELEMENT;
    emscripten.HEAP32[slot] = Math.min(emscripten.HEAP32[slot], C_RECURSION_LIMIT);
  },

  /** Lets Python call a type's destructor that was declared with a parameter too many. @param {number} type */
  wrapDestructor(type) {
    const slot = (type + DESTRUCTOR_OFFSET) / Uint32Array.BYTES_PER_ELEMENT;
    const destructor = emscripten.wasmTable.get(emscripten.HEAPU32[slot]);
    const wrapper = emscripten.addFunction((/** @type {number} */ object) => destructor(object, 0), "vp");
    emscripten.HEAPU32[slot] = wrapper;
  },
});
