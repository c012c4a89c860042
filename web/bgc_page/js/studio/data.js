/** What the build has told the studio's page, and the site's files that it names. */

import { tr } from "../language/translate.js";
import { pageData } from "../shared/dom.js";

export const data = pageData();

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files By path, with forward slashes. */

/** Some servers give the wrong type, and a browser is strict about these. @type {Record<string, string>} */
const TYPES = { js: "text/javascript", wasm: "application/wasm" };
/** @type {Map<string, Promise<Blob>>} */
const fetched = new Map();

/** @param {string} url */
async function download(url) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.status}`);
    return new Blob([await response.arrayBuffer()], { type: TYPES[url.replace(/.*\./, "")] });
  } catch (cause) {
    fetched.delete(url);
    const file = url.split("/").pop();
    throw new Error(tr("The file {file} could not be downloaded. Check your connection.", { file }), { cause });
  }
}

/** Fetches one of the site's files, once. @param {string} url */
export function siteFile(url) {
  const file = fetched.get(url) ?? download(url);
  fetched.set(url, file);
  return file;
}

/** @param {string} text */
export const encode = (text) => new TextEncoder().encode(text);

/** Gives a file's text, or undefined if it is anything but UTF-8. @param {Uint8Array | undefined} bytes */
export function textOf(bytes) {
  try {
    return bytes?.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {}
}

/** @param {Uint8Array | undefined} one @param {Uint8Array | undefined} other */
export const isSame = (one, other) =>
  one?.length === other?.length && Boolean(one?.every((byte, at) => byte === other?.[at]));

/** A browser has `randomUUID` only on https, and a class's server may have none. */
export const randomId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((it) => it.toString(36)).join("");
