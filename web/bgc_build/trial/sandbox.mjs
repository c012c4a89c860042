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
  const bytesOf = (/** @type {string} */ role) => new Uint8Array(files[role]());
  for (const role of Object.keys(files).filter((it) => !job.late.includes(it))) {
    const bytes = bytesOf(role);
    parts[role] = role.endsWith("wasm") ? WebAssembly.compile(bytes) : Promise.resolve(readTar(bytes));
  }
  /** The rest of the runtime comes when the game asks for it, which shows what its page should start with.
   * @type {string[]} */
  const taken = [];
  const options = {
    parts,
    files: Object.fromEntries(job.late.map((/** @type {string} */ role) => [role, { url: role }])),
    fetchAtOnce: (/** @type {string} */ role) => taken.push(role) && bytesOf(role),
  };
  const fail = (/** @type {unknown} */ error) => Promise.reject(error);
  const python = await boot({ ...options, canvas: context.canvas, onFatal: fail, onMissing: fail });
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
  /** The game may move a file before it opens it, so each is known by the name that it came with. */
  const namesOf = new Map(job.bundle.map((/** @type {string} */ it) => [FS.lookupPath(`/game/${it}`).node, it]));
  const opened = new Set();
  const notingOpen = (/** @type {any[]} */ ...given) => {
    const stream = open(...given);
    if (namesOf.has(stream.node)) opened.add(namesOf.get(stream.node));
    return stream;
  };
  Object.assign(FS, { lookupPath: watched(lookupPath), open: watched(notingOpen) });

  const PIECE_BYTES = 256 * 1024;
  /** @type {Map<string, [string, number]>} */
  const reads = new Map();
  const read = FS.read;
  FS.read = (/** @type {any} */ stream, /** @type {any[]} */ ...rest) => {
    const [start, path] = [rest[3] ?? stream.position, FS.getPath(stream.node)];
    const count = read(stream, ...rest);
    for (let at = start - (start % PIECE_BYTES); path.startsWith("/game/") && at < start + count; at += PIECE_BYTES) {
      reads.set(`${at} ${path}`, [path.slice("/game/".length), at / PIECE_BYTES]);
    }
    return count;
  };
  /** @type {{first_reads: number, first_roles: string[]} | undefined} */
  let byFirstFrame;
  const searches = () => ({ missing: [...missing], reads: [...reads.values()], first_reads: reads.size });
  /** @type {ReturnType<typeof searches> | undefined} */
  let byQuit;

  const opengl = job.opengl && context.trialOpenGl(python, await parts["translator-wasm"], job.opengl.shaders);
  const host = {
    opengl,
    markBeginning() {
      taken.length = 0;
    },
    markFirstFrame() {
      byFirstFrame ??= { first_reads: reads.size, first_roles: [...taken] };
    },
    markQuit() {
      byQuit = searches();
      taken.length = 0;
    },
    /** @param {string} report */
    finish(report) {
      if (byQuit) byFirstFrame?.first_roles.push(...taken);
      const files = { ...(byQuit ?? searches()), ...byFirstFrame };
      finish(JSON.stringify({ ...JSON.parse(report), ...files, opened: [...opened], shaders: opengl?.report() }));
    },
    spawn: (/** @type {any} */ thread) => Promise.resolve().then(() => thread.callPromising()),
  };
  const { run } = python.pyimport("bgc_build.trial.guest");
  const hasJspi = python._module.jspiSupported;
  await (hasJspi ? run.callPromising(host, job.guest, job.settings) : run(host, job.guest, job.settings));
}

const lent = { TextDecoder, TextEncoder, URL, setTimeout, clearTimeout, atob };
const context = createContext({ ...lent, performance: { now: () => performance.now() } });
runInContext(`{${readFileSync(new URL("page.js", import.meta.url), "utf8")}}`, context);

if (job.opengl) runInContext(job.opengl.script, context);
const { boot, ...others } = parts;
runInContext(readFileSync(boot, "utf8"), context);
/** @param {string} path */
const read = (path) => (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path));
const files = Object.fromEntries(Object.entries(others).map(([role, path]) => [role, () => read(path)]));
await runInContext(`(${inside})`, context)(job, files, (/** @type {string} */ outcome) => {
  writeFileSync(outcomeFile, outcome);
  process.exit(0);
}).catch(stop);
