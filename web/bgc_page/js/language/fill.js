/** Puts values into a phrase's braces. One that has no value stays.
 * @param {string} text @param {Record<string, unknown>} values */
export const fill = (text, values = {}) => text.replace(/{(\w+)}/g, (whole, name) => `${values[name] ?? whole}`);
