/** What the studio lends to a game's page that it plays in a frame, which has no network and no storage. */

/**
 * @typedef {object} Studio
 * @property {typeof import("../loader/runtime.js").startPython} startPython gives an interpreter that is waiting
 * @property {[any, import("../saves/entries.js").Entries]} saves a writer for a plain game's, and what there is
 * @property {() => void} restart
 * @property {() => Promise<void>} [quit] a plain game's page sets this
 */

/** @type {Studio | undefined} */
export const studio = /** @type {any} */ (globalThis).bgcStudio;
