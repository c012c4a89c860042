"""A named change to the code of Pyodide, its library or pygame."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...support.patching import Edits, edited


@dataclass(frozen=True)
class Patch:
    """Edits that serve one purpose. They keep Python's line numbers, for the sake of tracebacks."""

    name: str
    reason: str
    edits: Mapping[str, Edits]
    """The old and new texts, by the file that they are in."""


def patched(files: Mapping[str, bytes], patches: Iterable[Patch]) -> dict[str, bytes]:
    """Apply the patches to a copy of the files. Raises ValueError, naming the patch, if one does not fit."""
    result = dict(files)
    for patch in patches:
        for path, edits in patch.edits.items():
            try:
                result[path] = edited(result[path].decode(), edits).encode()
            except (KeyError, ValueError) as error:
                raise ValueError(f'the patch "{patch.name}" does not fit {path}: {error}') from error
    return result
