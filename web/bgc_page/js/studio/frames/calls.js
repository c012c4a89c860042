/** Calls between the studio's page and one of its frames. */

export const GREETING = "bgc studio frame";

/**
 * Answers the other side's calls, and gives a function that makes one. Only `handlers` can be reached.
 * @param {MessagePort} port @param {Record<string, (...values: any[]) => unknown>} handlers
 * @returns {(name: string, ...values: unknown[]) => Promise<any>}
 */
export function connect(port, handlers) {
  /** @type {Map<number, [Function, Function]>} */
  const waiting = new Map();
  let calls = 0;
  port.onmessage = async ({ data: { id, name, values, result, error } }) => {
    if (name === undefined) {
      const [resolve, reject] = waiting.get(id) ?? [];
      waiting.delete(id);
      return error === undefined ? resolve?.(result) : reject?.(new Error(error));
    }
    try {
      if (!Object.hasOwn(handlers, name)) throw new Error(`There is no ${name}.`);
      port.postMessage({ id, result: await handlers[name](...values) });
    } catch (/** @type {any} */ cause) {
      port.postMessage({ id, error: `${cause?.message ?? cause}` });
    }
  };
  return (name, ...values) =>
    new Promise((resolve, reject) => {
      waiting.set(++calls, [resolve, reject]);
      port.postMessage({ id: calls, name, values });
    });
}
