"""The letters that an engine game's canvas needs for a language, in the form of the engine's pixel font."""

import io
import json
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bgc_engine._font import GLYPHS

from ..fonts import sources
from ..support.artwork import latin_glyphs
from ..support.cache import cached_folder, digest

FAMILY = "fusion-pixel-10px-proportional"
SIZE, BASELINE, HEIGHT = 10, 8, 9


def glyphs_for(text: str, language: str) -> tuple[dict[str, str], dict[str, str]]:
    """Give the glyphs of `text` that the engine lacks, and the licence of the font that any are
    taken from.
    """
    own = latin_glyphs()
    wanted = {letter for letter in text.upper() if not (letter.isascii() and letter in GLYPHS)}
    glyphs = {letter: own[letter] for letter in sorted(wanted & own.keys())}
    foreign = "".join(
        sorted(letter for letter in wanted - own.keys() if letter.isalpha() or letter > "\u2fff")
    )
    if not foreign:
        return glyphs, {}
    # Japanese and Chinese write some characters in different ways.
    family = f"{FAMILY}-{'jp' if language.startswith('ja') else 'sc'}"

    def fill(folder: Path) -> None:
        found = [_drawn(family, foreign), dict([sources.licence(family)])]
        (folder / "glyphs.json").write_text(json.dumps(found), encoding="utf-8")

    key = digest(Path(__file__), family, json.dumps(sources.PINS), foreign)
    drawn, licences = json.loads((cached_folder(f"glyphs-{key}", fill) / "glyphs.json").read_bytes())
    return glyphs | drawn, licences


def _drawn(family: str, letters: str) -> dict[str, str]:
    face, file = sources.latin_face(family, bold=False, italic=False), io.BytesIO()
    assert face, "The package has the whole font in this one file."
    face.flavor = None
    face.save(file)
    font, known = ImageFont.truetype(io.BytesIO(file.getvalue()), SIZE), face.getBestCmap()
    glyphs = {}
    for letter in (letter for letter in letters if ord(letter) in known):
        # The engine puts its own gap between letters.
        width = max(1, round(font.getlength(letter)) - 1)
        picture = Image.new("1", (width, HEIGHT))
        ImageDraw.Draw(picture).text((0, BASELINE), letter, 1, font, anchor="ls")
        rows = ("".join(".#"[bool(picture.getpixel((x, y)))] for x in range(width)) for y in range(HEIGHT))
        glyphs[letter] = " ".join(rows)
    return glyphs
