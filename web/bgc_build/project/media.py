"""The pictures and sounds that the browser's pygame cannot load as they are."""

import contextlib
import io
from collections.abc import Mapping

from PIL import Image

UNPLAYABLE_SUFFIXES = (".flac", ".m4a", ".aac", ".wma", ".opus", ".mid", ".midi")
UNPLAYABLE = "as pygame cannot load this format in a browser"


def unplayable_sounds(left_out: Mapping[str, str]) -> list[str]:
    return [name for name, reason in left_out.items() if reason == UNPLAYABLE]


def for_the_browser(name: str, data: bytes) -> bytes:
    """Turn a WebP picture into a PNG. pygame goes by a file's content, so it can keep its name."""
    if name.lower().endswith(".webp"):
        # A damaged file is the game's to report, if it ever loads it.
        with contextlib.suppress(OSError, Image.DecompressionBombError):
            file = io.BytesIO()
            Image.open(io.BytesIO(data)).save(file, "PNG")
            return file.getvalue()
    return data
