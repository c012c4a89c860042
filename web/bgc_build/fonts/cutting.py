"""Makes one file of a stand-in: a free font, cut down to a game's characters and given a system font's
metrics.
"""

import io
import logging
import tomllib
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from .catalogue import SystemFont, Widths
from .sources import faces_with, latin_face

ASCII = range(0x20, 0x7F)
ALWAYS_KEPT = {*ASCII, *range(0xA0, 0x100)}
"""A player may type any of these."""
METRIC_UNITS = 2048
ADVANCES = tomllib.loads(Path(__file__).with_name("advances.toml").read_text(encoding="utf-8"))
MAX_STRETCH = 1.12
"""An outline is widened by no more than this, and then centred, as its strokes would grow too thick."""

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
        _stretch(face, _advances(font.widths, bold=bold, italic=italic))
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


def _advances(widths: Widths, *, bold: bool, italic: bool) -> dict[str, float]:
    """Give the width of each character of ASCII, in ems."""
    styles = ADVANCES.get(widths.table, {"regular": [METRIC_UNITS] * len(ASCII)})
    choices = ("bold-italic" * (bold and italic), "bold" * bold, "italic" * italic, "regular")
    row = next(styles[name] for name in choices if name in styles)
    return {chr(code): it * widths.scale / METRIC_UNITS for code, it in zip(ASCII, row, strict=True)}


def _stretch(face: Any, advances: dict[str, float]) -> None:
    """Make each character as wide as the system font has it. An accent adds nothing to a letter's width."""
    mapping, units = face.getBestCmap(), face["head"].unitsPerEm
    own = {name: face["hmtx"][name][0] for name in mapping.values()}
    usual = sum(advances.values()) * units / sum(own[mapping[code]] for code in ASCII)
    outlines = {name: _outline(face, name) for name in own}
    for name, code in {name: code for code, name in sorted(mapping.items(), reverse=True)}.items():
        base = unicodedata.normalize("NFD", chr(code))[0]
        advance = advances[base] * units if base in advances else own[name] * usual
        factor = min(advance / own[name], usual * MAX_STRETCH) if own[name] else 1
        _set_glyph(
            face, name, outlines[name], advance, (factor, 0, 0, 1, (advance - own[name] * factor) / 2, 0)
        )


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
