"""Edits to Pyodide's and pygame's Python code that keep start-up from importing what it does not use."""

# Imports that move from the top of a module into the functions that use them.
DEFERRED_IMPORTS = {
    "_pyodide/_base.py": ["ast", "copy", "linecache", "textwrap", "tokenize"],
    "_pyodide/_core_docs.py": [],
    "_pyodide/_importhook.py": [],
    "_pyodide/docstring.py": ["textwrap"],
    "_pyodide/jsbind.py": ["inspect"],
    "pyodide/code.py": ["inspect"],
    "dataclasses.py": ["copy", "re"],
    "pygame/_debug.py": ["platform", "traceback"],
    "pygame/sprite.py": ["warnings"],
    "pygame/sysfont.py": ["difflib", "warnings"],
}

# Each module's (old, new) texts. They keep its line numbers.
LIBRARY_EDITS = {
    "_pyodide/__init__.py": [
        (
            "from . import _base, _importhook\n",
            "import sys, _bgc_asyncio; sys.modules['asyncio'] = _bgc_asyncio; from . import _base, _importhook\n",
        ),
        ("    import traceback\n", "\n"),
        (
            "    sys.excepthook = traceback.print_exception",
            "    sys.excepthook = lambda *error: __import__('traceback').print_exception(*error)",
        ),
    ],
    # The event loop is installed when asyncio is first imported, whichever of the two is asked for first.
    "pyodide/__init__.py": [
        (
            "from .webloop import _initialize_event_loop\n\n_initialize_event_loop()\ndel _initialize_event_loop",
            "import sys\ndel sys.modules['asyncio'], sys\n"
            "def __getattr__(name):\n"
            "    if name not in __all__: raise AttributeError(f'module pyodide has no attribute {name!r}')\n"
            "    return __import__(f'pyodide.{name}', fromlist=['_'])",
        )
    ],
    "pyodide/webloop.py": [('__all__ = ["WebLoop"', '_initialize_event_loop(); __all__ = ["WebLoop"')],
    "asyncio/__init__.py": [
        (
            "    __all__ += unix_events.__all__",
            "    __all__ += unix_events.__all__\n__import__('pyodide.webloop')",
        )
    ],
    "_pyodide/_base.py": [
        ("_raise_template_ast = ast.parse(", "def _raise_template(): return ast.parse("),
        ("deepcopy(_raise_template_ast)", "_raise_template()"),
    ],
    "_pyodide/docstring.py": [("    from inspect import _empty, signature\n", "    return ''\n")],
    "_pyodide/_importhook.py": [
        ("import re\n", "\n"),
        ('re.compile(r"^[a-zA-Z]:")', "None"),
        ("    sys.meta_path.append(WindowsToLinuxPathFinder)", ""),
        (
            "from importlib.abc import Loader, MetaPathFinder",
            "from importlib._abc import Loader; MetaPathFinder = object",
        ),
    ],
    "_pyodide/jsbind.py": [
        ("no_default = Parameter.empty", "no_default = object()"),
        (
            "kwparam_defaults.append(p.default)",
            "kwparam_defaults.append(no_default if p.default is Parameter.empty else p.default)",
        ),
        (
            "func_to_sig_inner(_default_sig_stencil, None)",
            "JsFuncSignature(_default_sig_stencil, False, 0, (), (), py2js_default, (), (), (), py2js_default, js2py_default_call_result)",
        ),
    ],
    "dataclasses.py": [
        ("import inspect\n", "\n"),
        ("inspect.get_annotations(cls)", "dict(cls.__dict__.get('__annotations__') or {})"),
        ("str(inspect.signature(cls)).replace(' -> None', '')", "''"),
        (
            "_MODULE_IDENTIFIER_RE = re.compile(r'^(?:\\s*(\\w+)\\s*\\.)?\\s*(\\w+)')",
            "def _match_identifier(text): return re.match(r'^(?:\\s*(\\w+)\\s*\\.)?\\s*(\\w+)', text)",
        ),
        ("_MODULE_IDENTIFIER_RE.match(", "_match_identifier("),
    ],
}

PYGAME_EDITS = {
    "pygame/__init__.py": [
        ("import platform\n", "platform = None\n"),
        ('if "PYGAME_HIDE_SUPPORT_PROMPT" not in os.environ:', "if False:"),
    ],
    # Its fallback opens the same files without importlib.resources.
    "pygame/pkgdata.py": [("    from importlib.resources import files\n", "    raise ImportError\n")],
}
