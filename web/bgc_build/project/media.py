"""The pictures and sounds that the browser's pygame cannot load as they are."""

import contextlib
import io
import re
from collections.abc import Mapping

from PIL import Image

from ..sound import as_vorbis, needs_converting

UNPLAYABLE_SUFFIXES = (".m4a", ".aac", ".wma")
UNPLAYABLE = "as pygame cannot load this format in a browser"
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")
WEBP_OR_TIFF = re.compile(rb"RIFF....WEBP|II\*\0|MM\0\*", re.DOTALL)
"""How those files begin. A picture that is saved from a web page is often WebP under another name."""


def unplayable_sounds(left_out: Mapping[str, str]) -> list[str]:
    return [name for name, reason in left_out.items() if reason == UNPLAYABLE]


def for_the_browser(name: str, data: bytes) -> bytes:
    """Convert a picture to PNG, or a sound to OGG, if need be.

    It keeps its name, as pygame goes by content.
    """
    if needs_converting(name, data):
        return as_vorbis(name, data)
    if name.lower().endswith(PICTURE_SUFFIXES) and WEBP_OR_TIFF.match(data):
        # A damaged file is the game's to report, if it ever loads it.
        with contextlib.suppress(OSError, Image.DecompressionBombError):
            file = io.BytesIO()
            picture = Image.open(io.BytesIO(data))
            picture.convert("RGBA" if picture.has_transparency_data else "RGB").save(file, "PNG")
            return file.getvalue()
    return data
