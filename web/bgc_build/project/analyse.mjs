/** node analyse.mjs PYODIDE FOLDER: runs the copy of analysis/ in FOLDER on each of its sources/. */

import { pathToFileURL } from "node:url";

// Node would print the failing line too, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const [stock, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${stock}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: stock });
pyodide.mountNodeFS("/job", folder);
pyodide.runPython(`
import pathlib, pickle, sys
sys.path.insert(0, "/job")
from bgc_build.analysis import analyse
sources = sorted(pathlib.Path("/job/sources").iterdir(), key=lambda path: int(path.name))
pathlib.Path("/job/facts.pickle").write_bytes(pickle.dumps([analyse(path.read_bytes()) for path in sources]))
`);
