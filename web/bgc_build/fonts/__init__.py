"""Stand-ins for the system fonts that a game names. A game that names none gets none."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path, PurePosixPath

from ..analysis.paths import ANY
from ..project.publishing.documents import DATA_SUFFIXES
from ..project.source import GameSource
from ..support.cache import cached_folder, digest
from ..support.files import Files
from .catalogue import ARIAL, BY_FILE, BY_NAME, STYLES, SystemFont

PACKAGE = "bgc_fonts"
FONT_SUFFIXES = (".ttf", ".ttc", ".otf")
SYMBOLS = ["dejavu", "noto-emoji"]
PYGAMES_OWN = ("", "none", "freesansbold", "freesansboldttf", "default")
MAX_NAME_LENGTH = 200
Style = tuple[bool, bool]
Cut = Callable[[SystemFont, Style, Collection[int], list[str]], tuple[bytes, dict[str, str]]]


@dataclass(frozen=True)
class StandIns:
    """The files for bgc_pygbag/desktop/fonts.py, by their paths in site-packages."""

    files: Files = field(default_factory=dict)
    licences: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def stand_ins(source: GameSource, cut: Cut | None = None) -> StandIns:
    """Choose and cut a game's fonts.

    The studio cannot cut any, and has a `cut` that finds one on its shelf.
    """
    by_name, unknown = _named_fonts(source)
    by_file = {stem: BY_FILE[stem] for stem in _font_files(source) if stem in BY_FILE}
    notes = [
        f'It gets pygame\'s own font for "{name}", as on a computer that lacks that one. To keep its '
        "look, put a font file in the game's folder, and load it with pygame.font.Font."
        for name in unknown
    ]
    wanted = {*by_name, *by_file.values()}
    if not wanted:
        return StandIns(notes=notes)
    characters = _characters(source)
    has_cjk_font = any(font.cjk for font, _ in wanted)
    files: dict[str, bytes] = {}
    licences: dict[str, str] = {}
    for font, style in sorted(wanted, key=lambda each: (each[0].name, each[1])):
        cjk = _cjk_sources(font, characters) if font.cjk or not has_cjk_font else []
        data, used = (cut or cached_cut)(font, style, characters, cjk)
        files |= {file_name(font, style): data} if data else {}
        licences |= used

    def nearest(font: SystemFont, style: Style) -> str:
        return next(
            name for it in (style, (style[0], False), STYLES[0]) if (name := file_name(font, it)) in files
        )

    index = {
        "names": {
            name: [(*style, file_name(font, style)) for style in STYLES if file_name(font, style) in files]
            for font in sorted({font for font, _ in by_name}, key=lambda font: font.name)
            for name in font.names.split()
        },
        "files": {stem: nearest(*each) for stem, each in sorted(by_file.items())},
    }
    files["index.json"] = json.dumps(index).encode()
    return StandIns({f"{PACKAGE}/{name}": data for name, data in files.items()}, licences, notes)


def _simple(name: str) -> str:
    """Spell a font's name as pygame does."""
    return "".join(filter(str.isalnum, name)).lower()


def file_name(font: SystemFont, style: Style) -> str:
    return f"{font.name}{'-bold' * style[0]}{'-italic' * style[1]}.ttf"


def _named_fonts(source: GameSource) -> tuple[set[tuple[SystemFont, Style]], list[str]]:
    """Give the fonts that the game may ask pygame for, and the names for which there is no stand-in."""
    wanted, unknown = set(), []
    for request in (request for facts in source.facts.values() for request in facts.font_requests):
        if ANY in request.names:
            # The name is in a variable, so any text that is a font's name may be the one.
            fonts = [
                *filter(None, map(_first_known, _texts(source))),
                *([ARIAL] if "get_fonts" in source.names else []),
            ]
        else:
            fonts = list(filter(None, [_first_known(request.names)]))
            if not fonts and _simple(request.names) not in PYGAMES_OWN:
                unknown.append(request.names)
        styles = [
            (bold, italic) for bold, italic in STYLES if bold <= request.bold and italic <= request.italic
        ]
        wanted |= {(font, style) for font in fonts for style in styles}
    return wanted, list(dict.fromkeys(unknown))


def _first_known(names: str) -> SystemFont | None:
    return next(filter(None, (BY_NAME.get(_simple(name)) for name in names.split(","))), None)


def _data_texts(source: GameSource) -> Iterator[str]:
    for name, data in source.files.items():
        if PurePosixPath(name).suffix.lower() in DATA_SUFFIXES:
            yield data.decode(source.game.encoding, "ignore")


def _texts(source: GameSource) -> Iterator[str]:
    """Give the short texts in the game's code, and in its files of settings."""
    yield from (text for facts in source.facts.values() for text in facts.strings)
    for text in _data_texts(source):
        yield from (part for part in set(re.split(r"""["'=:\n]""", text)) if len(part) <= MAX_NAME_LENGTH)


def _font_files(source: GameSource) -> set[str]:
    """Give the stem of each font file that the code names and that the game does not have."""
    paths = (PurePosixPath(path.lower()) for facts in source.facts.values() for path in facts.paths)
    own = {PurePosixPath(name.lower()).name for name in source.files}
    return {_simple(path.stem) for path in paths if path.suffix in FONT_SUFFIXES and path.name not in own}


def _characters(source: GameSource) -> set[int]:
    """Give the characters beyond ASCII that the game may draw."""
    letters = set().union(*(facts.characters for facts in source.facts.values()))
    for text in _data_texts(source):
        letters.update(text, (chr(int(code, 16)) for code in re.findall(r"\\u([0-9a-fA-F]{4})", text)))
    text = "".join(letters)
    return {ord(it) for it in text + text.upper() + text.lower() if not it.isascii() and it.isprintable()}


def _cjk_sources(font: SystemFont, characters: Collection[int]) -> list[str]:
    """List the large families that the characters call for, the font's own first."""
    scripts = {unicodedata.name(chr(code), "").partition(" ")[0] for code in characters}
    by_script = {
        "HANGUL": "noto-sans-kr",
        "HIRAGANA": "noto-sans-jp",
        "KATAKANA": "noto-sans-jp",
        "CJK": "noto-sans-sc",
    }
    needed = [family for script, family in by_script.items() if script in scripts]
    return list(dict.fromkeys(filter(None, [font.cjk, *needed]))) if needed else []


def cached_cut(
    font: SystemFont, style: Style, characters: Collection[int], cjk: list[str]
) -> tuple[bytes, dict[str, str]]:
    """Give a stand-in's file, and the licences of what is in it."""

    def fill(folder: Path) -> None:
        # Only a build that cuts a font should pay for importing these parts of fontTools.
        from .cutting import cut
        from .sources import licence

        data, families = cut(font, style, characters, [*cjk, *SYMBOLS])
        (folder / "font.ttf").write_bytes(data)
        (folder / "licences.json").write_text(json.dumps(dict(map(licence, families))), encoding="utf-8")

    recipe = [
        Path(__file__).with_name(name) for name in ("cutting.py", "advances.toml", "sources.py", "pins.json")
    ]
    key = digest(*recipe, version("fonttools"), repr((font, style, sorted(characters), cjk)))
    folder = cached_folder(f"stand-in-{key}", fill)
    return (folder / "font.ttf").read_bytes(), json.loads((folder / "licences.json").read_bytes())
