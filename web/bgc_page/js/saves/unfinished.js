/** Aborts a leaving page's unfinished transactions. WebKit lets a page in its back-forward cache keep one, which then
 * blocks the database for every other page. */

/** @type {Set<IDBTransaction>} */
const unfinished = new Set();

/** Does nothing to a transaction that has failed, or has been told to commit. @param {IDBTransaction} transaction */
export function abort(transaction) {
  try {
    transaction.abort();
  } catch {}
}

/** @param {IDBTransaction} transaction */
export function abortOnLeaving(transaction) {
  unfinished.add(transaction);
  for (const end of ["complete", "abort"]) transaction.addEventListener(end, () => unfinished.delete(transaction));
}

// This listener comes before those of the modules that import it, so what they begin on the way out is left alone.
addEventListener("pagehide", () => unfinished.forEach(abort));
