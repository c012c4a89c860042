/** Translates a script's phrases, from the table that the build has put into the page. */

import { fill } from "./fill.js";

/** `plurals` gives the form for each count below 200. Every language's rule repeats after the first hundred.
 * @type {{messages: Record<string, any>, plurals: string}} */
const { messages, plurals } = JSON.parse(document.getElementById("phrases")?.textContent ?? "");
const { lang } = document.documentElement;
/** Dates and numbers follow the visitor's own country, where that has the page's language. */
const locale = navigator.languages.find((tag) => /^\w+-[A-Z]{2}$/.test(tag) && tag.startsWith(`${lang}-`)) ?? lang;

/** @param {string} text @param {Record<string, unknown>} [values] */
export const tr = (text, values) => fill(messages[text] ?? text, values);

/** Translates a word that means something else in another context. @param {string} context @param {string} text */
export const trIn = (context, text) => /** @type {string} */ (messages[`${context}\x04${text}`] ?? text);

/** @param {string} one @param {string} many @param {number} count @param {Record<string, unknown>} [values] */
export function trPlural(one, many, count, values) {
  const form = messages[`${one}\0${many}`]?.[plurals[count < 200 ? count : 100 + (count % 100)]];
  return fill(form ?? (count === 1 ? one : many), { count: formatNumber(count), ...values });
}

/** @param {number} number @param {Intl.NumberFormatOptions} [options] */
export const formatNumber = (number, options) => number.toLocaleString(locale, options);

/** @param {number} bytes */
export const formatMegabytes = (bytes) =>
  formatNumber(Math.max(0.1, bytes / 1e6), { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });

/** @param {number} time in milliseconds since 1970 @param {Intl.DateTimeFormatOptions} [options] */
export const formatDate = (time, options) => new Date(time).toLocaleString(locale, { dateStyle: "medium", ...options });
