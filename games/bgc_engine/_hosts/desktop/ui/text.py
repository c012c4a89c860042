"""Words as pictures: in the pixel font where it has the letters, and otherwise in the system's fonts."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from fontTools.unicodedata import script

from ...._font import GLYPHS, HEIGHT
from ....palette import PALETTE
from ....sprites import sprite

_PREFERRED_FONTS = (
    *("segoeui", "helveticaneue", "notosans", "liberationsans", "arial"),
    *("segoeuiemoji", "applecoloremoji", "notocoloremoji", "dejavusans"),
    *("microsoftyahei", "pingfangsc", "notosanscjksc", "droidsansfallback"),
)
_UNASSIGNED_CHARACTER = "\U0010fffd"
_NEUTRAL_SCRIPTS = "Zyyy", "Zinh", "Zzzz"
_RIGHT_TO_LEFT = "R", "AL"
_PROBE_SIZE = 16
_SMALL_S = "..... ..... ..### .#... ..##. ....# .###."
"""For seconds. After a number, a capital S reads as one more 5."""


class _Span(NamedTuple):
    """Letters that share a font, a script and a direction."""

    letters: str
    font_path: str | None
    script: str
    backwards: bool


@lru_cache(64)
def _font(path: str | None, size: int) -> pygame.font.Font:
    return pygame.font.Font(path, size)


@cache
def _font_files() -> list[str | None]:
    """List the system's font files, best first. None is pygame's own font."""
    favourites = [pygame.font.match_font(name) for name in _PREFERRED_FONTS]
    others = [pygame.font.match_font(name) for name in sorted(pygame.font.get_fonts())]
    return [*filter(None, favourites), None, *filter(None, others)]


def _imprint(path: str | None, letter: str) -> bytes:
    try:
        font = _font(path, _PROBE_SIZE)
        font.set_script("Zyyy")
        return pygame.image.tobytes(font.render(letter, True, "white"), "RGBA")
    except (pygame.error, OSError):
        return b""


@cache
def font_file(letter: str) -> str | None:
    """Find the first font that has `letter`.

    SDL_ttf cannot be asked, so this compares the letter with the box for a missing one.
    """
    files = _font_files()
    return next(
        (
            path
            for path in files
            if _imprint(path, letter) not in (b"", _imprint(path, _UNASSIGNED_CHARACTER))
        ),
        files[0],
    )


def is_right_to_left(text: str) -> bool:
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", *_RIGHT_TO_LEFT))
    return next(strong, "L") != "L"


def _spans(text: str) -> Iterator[_Span]:
    """Split text into stretches of one font, script and direction, from left to right."""
    backwards = base = is_right_to_left(text)
    path, tag = font_file("a"), "Latn"
    letters = []
    for index, letter in enumerate(text):
        kind = unicodedata.bidirectional(letter)
        # Marks and joiners belong to the letter before them.
        if kind not in ("NSM", "BN"):
            if kind in ("L", "EN", "AN", *_RIGHT_TO_LEFT):
                backwards = kind in _RIGHT_TO_LEFT
            elif backwards != is_right_to_left(text[index:] + ("\u05d0" if base else "a")):
                backwards = base
            path = font_file("a" if letter.isspace() else letter)
            tag = tag if script(letter) in _NEUTRAL_SCRIPTS else script(letter)
        letters.append(_Span(letter, path, tag, backwards))
    passages = []
    for backwards, passage in groupby(letters, lambda each: each.backwards):
        runs = [
            _Span("".join(each.letters for each in run), path, tag, backwards)
            for (path, tag), run in groupby(passage, lambda each: (each.font_path, each.script))
        ]
        passages.append(runs[::-1] if backwards else runs)
    for runs in passages[::-1] if base else passages:
        yield from runs


@lru_cache(1024)
def render_text(text: str, size: int, colour: str = "w") -> pygame.Surface:
    """Render one line in any script, at `size` pixels to the em."""
    height = round(size * 1.35)
    printable = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    pieces = []
    for letters, path, tag, backwards in _spans(printable):
        font = _font(path, size)
        font.set_script(tag)
        font.set_direction(pygame.DIRECTION_RTL if backwards else pygame.DIRECTION_LTR)
        if not font.size(letters)[0]:
            continue
        piece, top = font.render(letters, True, PALETTE[colour]), size - font.get_ascent()
        if font.get_height() > 2 * size:  # Colour emoji come in one large size.
            piece, top = pygame.transform.smoothscale_by(piece, 1.2 * size / piece.height), size // 12
        pieces.append((piece, top))
    line = pygame.Surface((sum(piece.width for piece, _ in pieces), height), pygame.SRCALPHA)
    left = 0
    for piece, top in pieces:
        line.blit(piece, (left, top))
        left += piece.width
    return line


@lru_cache(256)
def render_pixel_text(text: str, scale: int, colour: str = "w") -> pygame.Surface:
    """Render one line in the pixel font, or in an ordinary font if that lacks one of the letters."""
    if not text or not set(text.upper()) <= set(GLYPHS):
        return render_text(text, (HEIGHT + 1) * scale, colour)
    glyphs = [GLYPHS[letter].split() for letter in text.upper()]
    for unit in re.finditer(r"(?<=\d)s\b", text):
        glyphs[unit.start()] = _SMALL_S.split()
    return sprite(
        " ".join(".".join(row) for row in zip(*glyphs, strict=True)), swap="#" + colour, scale=scale
    )


def wrapped(text: str, width: int, picture: Callable[[str], pygame.Surface]) -> list[pygame.Surface]:
    """Render text as lines that fit `width`.

    A word that is too long, as a whole sentence in Chinese is, breaks anywhere.
    """
    lines = [""]
    for word in text.split():
        if picture(longer := f"{lines[-1]} {word}".lstrip()).width <= width:
            lines[-1] = longer
        elif picture(word).width <= width:
            lines.append(word)
        else:
            lines.append("")
            for letter in word:
                if picture(lines[-1] + letter).width > width:
                    lines.append("")
                lines[-1] += letter
    return [picture(line) for line in lines if line]
