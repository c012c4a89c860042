"""The boot script: Pyodide's two scripts and js/boot.js, as one script that defines `bgcRuntime`."""

import json
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..support.tools import node, node_modules, run_tool
from ..target import pyodide_lock, stock_pyodide
from .patches import GLUE, LOADER, SCRIPT_PATCHES, patched
from .split.binary import Import, Module, Section

JS = Path(__file__).parent / "js"

# Statements that only lend a C function or constant to JavaScript.
ALIAS = re.compile(r'(?<=;)(?:var (_\w+)=Module\["\1"\]=(?:wasmExports\["\w+"\]|\d+)|Module\["(_\w+)"\]=\2);')
USED_BY_PAGES = "._PyMem_RawMalloc ._PyMem_RawFree "
"""The aliases that js/opengl/state.js calls."""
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


def boot_script(work: Path, layout: Mapping[str, object], libraries: Sequence[bytes]) -> bytes:
    """Make the script. `layout` is for js/boot.js. `libraries` are pygame's modules, its main one first."""
    folder = shutil.copytree(JS, work / "js")
    build = {"lock": {"info": pyodide_lock()["info"], "packages": {}}, **layout}
    (folder / "entry.js").write_text(ENTRY % json.dumps(build), encoding="utf-8")
    scripts = patched(
        {name: (stock_pyodide() / name).read_bytes() for name in (LOADER, GLUE)}, SCRIPT_PATCHES
    )
    (folder / "loader.js").write_bytes(scripts[LOADER])
    run_tool(
        [node(), "-e", BUNDLE, node_modules() / "esbuild", folder],
        failure="esbuild could not bundle the runtime's boot script.",
    )
    bundle = (folder / "bundle.js").read_text(encoding="utf-8")
    # pygame's modules hold JavaScript too.
    other_code = USED_BY_PAGES + bundle + b"".join(libraries).decode("latin-1")
    glue = _without_graphics(without_unused_aliases(scripts[GLUE].decode(), other_code), libraries[0], folder)
    return f"globalThis.bgcRuntime=(()=>{{{glue}{bundle}return runtime}})();\n".encode()


def _without_graphics(glue: str, pygame: bytes, folder: Path) -> str:
    """Drop Emscripten's own OpenGL, OpenAL and SDL 1, as js/prune.mjs explains."""

    def imports(wasm: bytes) -> list[str]:
        return [each.name.decode() for each in Module.read(wasm).entries(Section.IMPORT, Import.read)]

    interpreter = (stock_pyodide() / "pyodide.asm.wasm").read_bytes()
    job = {"glue": glue, "imports": imports(interpreter), "kept": imports(pygame)}
    (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
    command: list[str | Path] = [node(), JS / "prune.mjs", node_modules() / "acorn", folder / "job.json"]
    return run_tool(command, failure="The runtime's script could not be pruned.")


def with_late_files(
    boot: bytes, names: Mapping[str, str], later: Mapping[str, list[str]], for_saving: list[str]
) -> bytes:
    """Add what is known only once the runtime has booted: the files' names, and when each is fetched."""
    late = json.dumps({"names": names, "later": later, "forSaving": for_saving})
    return boot + f"Object.assign(bgcRuntime,{late});\n".encode()


def without_unused_aliases(glue: str, other_code: str) -> str:
    """Drop the aliases that no code uses. They are over a third of what browsers parse on every visit."""
    code = ALIAS.sub("", glue) + other_code
    names = set(re.findall(r"\b_\w+", code, re.ASCII))
    properties = set(re.findall(r"""[.'"](_\w+)""", code, re.ASCII))
    return ALIAS.sub(lambda alias: alias[0] if alias[1] in names or alias[2] in properties else "", glue)
