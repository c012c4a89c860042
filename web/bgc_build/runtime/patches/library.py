"""Patches to the Python code of Pyodide, its library and pygame."""

from .patch import Patch

# Imports that move from the top of a module into the functions that use them.
# These modules' annotations are dropped too.
DEFERRED_IMPORTS = {
    "_pyodide/_base.py": ["ast", "copy", "linecache", "textwrap", "tokenize"],
    "_pyodide/_core_docs.py": [],
    "_pyodide/_importhook.py": [],
    "_pyodide/docstring.py": ["textwrap"],
    "_pyodide/jsbind.py": ["inspect"],
    "pyodide/code.py": ["inspect"],
    "dataclasses.py": ["copy"],
    "pygame/_debug.py": ["platform", "traceback"],
    "pygame/sprite.py": ["warnings"],
    "pygame/sysfont.py": ["difflib", "warnings"],
}

_LAZY_SUBMODULES = """
import _bgc_lazy; _bgc_lazy.remove_stubs(); del _bgc_lazy
def __getattr__(name):
    if name not in __all__:
        raise AttributeError(f"module 'pyodide' has no attribute {name!r}")
    return __import__(f"pyodide.{name}", fromlist=["_"])
"""

LIBRARY_PATCHES = (
    Patch(
        "Start without asyncio and inspect",
        "Pyodide's C code imports both, so it gets stubs, and the event loop is installed when asyncio is "
        "first imported (368 KB).",
        {
            "_pyodide/__init__.py": [
                ("from . import _base,", "import _bgc_lazy; _bgc_lazy.install_stubs(); from . import _base,")
            ],
            "_pyodide/docstring.py": [("    from inspect import _empty, signature\n", "    return ''\n")],
            "_pyodide/jsbind.py": [
                ("no_default = Parameter.empty", "no_default = object()"),
                (
                    "kwparam_defaults.append(p.default)",
                    "kwparam_defaults.append(no_default if p.default is Parameter.empty else p.default)",
                ),
                (
                    "func_to_sig_inner(_default_sig_stencil, None)",
                    "JsFuncSignature(_default_sig_stencil, False, 0, (), (), py2js_default, (), (), (), "
                    "py2js_default, js2py_default_call_result)",
                ),
            ],
            "pyodide/__init__.py": [
                ("from .webloop import _initialize_event_loop\n", ""),
                ("_initialize_event_loop()\ndel _initialize_event_loop\n", _LAZY_SUBMODULES),
            ],
            "pyodide/webloop.py": [
                ('__all__ = ["WebLoop"', '_initialize_event_loop(); __all__ = ["WebLoop"')
            ],
            "asyncio/__init__.py": [
                (
                    "__all__ += unix_events.__all__",
                    "__all__ += unix_events.__all__; __import__('pyodide.webloop')",
                )
            ],
        },
    ),
    Patch(
        "Import traceback when something raises",
        "Pyodide would import it, and textwrap with it, at every start (7 ms).",
        {
            "_pyodide/__init__.py": [
                ("    import traceback\n", "    traceback = _bgc_lazy.LazyModule('traceback')\n")
            ]
        },
    ),
    Patch(
        "Parse eval_code's template on demand",
        "The module would use ast as soon as it is imported.",
        {
            "_pyodide/_base.py": [
                ("_raise_template_ast = ast.parse(", "def _raise_template(): return ast.parse("),
                ("deepcopy(_raise_template_ast)", "_raise_template()"),
            ]
        },
    ),
    Patch(
        "Keep importlib.abc out of the import hook",
        "It imports importlib.resources, and that imports pathlib and tempfile (91 KB).",
        {
            "_pyodide/_importhook.py": [
                (
                    "importlib.abc import Loader, MetaPathFinder",
                    "importlib._abc import Loader; MetaPathFinder = object",
                )
            ]
        },
    ),
    Patch(
        "Pass over what is not a string in sys.path",
        "Python ignores a Path there, but Pyodide's hook would fail at any import of a missing module.",
        {
            "_pyodide/_importhook.py": [
                ("if not WINDOWS_DRIVE_REGEX", "if not isinstance(p, str) or not WINDOWS_DRIVE_REGEX")
            ]
        },
    ),
    Patch(
        "Make dataclasses without inspect",
        "They use it only for annotations and for a default docstring (74 KB).",
        {
            "dataclasses.py": [
                ("import inspect\n", "\n"),
                ("inspect.get_annotations(cls)", "dict(cls.__dict__.get('__annotations__') or {})"),
                ("str(inspect.signature(cls)).replace(' -> None', '')", "''"),
            ]
        },
    ),
)

PYGAME_PATCHES = (
    Patch(
        "Load pygame._sdl2 when it is imported",
        "Few games use it, and pygame leaves out its names in a browser. Now it has those of a desktop.",
        {
            "pygame/_sdl2/__init__.py": [
                (
                    'if __import__("sys").platform not in ("wasi", "emscripten"):',
                    '__import__("_bgc_pygame").load_sdl2()\nif True:',
                )
            ],
            "pygame/__init__.py": [("from pygame import _sdl2\n", "\n")],
        },
    ),
    Patch(
        "Make the repairs of guest/_bgc_pygame.py",
        "This is the point at which the C modules exist and nothing has used them yet.",
        {
            "pygame/__init__.py": [
                ("pygame_static.import_cython(spec)", '__import__("_bgc_pygame").install()')
            ]
        },
    ),
    Patch(
        "Drop pygame's banner",
        "Only the banner uses the module platform (19 KB).",
        {
            "pygame/__init__.py": [
                ("import platform\n", "platform = None\n"),
                ('if "PYGAME_HIDE_SUPPORT_PROMPT" not in os.environ:', "if False:"),
            ]
        },
    ),
    Patch(
        "Open pygame's font and icon without importlib.resources",
        "pygame's own fallback opens the same files (163 KB).",
        {"pygame/pkgdata.py": [("    from importlib.resources import files\n", "    raise ImportError\n")]},
    ),
    Patch(
        "Fetch the default font when it is opened",
        "A game that seemed to draw no text starts without it.",
        {
            "pygame/pkgdata.py": [
                (
                    "\n    mod = sys.modules",
                    "    if identifier.endswith('.ttf'): import _bgc_font\n    mod = sys.modules",
                )
            ]
        },
    ),
)
