/** A vertex shader's attributes, about which a desktop is more lenient than WebGL.
 *
 * A desktop lets an `int` take unsigned data, and the other way round. So here all whole numbers travel as unsigned,
 * and the shader gives back the sign, by a shift that a uniform sets for each draw. */

import * as GL from "./constants.js";

/** @typedef {import("./translator.js").Variable} Variable */

/** For each signed type, the unsigned one and the shift that extends its sign. @type {Record<number, number[]>} */
const UNSIGNED = {
  [GL.BYTE]: [GL.UNSIGNED_BYTE, 24],
  [GL.SHORT]: [GL.UNSIGNED_SHORT, 16],
  [GL.INT]: [GL.UNSIGNED_INT, 0],
};
const WHOLE_NUMBERS = /^in (?:\w+p )?(u?int|[iu]vec(\d)) (\w+);$/gm;
/** On a desktop a point's size is the shader's only if the game has asked for that. A negative one here says so. */
const POINT_SIZE = "gl_PointSize = 1.0; bgc_main(); if (bgc_pointSize > 0.0) gl_PointSize = bgc_pointSize;";

/** @param {number} type of an attribute's data */
export const asUnsigned = (type) => UNSIGNED[type] ?? [type, 0];

/** Gives the names that an attribute of whole numbers has in WebGL. @param {string} name */
export const wholeNames = (name) => ({ input: `bgc_in_${name}`, shift: `bgc_shift_${name}` });

/** Wraps a vertex shader as described above, and leaves its attributes' locations to `bindAttribLocation`.
 * @param {string} glsl as the translator has written it */
export function wrappedVertexShader(glsl) {
  let assignments = "";
  const declared = glsl
    .replace(/^layout\(location = \d+\) (?=in )/gm, "")
    .replace(WHOLE_NUMBERS, (_, type, rows, name) => {
      const { input, shift } = wholeNames(name);
      assignments += `${name} = ${type}(${rows ? `ivec${rows}` : "int"}(${input}) << ${shift} >> ${shift}); `;
      return `in ${rows ? `uvec${rows}` : "uint"} ${input}; uniform int ${shift}; ${type} ${name};`;
    });
  const own = declared.replace("\nvoid main()", "\nvoid bgc_main()");
  return `${own}uniform float bgc_pointSize;\nvoid main() { ${assignments}${POINT_SIZE} }`;
}

/** Gives each attribute the location that it asks for, or else the first that is free. A desktop lets two overlap,
 * as they do where an author forgets that a matrix takes four, and WebGL does not.
 * @param {Variable[]} inputs */
export function attributeLocations(inputs) {
  /** @type {Map<Variable, number>} */
  const locations = new Map();
  const taken = new Set();
  /** @param {Variable} variable @param {number} first */
  function claim(variable, first) {
    const [, , , columns, length] = variable;
    const slots = Array.from({ length: columns * length }, (_, step) => first + step);
    if (first < 0 || slots.some((slot) => taken.has(slot))) return;
    for (const slot of slots) taken.add(slot);
    locations.set(variable, first);
  }
  for (const variable of inputs) claim(variable, variable[6]);
  for (const variable of inputs) for (let first = 0; !locations.has(variable); first++) claim(variable, first);
  return locations;
}
