"""Makes one file of a stand-in: a free font, cut down to a game's characters and given a system font's
metrics.
"""

import io
import logging
import string
from collections.abc import Collection, Iterator
from typing import Any

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from .catalogue import SystemFont, Widths
from .sources import faces_with, latin_face

ALWAYS_KEPT = {*range(0x20, 0x7F), *range(0xA0, 0x100)}
"""A player may type any of these."""
METRIC_UNITS = 2048
ENGLISH = dict(
    zip(
        "etaoinshrdlcumwfgypbvk",
        (127, 91, 82, 75, 70, 67, 63, 61, 60, 43, 40, 28, 28, 24, 24, 22, 20, 20, 19, 15, 10, 8),
        strict=True,
    )
)
"""How many of a thousand letters each one is."""
CLASSES = (
    (string.ascii_lowercase, ENGLISH),
    (string.ascii_uppercase, {letter.upper(): count for letter, count in ENGLISH.items()}),
    (string.digits, dict.fromkeys(string.digits, 1)),
    (" ", {" ": 1}),
    (string.punctuation, dict.fromkeys(".:!", 1)),
)
"""For each field of `Widths`, its characters and those that it is the mean of."""

# fontTools remarks on each table that it drops.
logging.getLogger("fontTools").setLevel(logging.ERROR)


def cut(
    font: SystemFont, style: tuple[bool, bool], characters: Collection[int], fallbacks: list[str]
) -> tuple[bytes, list[str]]:
    """Give a TrueType file, and the families that it has glyphs from. `fallbacks` supply what its own lacks.

    The file is empty if the family has no such style, which pygame then imitates.
    """
    bold, italic = style
    face = latin_face(font.source, bold=bold, italic=italic)
    if not face:
        return b"", []
    wanted, used = ALWAYS_KEPT.union(characters), [font.source]
    # Ligatures would make text narrower than the system's font does.
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], notdef_outline=True))
    subsetter.populate(unicodes=wanted)
    subsetter.subset(face)
    if font.widths:
        _stretch(face, font.widths[bold])
    mapping = face.getBestCmap()
    for family in [font.source, *fallbacks]:
        missing = set(characters) - mapping.keys()
        for other in faces_with(family, missing, bold=bold, italic=italic) if missing else ():
            for code in sorted((missing - mapping.keys()) & other.getBestCmap().keys()):
                mapping[code] = f"added{code:X}"
                _draw(face, mapping[code], other, other.getBestCmap()[code])
                used.append(family)
    _set_characters(face, mapping)
    _set_metrics(face, font)
    file = io.BytesIO()
    face.flavor = None
    face.save(file)
    return file.getvalue(), list(dict.fromkeys(used))


def _stretch(face: Any, widths: Widths) -> None:
    """Make each class of characters as wide as the system font has it."""
    mapping, units = face.getBestCmap(), face["head"].unitsPerEm
    outlines = list(_stretched_glyphs(face, mapping, widths, units))
    for name, outline, advance, factor in outlines:
        _set_glyph(face, name, outline, advance * factor, (factor, 0, 0, 1, 0, 0))


def _stretched_glyphs(face: Any, mapping: dict[int, str], widths: Widths, units: int) -> Iterator[Any]:
    factors: dict[str, float] = {}
    for (members, sample), width in zip(CLASSES, widths, strict=True):
        mean = sum(face["hmtx"][mapping[ord(it)]][0] * count for it, count in sample.items()) / sum(
            sample.values()
        )
        factors |= dict.fromkeys(members, width / 1000 * units / mean)
    for name, code in {name: code for code, name in sorted(mapping.items(), reverse=True)}.items():
        letter = chr(code)
        factor = factors.get(letter) or factors["A" if letter.isupper() else "a" if letter.isalpha() else "0"]
        yield name, _outline(face, name), face["hmtx"][name][0], factor


def _outline(face: Any, name: str) -> Any:
    glyphs = face.getGlyphSet()
    pen = DecomposingRecordingPen(glyphs)
    glyphs[name].draw(pen)
    return pen


def _draw(face: Any, name: str, other: Any, other_name: str) -> None:
    scale = face["head"].unitsPerEm / other["head"].unitsPerEm
    face.setGlyphOrder([*face.getGlyphOrder(), name])
    _set_glyph(
        face,
        name,
        _outline(other, other_name),
        other["hmtx"][other_name][0] * scale,
        (scale, 0, 0, scale, 0, 0),
    )


def _set_glyph(face: Any, name: str, outline: Any, advance: float, transform: tuple[float, ...]) -> None:
    pen = TTGlyphPen(None)
    outline.replay(TransformPen(pen, transform))
    glyph = face["glyf"].glyphs[name] = pen.glyph()
    glyph.recalcBounds(face["glyf"])
    face["hmtx"][name] = round(advance), glyph.xMin


def _set_characters(face: Any, mapping: dict[int, str]) -> None:
    """Write the map of characters in the one format that reaches all of Unicode."""
    table = type(face["cmap"].tables[0]).newSubtable(12)
    table.platformID, table.platEncID, table.language, table.cmap = 3, 10, 0, dict(mapping)
    face["cmap"].tables = [table]
    # These have an entry for each of the original glyphs, and none for those that were added.
    for name in {"hdmx", "LTSH", "vmtx", "vhea"} & set(face.keys()):
        del face[name]


def _set_metrics(face: Any, font: SystemFont) -> None:
    scale = face["head"].unitsPerEm / METRIC_UNITS
    ascent, descent, gap = (round(value * scale) for value in (font.ascent, font.descent, font.line_gap))
    face["hhea"].ascent, face["hhea"].descent, face["hhea"].lineGap = ascent, -descent, gap
    table = face["OS/2"]
    table.sTypoAscender, table.sTypoDescender, table.sTypoLineGap = ascent, -descent, gap
    # The licences keep the fonts' own names for files that are unchanged.
    for record in face["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = f"StandIn-{font.name}"
