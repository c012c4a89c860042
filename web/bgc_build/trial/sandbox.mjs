/**
 * node sandbox.mjs JOB.json OUTCOME.json: boots the site's runtime, and runs a game's trial in it.
 *
 * The runtime gets a context of its own, with nothing of Node's in it: no `process`, no `require`, no `fetch`. So a
 * game has no way to the disk, the network or another program, and its files are in memory as they are in a browser.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";
import { gunzipSync } from "node:zlib";

const [jobFile, outcomeFile] = process.argv.slice(2);
const { parts, ...job } = JSON.parse(readFileSync(jobFile, "utf8"));

/** @param {any} error */
function stop(error) {
  // Node would print the failing line too, and Pyodide's is a megabyte long.
  console.error(String(error?.message ?? error));
  process.exit(1);
}
process.on("uncaughtException", stop);

/** What runs inside the context. It can use only its arguments and that context's globals. */
async function inside(/** @type {any} */ job, /** @type {any} */ files, /** @type {any} */ finish) {
  const context = /** @type {any} */ (globalThis);
  const { boot, readTar } = context.bgcRuntime;
  /** @type {Record<string, Promise<unknown>>} */
  const parts = {};
  for (const [role, read] of files) {
    const bytes = new Uint8Array(read());
    parts[role] = role.endsWith("wasm") ? WebAssembly.compile(bytes) : Promise.resolve(readTar(bytes));
  }
  const fail = (/** @type {unknown} */ error) => Promise.reject(error);
  const python = await boot({ parts, files: {}, canvas: context.canvas, onFatal: fail, onMissing: fail });
  for (const path of job.libraries) await python._api.loadDynlib(path);

  // Every search for a file passes through here, whether Python makes it or SDL.
  const { FS, ERRNO_CODES } = python;
  const [lookupPath, open, missing] = [FS.lookupPath, FS.open, new Set()];
  /** @param {Function} search */
  const watched =
    (search) =>
    (/** @type {any} */ path, /** @type {any[]} */ ...rest) => {
      try {
        return search(path, ...rest);
      } catch (/** @type {any} */ error) {
        const isImportsOwn = /__pycache__|\.so$|^\/lib\//.test(path);
        if (error.errno === ERRNO_CODES.ENOENT && !isImportsOwn)
          missing.add(`${path}`.startsWith("/") ? path : `${FS.cwd()}/${path}`);
        throw error;
      }
    };
  Object.assign(FS, { lookupPath: watched(lookupPath), open: watched(open) });

  const host = {
    finish: (/** @type {string} */ report) => finish(JSON.stringify({ ...JSON.parse(report), missing: [...missing] })),
    spawn: (/** @type {any} */ thread) => Promise.resolve().then(() => thread.callPromising()),
  };
  const { run } = python.pyimport("bgc_build.trial.guest");
  const hasJspi = python._module.jspiSupported;
  await (hasJspi ? run.callPromising(host, job.guest, job.settings) : run(host, job.guest, job.settings));
}

const lent = { TextDecoder, TextEncoder, URL, setTimeout, clearTimeout, atob };
const context = createContext({ ...lent, performance: { now: () => performance.now() } });
runInContext(`{${readFileSync(new URL("page.js", import.meta.url), "utf8")}}`, context);

const { boot, ...others } = parts;
runInContext(readFileSync(boot, "utf8"), context);
/** @param {string} path */
const read = (path) => (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path));
const files = Object.entries(others).map(([role, path]) => [role, () => read(path)]);
await runInContext(`(${inside})`, context)(job, files, (/** @type {string} */ outcome) => {
  writeFileSync(outcomeFile, outcome);
  process.exit(0);
}).catch(stop);
