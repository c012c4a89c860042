"""The boot script: Pyodide's two scripts and js/boot.js, as one script that defines `bgcRuntime`."""

import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from ..support.tools import node, node_modules, run_tool
from .patching import Edits, edited
from .split.functions import PREFIX
from .stack_floor import on_floor
from .stock import pyodide_lock, stock_pyodide

JS = Path(__file__).parent / "js"

# The loader would fetch these two itself, with no progress and no way to hear of a failure.
LOADER_EDITS = [
    ("instantiateWasm:Ne(e.indexURL)", "instantiateWasm:e.instantiateWasm(K())"),
    ("let t=j(e);return async n=>", "return async n=>"),
    ("let r=await t;n.FS.writeFile(`/lib/python${i}${s}.zip`,r)", ""),
]
# The first three let pygame load, and the fourth prevents a crash. The others save time: see docs/runtime.md.
GLUE_EDITS = [
    # Chrome before 115 will not instantiate more than 4 KB synchronously, and js/pieces.js needs the imports.
    (
        "instance=new WebAssembly.Instance(binary,info)",
        "instance=await(flags.instantiate??WebAssembly.instantiate)(binary,info)",
    ),
    # What a module exports for its pieces is no symbol of C's.
    ('||symName.startsWith("__em_js__");', f"||/^(__em_js__|{PREFIX.decode()})/.test(symName);"),
    # pygame's modules must reach each other, not Emscripten's own SDL 1, which has many of the same names.
    (
        "if(prop in wasmImports&&!wasmImports[prop].stub){",
        "if(flags.imports?.[prop])return flags.imports[prop];"
        "if(prop in wasmImports&&!wasmImports[prop].stub){",
    ),
    (
        "createPromising(wasmExports._pyproxy_apply_promising)",
        f"createPromising({on_floor('wasmExports._pyproxy_apply_promising')})",
    ),
    # SDL's window has no see-through pixels. A browser that knows this draws nothing under the canvas.
    ('else{ctx=canvas.getContext("2d")}', 'else{ctx=canvas.getContext("2d",{alpha:false})}'),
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
    # Each of the interpreter's 9,700 exports would get an address at once. Now it does when it is asked for.
    (
        "wasmExports=relocateExports(wasmExports,1024);",
        "wasmExports=mainExports=relocateExports(wasmExports,1024);",
    ),
    ("var updateGOT=(exports,replace)=>{", "var mainExports;var updateGOT=(exports,replace)=>{"),
    (
        "if(isInternalSym(symName)){continue}var value=exports[symName];",
        "if(isInternalSym(symName)||!mainExports&&!GOT[symName]){continue}"
        "var value=!replace&&mainExports?.[symName]||exports[symName];",
    ),
    (
        'rtn=GOT[symName]=new WebAssembly.Global({value:"i32",mutable:true})}',
        'rtn=GOT[symName]=new WebAssembly.Global({value:"i32",mutable:true});'
        "if(mainExports?.[symName])updateGOT({[symName]:mainExports[symName]})}",
    ),
    # 280 JavaScript functions get a wrapper module each, though they have few distinct signatures.
    (
        "102,0,0);var module=new WebAssembly.Module(new Uint8Array(bytes));",
        "102,0,0);var module=convertJsFunctionToWasm[sig]??=new WebAssembly.Module(new Uint8Array(bytes));",
    ),
]
# Statements that only lend a C function or constant to JavaScript.
ALIAS = re.compile(r'(?<=;)(?:var (_\w+)=Module\["\1"\]=(?:wasmExports\["\w+"\]|\d+)|Module\["(_\w+)"\]=\2);')
ENTRY = """
import { loadPyodide } from "./loader.js";
import { makeBoot } from "./boot.js";
export { readTar } from "./tar.js";
export const boot = makeBoot(loadPyodide, %s);
"""
BUNDLE = """
const [esbuild, folder] = process.argv.slice(1);
require(esbuild).buildSync({
  absWorkingDir: folder, entryPoints: ["entry.js"], outfile: "bundle.js", bundle: true, minify: true,
  format: "iife", globalName: "runtime", external: ["node:*", "ws"], target: "es2022",
});
"""


def boot_script(work: Path, layout: Mapping[str, object], libraries: bytes) -> bytes:
    """`layout` is for js/boot.js. `libraries` is pygame's modules, which have JavaScript inside."""
    folder = shutil.copytree(JS, work / "js")
    build = {"lock": {"info": pyodide_lock()["info"], "packages": {}}, **layout}
    (folder / "entry.js").write_text(ENTRY % json.dumps(build), encoding="utf-8")
    (folder / "loader.js").write_text(_edited("pyodide.mjs", LOADER_EDITS), encoding="utf-8")
    run_tool(
        [node(), "-e", BUNDLE, node_modules() / "esbuild", folder],
        failure="esbuild could not bundle the runtime's boot script.",
    )
    bundle = (folder / "bundle.js").read_text(encoding="utf-8")
    glue = without_unused_aliases(_edited("pyodide.asm.js", GLUE_EDITS), bundle + libraries.decode("latin-1"))
    return f"globalThis.bgcRuntime=(()=>{{{glue}{bundle}return runtime}})();\n".encode()


def with_late_files(boot: bytes, names: Mapping[str, str], later: Mapping[str, list[str]]) -> bytes:
    """Adds what only a booted runtime can tell the build: the other files' names, and which follow which."""
    return boot + f"Object.assign(bgcRuntime,{json.dumps({'names': names, 'later': later})});\n".encode()


def without_unused_aliases(glue: str, other_code: str) -> str:
    """They are over a third of the glue, and browsers parse it on every visit."""
    code = ALIAS.sub("", glue) + other_code
    names = set(re.findall(r"\b_\w+", code, re.ASCII))
    properties = set(re.findall(r"""[.'"](_\w+)""", code, re.ASCII))
    return ALIAS.sub(lambda alias: alias[0] if alias[1] in names or alias[2] in properties else "", glue)


def _edited(name: str, edits: Edits) -> str:
    return edited((stock_pyodide() / name).read_text(encoding="utf-8"), edits)
