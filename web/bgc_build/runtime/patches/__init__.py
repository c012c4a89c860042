"""Every change that the runtime makes to other projects' code, each with its name and its reason.

A size in a reason is what the first download grows by without the patch. A time is that of the work which
the patch avoids. docs/runtime.md says how both are measured.
"""

from .library import DEFERRED_IMPORTS, LIBRARY_PATCHES, PYGAME_PATCHES
from .patch import patched
from .scripts import GLUE, LOADER, SCRIPT_PATCHES

__all__ = [
    "DEFERRED_IMPORTS",
    "GLUE",
    "LIBRARY_PATCHES",
    "LOADER",
    "PYGAME_PATCHES",
    "SCRIPT_PATCHES",
    "patched",
]
