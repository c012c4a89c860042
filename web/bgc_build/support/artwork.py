"""The site's web font and icons, made from the engine's font and palette."""

import functools
import io
import itertools
import re
import unicodedata
from importlib.metadata import version
from pathlib import Path

from PIL import Image, ImageColor

from bgc_engine._font import GLYPHS
from bgc_engine.palette import PALETTE

from .cache import cached_bytes, digest

PIXEL = 128
EPOCH_1970 = 2082844800
"""Font dates count from 1904. A fixed one keeps builds identical."""

ACCENTS = {
    "\u0300": ".#... ..#..",
    "\u0301": "...#. ..#..",
    "\u0302": "..#.. .#.#.",
    "\u0303": ".##.# #..#.",
    "\u0308": ".#.#. .....",
}
"""The two rows that each combining mark puts above a letter."""
SIGNS = {
    "Ç": ".#### #.... #.... #.... .#### ..#.. .##..",
    "Œ": ".###### #..#... #..#... #..###. #..#... #..#... .######",
    "ẞ": ".##.. #..#. #..#. #.#.. #...# #...# #.##.",
    "¡": "# . # # # # #",
    "¿": "..#.. ..... ..#.. .##.. #.... #.... .####",
    "(": ".# #. #. #. #. #. .#",
    ")": "#. .# .# .# .# .# #.",
    "\u2019": GLYPHS["'"],
    "\u00a0": GLYPHS[" "],
}

JOYSTICK = """
    ................
    ................
    ................
    ......rrr.......
    .....rwRrr......
    .....rRrrr......
    .....rrrrx......
    ......rxx.......
    .......S........
    .......S...yy...
    ...uuuusuuuoou..
    ...VVVVVVVVVVV..
    ...vvvvvvvvvvv..
    ................
    ................
    ................
"""


def latin_glyphs() -> dict[str, str]:
    """Give the letters and signs that Western languages need besides the engine's own."""
    glyphs = dict(SIGNS)
    for letter, (mark, accent) in itertools.product("AEINOUY", ACCENTS.items()):
        if len(accented := unicodedata.normalize("NFC", letter + mark)) == 1 and accented <= "\xff":
            rows = [*accent.split(), *GLYPHS[letter].split()]
            glyphs[accented] = " ".join(row.center(len(rows[0]), ".") for row in rows)
    return glyphs


@functools.cache
def web_font() -> bytes:
    """Make the pixel font as a WOFF2 file. Small letters show as capitals, as they do on the canvas."""
    key = digest(Path(__file__), repr(GLYPHS), version("fonttools"))
    return cached_bytes(f"web-font-{key}", _draw_web_font)


def _draw_web_font() -> bytes:
    # These take longer to import than the cache takes to answer.
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    letters = {**{letter: art for letter, art in GLYPHS.items() if letter.isascii()}, **latin_glyphs()}
    names = {letter: f"u{ord(letter):04x}" for letter in letters}
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    metrics = {".notdef": (4 * PIXEL, 0)}
    for letter, art in letters.items():
        pen = TTGlyphPen(None)
        rows = art.split()
        for y, row in enumerate(rows):
            top, bottom = (len(rows) - y) * PIXEL, (len(rows) - y - 1) * PIXEL
            for run in re.finditer("#+", row):
                left, right = run.start() * PIXEL, run.end() * PIXEL
                pen.moveTo((left, bottom))
                for corner in ((left, top), (right, top), (right, bottom)):
                    pen.lineTo(corner)
                pen.closePath()
        glyphs[names[letter]] = pen.glyph()
        metrics[names[letter]] = (len(rows[0]) + 1) * PIXEL, 0
    builder = FontBuilder(8 * PIXEL)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(
        {ord(case): names[letter] for letter in letters for case in (letter, letter.lower())}
    )
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=8 * PIXEL, descent=-PIXEL)
    builder.setupNameTable({"familyName": "Pixel", "styleName": "Regular"}, mac=False)
    builder.setupOS2(
        sTypoAscender=8 * PIXEL, sTypoDescender=-PIXEL, usWinAscent=8 * PIXEL, usWinDescent=PIXEL
    )
    builder.setupPost(keepGlyphNames=False)
    builder.updateHead(created=EPOCH_1970, modified=EPOCH_1970)
    builder.font.recalcTimestamp = False
    builder.font.flavor = "woff2"
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


@functools.cache
def icon(side: int) -> bytes:
    rows = JOYSTICK.replace(".", "n").split()
    picture = Image.new("RGB", (len(rows[0]), len(rows)))
    picture.putdata([ImageColor.getrgb(PALETTE[letter]) for row in rows for letter in row])
    file = io.BytesIO()
    picture.resize((side, side), Image.Resampling.NEAREST).quantize().save(file, "PNG", optimize=True)
    return file.getvalue()
