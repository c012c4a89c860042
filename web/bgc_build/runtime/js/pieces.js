/** Puts a split WebAssembly module together again. split/functions.py says how its pieces call each other. */

/** @typedef {import("./late.js").LateFiles} LateFiles */

const TABLE = "bgc:functions";
const HEADER = [0, 97, 115, 109, 1, 0, 0, 0];
/** (module (func (export "f") (import "e" "f") (param i32))) */
const WRAPPER = [...HEADER, 1, 5, 1, 96, 1, 127, 0, 2, 7, 1, 1, 101, 1, 102, 0, 0, 7, 5, 1, 1, 102, 0, 0];

/** A table holds only WebAssembly's own functions. @param {(number: number) => void} f */
const wrapped = (f) =>
  new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(WRAPPER)), { e: { f } }).exports.f;

/** Chrome before 115 refuses more than 4 KB, unless it may take its time. */
function canLoadInMidCall() {
  const customSectionOf8KB = [0, 128, 64];
  const bytes = new Uint8Array(HEADER.length + customSectionOf8KB.length + 8192);
  bytes.set([...HEADER, ...customSectionOf8KB]);
  try {
    return Boolean(new WebAssembly.Module(bytes));
  } catch {
    return false;
  }
}

/**
 * Emscripten changes its imports as modules load, but a piece must get the very ones that its primary got.
 * @param {WebAssembly.Module} module
 * @param {any} imports
 */
function asTheyAreNow(module, imports) {
  /** @type {Record<string, Record<string, any>>} */
  const copy = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    copy[from] ??= {};
    copy[from][name] = imports[from][name];
  }
  return copy;
}

/**
 * Gives a function like `WebAssembly.instantiate`, for a module that may have pieces.
 * @param {string[]} roles its pieces, in the order of their numbers
 * @param {Record<string, Promise<any>>} parts by role, what is being downloaded for the start
 * @param {LateFiles} late
 * @returns {(module: WebAssembly.Module, imports: any) => Promise<WebAssembly.Instance>}
 */
export const withPieces = (roles, parts, late) => async (module, liveImports) => {
  const imports = asTheyAreNow(module, liveImports);
  const primary = await WebAssembly.instantiate(module, imports);
  if (!roles.length) return primary;
  imports.primary = primary.exports;

  const loaded = new Set();
  const load = (/** @type {number} */ number) => {
    const role = roles[number];
    if (loaded.has(role)) return;
    new WebAssembly.Instance(late.takeModule(role), imports);
    loaded.add(role);
  };
  imports.primary[TABLE].set(0, wrapped(load));

  const now = canLoadInMidCall() ? roles.filter((role) => role in parts) : roles;
  await Promise.all(
    now.map(async (role) => {
      await WebAssembly.instantiate(await (parts[role] ?? late.fetched(role)), imports);
      loaded.add(role);
    }),
  );
  return primary;
};
