/** node run.mjs SCRIPT.py ROLE=FILE...: boots the runtime under Node, from uncompressed files, and runs a script. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

// Node would print the failing line too, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const [script, ...roles] = process.argv.slice(2);
const { boot: bootFile, ...files } = Object.fromEntries(roles.map((role) => role.split(/=(.*)/s)));
const load = Function("require", "__dirname", readFileSync(bootFile, "utf8"));
load(createRequire(import.meta.url), ".");
const { boot, readTar } = /** @type {any} */ (globalThis).bgcRuntime;

/** @type {Record<string, Promise<unknown>>} */
const parts = { bundle: Promise.resolve([]) };
for (const [role, path] of Object.entries(files)) {
  const bytes = new Uint8Array(readFileSync(path));
  parts[role] = role.endsWith("wasm") ? WebAssembly.compile(bytes) : Promise.resolve(readTar(bytes));
}
const pyodide = await boot({ parts, files: {}, canvas: { id: "canvas" } });
pyodide.runPython(readFileSync(script, "utf8"));
