"""An author's own pictures, brought to the sizes that the pages show."""

import functools
import io
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageOps

from ..project.manifest import GameInfo
from ..support.errors import UserError

MAX_POSTER_SIZE = (960, 960)
MAX_LOGO_SIZE = (960, 320)
SHARE_SIZE = (1200, 630)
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
        return square_icons(path, sides)
    except UserError as error:
        if game.icon:
            raise
        note(str(error))
        return {}


def square_icons(path: Path, sides: dict[str, int]) -> dict[str, bytes]:
    picture = _open(path)

    def square(side: int) -> bytes:
        method = Image.Resampling.NEAREST if max(picture.size) < side else Image.Resampling.LANCZOS
        return _saved(ImageOps.pad(picture, (side, side), method), "PNG", optimize=True)

    return {name: square(side) for name, side in sides.items()}


def logo_file(path: Path) -> tuple[str, bytes]:
    """Give the name and the content of a site's logo. A drawing stays as it is."""
    if path.suffix.lower() == ".svg":
        return "logo.svg", path.read_bytes()
    picture = _open(path)
    picture.thumbnail(MAX_LOGO_SIZE, Image.Resampling.LANCZOS)
    return "logo.webp", _saved(picture, "WEBP", lossless=bool(picture.getcolors(256)), quality=90)


@functools.lru_cache(maxsize=8)
def share_picture(poster: bytes, background: str) -> bytes:
    """Set a poster on a PNG picture of the size that chat programs and social networks show whole."""
    picture = Image.open(io.BytesIO(poster)).convert("RGBA")
    whole_times = min(side // own for side, own in zip(SHARE_SIZE, picture.size, strict=True))
    if whole_times > 1:
        picture = ImageOps.scale(picture, whole_times, Image.Resampling.NEAREST)
    else:
        picture = ImageOps.contain(picture, SHARE_SIZE, Image.Resampling.LANCZOS)
    card = Image.new("RGB", SHARE_SIZE, background)
    card.paste(picture, ((card.width - picture.width) // 2, (card.height - picture.height) // 2), picture)
    return _saved(card.quantize(method=Image.Quantize.FASTOCTREE), "PNG")
