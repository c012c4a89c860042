"""Pyodide's WebAssembly module, without what nothing here can use."""

import re
from collections.abc import Mapping

from .split.binary import Import, Module, Section, vector

CPP_NAME = re.compile(rb"_Z[\w.$]+")


def without_unused_exports(wasm: bytes, users: bytes) -> bytes:
    """Drop the C++ library's exports, except those named in `users`. Each costs time at every start.

    C functions all stay, as ctypes can ask for any of them.
    """
    module = Module.read(wasm)
    used = b" ".join(CPP_NAME.findall(users + module.sections[Section.IMPORT]))
    kept = [export for export in module.exports() if not CPP_NAME.match(export.name) or export.name in used]
    module.sections[Section.EXPORT] = vector(map(bytes, kept))
    return bytes(module)


def cpp_imports(wasm: bytes) -> list[bytes]:
    """List the C++ names that a side module asks for."""
    wanted = Module.read(wasm).entries(Section.IMPORT, Import.read)
    return [each.name for each in wanted if CPP_NAME.match(each.name)]


def with_shorter_bytecode(wasm: bytes, shorter: Mapping[bytes, bytes]) -> bytes:
    """Replace frozen modules where they lie. Python reads no further than their end, so zeros can follow."""
    for old, new in shorter.items():
        if len(new) < len(old):
            wasm = wasm.replace(old, new.ljust(len(old), b"\0"))
    return wasm
