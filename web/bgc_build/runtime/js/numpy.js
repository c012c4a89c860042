/** What packages/numpy_guard.py cannot do from Python. An object is given by its `id`. */

/** Where these are, in words: `nin` and `functions` in a PyUFuncObject, and `tp_as_number` in a PyTypeObject. */
const [INPUTS, LOOPS, NUMBER_METHODS] = [2, 6, 12];
/** The places of add, subtract, multiply, power and lshift among a type's PyNumberMethods. */
const ARITHMETIC = [0, 1, 2, 5, 11];

/** @type {Record<string, (one: number, other: number) => number>} */
const EXACTLY = {
  add: (one, other) => one + other,
  subtract: (one, other) => one - other,
  multiply: (one, other) => one * other,
  square: (one) => one * one,
  power: (one, other) => Math.round(one ** other),
  left_shift: (one, other) => one * 2 ** other,
};

/** @param {any} emscripten */
export function numpyRepairs(emscripten) {
  /** @param {number} address @param {number} index */
  const word = (address, index) => emscripten.HEAP32[(address >>> 2) + index];
  return {
    /** Replaces a ufunc's loop over 32-bit integers by one that raises an error on overflow.
     * @param {number} ufunc @param {number} loop @param {string} name @param {number} error @param {number} message */
    checkLoop(ufunc, loop, name, error, message) {
      const [exactly, places] = [EXACTLY[name], [0, 1, word(ufunc, INPUTS)]];
      /** @param {number} arrays @param {number} sizes @param {number} steps */
      function checked(arrays, sizes, steps) {
        const heap = emscripten.HEAP32;
        let [one, other, result] = places.map((place) => word(arrays, place) >>> 2);
        const [oneStep, otherStep, resultStep] = places.map((place) => word(steps, place) >> 2);
        for (let left = word(sizes, 0); left--; one += oneStep, other += otherStep, result += resultStep) {
          const value = exactly(heap[one], heap[other]);
          heap[result] = value;
          if (heap[result] === value) continue;
          const lock = emscripten._PyGILState_Ensure();
          emscripten._PyErr_SetObject(error, message);
          return emscripten._PyGILState_Release(lock);
        }
      }
      emscripten.HEAP32[(word(ufunc, LOOPS) >>> 2) + loop] = emscripten.addFunction(checked, "vpppp");
    },

    /** Has a scalar type calculate as `generic` does, which is by the ufuncs. @param {number} generic @param {number} type */
    shareArithmetic(generic, type) {
      for (const place of ARITHMETIC) {
        emscripten.HEAP32[(word(type, NUMBER_METHODS) >>> 2) + place] = word(word(generic, NUMBER_METHODS), place);
      }
    },
  };
}
