"""A large game's files, which may not have come when it opens them.

The game waits for them. A closing page cannot, so there it gets a black picture or a silent sound in place of
one that is absent, and goes on to save.
"""

import io
import os
import struct
from collections.abc import Callable
from typing import Any

from ..patching import replace
from . import paths

SILENCE = struct.pack(
    "<4sI4s 4sIHHIIHH 4sI4x", b"RIFF", 40, b"WAVE", b"fmt ", 16, 1, 1, 44100, 88200, 2, 16, b"data", 4
)
"""A WAV file of two samples, in 16-bit mono."""


def _black(width: int, height: int) -> bytes:
    """Give a picture as a PPM file."""
    return b"P6 %d %d 255\n" % (width, height) + bytes(3 * width * height)


def install(stream: Any, wait: Callable[..., None]) -> None:
    """`stream` is js/modules/stream.js. `wait` suspends the game for as long as its `waitFor` takes."""

    def to_read(path: Any, use: paths.Use) -> Any:
        if not isinstance(path, str | os.PathLike):
            return path
        wait(stream, str(path), use != "music", use != "file")
        size = None if use == "file" else stream.sizeOfStandIn(str(path))
        if size is None:
            return path
        return io.BytesIO(_black(*size) if len(size) else SILENCE)

    replace(paths, to_read=to_read)
