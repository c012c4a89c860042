"""The modules of a desktop's Python that a browser's lacks, or that must work in another way here.

Each is loaded only when the game imports the module that it stands in for.
"""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NamedTuple

REPLACED = {
    "dbm": "dbm",
    "multiprocessing": "processes",
    "pygame._sdl2.controller": "controller",
    "pygame._sdl2.touch": "touch",
    "tkinter": "tk_dialogs",
    "turtle": "tk_dialogs",
    "winsound": "winsound",
}
"""Our module for each of these packages. Its `fill` gives the package, or any module in it, its names."""
MENDED = {
    "_zengl": "gl_loaders",
    "concurrent.futures": "process_pool",
    "ctypes": "windll",
    "moderngl": "gl_loaders",
    "pygame._sdl2": "renderer",
    "pymunk": "physics",
    "subprocess": "scripts",
    "urllib.request": "web_requests",
}
"""Our module for each of these. Its `mend` is called once the real one has been imported."""


class Host(NamedTuple):
    """What the stand-ins need of the runner and the page."""

    page: Any
    can_suspend: Callable[[], bool]
    wait_until: Callable[[Callable[[], object]], object]
    """Lets the page and the game's threads run until the function gives true."""
    ask: Callable[[str, str | None, Sequence[str]], tuple[str, str]]
    """Shows a text, a field with its first value or else None, and buttons.

    Gives the value and the button.
    """
    display: Any
    """The `Display` of desktop/display.py."""


host: Host
nested_scripts: list[object] = []
"""The scripts that are running in the place of a new process. They must not close their caller's window."""


class _Finder:
    """First on sys.meta_path. It is also the loader of what it replaces."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if name != top and name in REPLACED:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        if top in REPLACED:
            own = PathFinder.find_spec(top) if name == top else sys.modules[top].__spec__
            # A game may have a module of its own by that name, such as turtle.py.
            is_games = own and own.origin and not own.origin.startswith("/lib/")
            return None if is_games else ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        if name not in MENDED:
            return None
        others = (finder.find_spec(name, path) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, others), None)
        loader: Any = spec and spec.loader
        if loader:
            run = loader.exec_module

            def run_and_mend(module: ModuleType) -> None:
                run(module)
                _mend(module)

            loader.exec_module = run_and_mend
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make the module."""

    def exec_module(self, module: ModuleType) -> None:
        ours = REPLACED.get(module.__name__) or REPLACED[module.__name__.partition(".")[0]]
        import_module(f"{__name__}.{ours}").fill(module)


def _mend(module: ModuleType) -> None:
    import_module(f"{__name__}.{MENDED[module.__name__]}").mend(module)


def install(given: Host) -> None:
    global host
    host = given
    sys.meta_path.insert(0, _Finder())
    for name in MENDED.keys() & sys.modules.keys():
        _mend(sys.modules[name])
