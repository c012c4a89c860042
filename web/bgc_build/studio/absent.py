"""Lets the builder's modules be imported in the browser, which lacks most of their libraries.

The studio takes none of the paths that use those. If it did, the call would raise an error.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import NoReturn

ABSENT = (
    *("PIL", "babel", "filelock", "fontTools", "packaging", "pip_requirements_parser", "platformdirs"),
    *("poetry", "python_minifier", "ssl", "tomli_w", "truststore", "uv", "zopfli"),
    *("bgc_build.sound", "bgc_build.support.console", "bgc_build.toolchain.download"),
)


class Absent(ModuleType):
    """Stands for a module, and for anything in it, as far as an import or an annotation needs."""

    __path__ = ()  # type: ignore[assignment]

    def __getattr__(self, name: str) -> "Absent":
        if name.startswith("__"):
            raise AttributeError(name)
        return Absent(f"{self.__name__}.{name}")

    def __or__(self, _other: object) -> "Absent":
        return self

    __ror__ = __getitem__ = __or__

    def __call__(self, *_arguments: object, **_options: object) -> NoReturn:
        raise RuntimeError(f"{self.__name__} cannot be used in the studio.")


class AbsentFinder:
    """Finds and loads those modules."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        is_absent = any(f"{name}.".startswith(f"{it}.") for it in ABSENT)
        return ModuleSpec(name, self, is_package=True) if is_absent else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> Absent:
        return Absent(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Leave it empty."""


def install() -> None:
    sys.meta_path.insert(0, AbsentFinder())
