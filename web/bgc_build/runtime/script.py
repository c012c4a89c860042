"""The boot script: Pyodide's two scripts and js/boot.js, as the body of one function."""

import json
import shutil
from pathlib import Path

from ..tools import node, node_modules, run_tool
from .patching import replace_once
from .stock import pyodide_lock, stock_pyodide

JS = Path(__file__).parent / "js"

# The loader would fetch these two itself, with no progress and no way to hear of a failure.
LOADER_EDITS = [
    ("instantiateWasm:Ne(e.indexURL)", "instantiateWasm:e.instantiateWasm(K())"),
    ("let t=j(e);return async n=>", "return async n=>"),
    ("let r=await t;n.FS.writeFile(`/lib/python${i}${s}.zip`,r)", ""),
]
GLUE_EDITS = [
    # eval_code needs ast and tokenize, only to fetch three objects.
    (
        'API.runPythonInternal_dict=API._pyodide._base.eval_code("{}"),'
        'API.importlib=API.runPythonInternal("import importlib; importlib")',
        'API.importlib=API._pyodide._base.import_module("importlib")',
    ),
    ('API.runPythonInternal("import __main__; __main__.__dict__")', 'o("__main__").__dict__'),
    (
        'API.runPythonInternal("import builtins; builtins.__dict__")',
        '(API.runPythonInternal_dict=o("builtins").dict(),o("builtins").__dict__)',
    ),
    # The package loader needs shutil, tempfile, zipfile and pathlib.
    (
        'API.package_loader=o("pyodide._package_loader")',
        'Object.defineProperty(API,"package_loader",{get:()=>o("pyodide._package_loader")})',
    ),
    ("API.package_loader.SITE_PACKAGES.__str__()", "API.sitePackages"),
    ("API.package_loader.DSO_DIR.__str__()", '"/usr/lib"'),
    (",API.package_loader.init_loaded_packages()", ""),
]
ENTRY = """
import { loadPyodide } from "./loader.js";
import { booter } from "./boot.js";
export { readTar } from "./tar.js";
export const boot = booter(loadPyodide, %s);
"""
BUNDLE = """
const [esbuild, folder] = process.argv.slice(1);
require(esbuild).buildSync({
  absWorkingDir: folder, entryPoints: ["entry.js"], outfile: "bundle.js", bundle: true, minify: true,
  format: "iife", globalName: "runtime", external: ["node:*", "ws"], target: "es2022",
});
"""


def boot_script(work: Path, side_module: str) -> bytes:
    folder = shutil.copytree(JS, work / "js")
    build = {"lock": {"info": pyodide_lock()["info"], "packages": {}}, "sideModule": f"/{side_module}"}
    (folder / "entry.js").write_text(ENTRY % json.dumps(build), encoding="utf-8")
    (folder / "loader.js").write_bytes(_edited("pyodide.mjs", LOADER_EDITS))
    run_tool(
        [node(), "-e", BUNDLE, node_modules() / "esbuild", folder],
        failure="esbuild could not bundle the runtime's boot script.",
    )
    return _edited("pyodide.asm.js", GLUE_EDITS) + (folder / "bundle.js").read_bytes() + b"return runtime;\n"


def _edited(name: str, edits: list[tuple[str, str]]) -> bytes:
    text = (stock_pyodide() / name).read_text(encoding="utf-8")
    for old, new in edits:
        text = replace_once(text, old, new)
    return text.encode()
