"""Patches to Pyodide's two scripts: its loader, and Emscripten's glue around the interpreter."""

from ..split.functions import PREFIX
from .patch import Patch
from .stack_padding import with_padding_frames

LOADER, GLUE = "pyodide.mjs", "pyodide.asm.js"


def _glue(name: str, reason: str, *edits: tuple[str, str]) -> Patch:
    return Patch(name, reason, {GLUE: list(edits)})


SCRIPT_PATCHES = (
    Patch(
        "Let the page fetch the interpreter and its library",
        "Pyodide's loader would fetch them itself, with no progress and no way to hear of a failure.",
        {
            LOADER: [
                ("instantiateWasm:Ne(e.indexURL)", "instantiateWasm:e.instantiateWasm(K())"),
                ("let t=j(e);return async n=>", "return async n=>"),
                ("let r=await t;n.FS.writeFile(`/lib/python${i}${s}.zip`,r)", ""),
            ]
        },
    ),
    _glue(
        "Instantiate side modules asynchronously",
        "Chrome before 115 will not instantiate over 4 KB synchronously, and js/pieces.js needs the imports.",
        (
            "instance=new WebAssembly.Instance(binary,info)",
            "instance=await(flags.instantiate??WebAssembly.instantiate)(binary,info)",
        ),
    ),
    _glue(
        "Hide the splitter's exports from the linker",
        "What a module exports for its pieces is no symbol of C's.",
        ('||symName.startsWith("__em_js__");', f"||/^(__em_js__|{PREFIX.decode()})/.test(symName);"),
    ),
    _glue(
        "Link pygame's modules to each other",
        "They would otherwise reach Emscripten's own SDL 1, which has many of the same names.",
        (
            "if(prop in wasmImports&&!wasmImports[prop].stub){",
            "if(flags.imports?.[prop])return flags.imports[prop];"
            "if(prop in wasmImports&&!wasmImports[prop].stub){",
        ),
    ),
    _glue(
        "Pad each JSPI stack",
        "Chromium's stack tracer can crash the tab by reading past the end of a short one.",
        (
            "createPromising(wasmExports._pyproxy_apply_promising)",
            f"createPromising({with_padding_frames('wasmExports._pyproxy_apply_promising')})",
        ),
    ),
    _glue(
        "Keep JavaScript out of Python's calls on an iPhone that has JSPI",
        "Pyodide avoids a fault of iOS 18 by calling C functions through JavaScript, whose frames JSPI "
        "cannot suspend. A version of iOS that has JSPI does not have that fault.",
        ("if(isIOS){return 0}", "if(isIOS&&!WebAssembly.Suspending){return 0}"),
    ),
    _glue(
        "Free Python's objects only between its calls",
        "Firefox runs finalizers during a blocking request, when the interpreter is in the middle of a call. "
        "Timers wait.",
        (
            "Module.finalizationRegistry=new FinalizationRegistry(",
            "Module.finalizationRegistry=(free=>new FinalizationRegistry(held=>setTimeout(()=>free(held))))(",
        ),
    ),
    _glue(
        "Make the canvas opaque",
        "SDL's window has no see-through pixels. A browser that knows this draws nothing under the canvas, "
        "which without a GPU saves the compositor two thirds of its time.",
        ('else{ctx=canvas.getContext("2d")}', 'else{ctx=canvas.getContext("2d",{alpha:false})}'),
    ),
    _glue(
        "Keep the last picture",
        "SDL shrinks the canvas to nothing when a game closes its window, but the page goes on showing it.",
        (
            "if(!canvas)return-4;canvas.width=width;",
            "if(!canvas)return-4;if(!width)return 0;canvas.width=width;",
        ),
    ),
    _glue(
        "Let the page hold the clocks back",
        "Every way to ask for the time ends here, and none must count a pause or a wait for a download.",
        (
            "_emscripten_date_now=()=>Date.now()",
            "_emscripten_date_now=()=>Date.now()-(Module.pausedMs??0)-(Module.waitedMs??0)",
        ),
        (
            "_emscripten_get_now=()=>performance.now()",
            "_emscripten_get_now=()=>performance.now()-(Module.waitedMs??0)",
        ),
    ),
    _glue(
        "Start without evaluating code",
        "eval_code imports ast, tokenize, textwrap and copy, only to fetch three objects (16 ms).",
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
    ),
    _glue(
        "Import the package loader only on demand",
        "It needs shutil, tempfile, zipfile and pathlib (153 KB).",
        (
            'API.package_loader=o("pyodide._package_loader")',
            'Object.defineProperty(API,"package_loader",{get:()=>o("pyodide._package_loader")})',
        ),
        ("API.package_loader.SITE_PACKAGES.__str__()", "API.sitePackages"),
        ("API.package_loader.DSO_DIR.__str__()", '"/usr/lib"'),
        (",API.package_loader.init_loaded_packages()", ""),
    ),
    _glue(
        "Give an export its address on demand",
        "Each of the interpreter's 9,700 exports would get one at the start (12 ms).",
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
    ),
    _glue(
        "Share wrapper modules by signature",
        "280 JavaScript functions would get a module each, though they have few signatures (10 ms).",
        (
            "102,0,0);var module=new WebAssembly.Module(new Uint8Array(bytes));",
            "102,0,0);var module=convertJsFunctionToWasm[sig]??="
            "new WebAssembly.Module(new Uint8Array(bytes));",
        ),
    ),
)
