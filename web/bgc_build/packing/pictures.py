"""An author's own pictures, brought to the sizes that the pages show."""

import io
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageOps

from ..project.manifest import GameInfo
from ..support.errors import UserError

MAX_POSTER_SIZE = (960, 960)
PYGBAG_ICON = "favicon.png"


def _open(path: Path) -> Image.Image:
    try:
        with Image.open(path) as picture:
            return ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, too large, or of an unknown format"
        raise UserError(f"{path} cannot be used: {cause}. Name a PNG, JPEG, GIF or WebP picture.") from error


def _saved(picture: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def own_poster(game: GameInfo) -> bytes | None:
    """Give the poster that game.toml names, as a WebP file. Pixel art is kept exactly."""
    if not game.poster:
        return None
    picture = _open(game.folder / game.poster)
    picture.thumbnail(MAX_POSTER_SIZE, Image.Resampling.LANCZOS)
    return _saved(picture, "WEBP", lossless=bool(picture.getcolors(256)), quality=85)


def own_icons(game: GameInfo, sides: dict[str, int], note: Callable[[str], None]) -> dict[str, bytes]:
    """Give square PNG files, by the names in `sides`. There are none if the game has no icon."""
    path = game.folder / (game.icon or PYGBAG_ICON)
    if not game.icon and not path.exists():
        return {}
    try:
        picture = _open(path)
    except UserError as error:
        if game.icon:
            raise
        note(str(error))
        return {}

    def square(side: int) -> bytes:
        method = Image.Resampling.NEAREST if max(picture.size) < side else Image.Resampling.LANCZOS
        return _saved(ImageOps.pad(picture, (side, side), method), "PNG", optimize=True)

    return {name: square(side) for name, side in sides.items()}
