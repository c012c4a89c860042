/** A game's packages. Each is a part of Python's library, whose role ends in "-package". */

import { tr } from "../language/translate.js";

/**
 * An import would compile these synchronously, which Chrome refuses for a large one.
 * @param {any} python
 * @param {string[]} libraries
 */
export async function loadLibraries(python, libraries) {
  for (const path of libraries) {
    await python._api.loadDynlib(path).catch((/** @type {unknown} */ cause) => {
      throw new Error(tr("One of this game's packages could not be loaded in this browser."), { cause });
    });
  }
  return python;
}
