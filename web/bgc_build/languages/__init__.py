"""A site's languages: which it offers, and how each translates. See docs/languages.md."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from babel.localedata import exists
from babel.numbers import format_decimal, get_decimal_symbol

from ..project.manifest import GameInfo
from ..project.publishing.selection import TRANSLATIONS
from ..project.settings_file import read_table
from ..project.site import SITE_SETTINGS, SiteInfo
from ..support.errors import UserError
from .catalogue import Messages, locale_of, plural_table, read_messages, tag_of
from .glyphs import glyphs_for
from .phrases import PAGE, own_keys, paragraphs

SOURCE_LANGUAGE = "en"
MAX_LABEL_LENGTH = 80
"""No longer phrase fits on a canvas, so its letters need no glyphs."""


@dataclass(frozen=True)
class Language:
    """One language's translations, from all the catalogues that apply."""

    tag: str
    messages: Messages = field(default_factory=dict)
    game_keys: frozenset[str] = frozenset()
    """The phrases of a game's own catalogue, some of which the pages have too."""

    @property
    def name(self) -> str:
        """What its own speakers call it."""
        name = locale_of(self.tag, self.tag).display_name or self.tag
        return name[0].upper() + name[1:]

    def lookup(self, key: str) -> str:
        return str(self.messages.get(key, key.rpartition("\x04")[2]))

    def plural(self, one: str, many: str, count: int) -> str:
        if forms := self.messages.get(f"{one}\0{many}"):
            return forms[int(plural_table(self.tag)[count if count < 200 else 100 + count % 100])]
        return one if count == 1 else many

    def number(self, number: float) -> str:
        return format_decimal(number, locale=locale_of(self.tag, self.tag))

    def text(self, text: str) -> str:
        """Translate what a site.toml or a game.toml says, a paragraph at a time."""
        return "\n\n".join(map(self.lookup, paragraphs(text)))

    def game(self, game: GameInfo) -> GameInfo:
        return replace(
            game,
            title=self.text(game.title),
            blurb=self.text(game.blurb),
            goal=self.text(game.goal),
            how_to_play=self.text(game.how_to_play),
            controls={device: self.text(text) for device, text in game.controls.items()},
        )

    def for_script(self, script: str) -> dict[str, object]:
        """Give what js/shared/language.js needs for the phrases in this script."""
        return self._table(
            [key for key in own_keys()[".js"] if key.rpartition("\x04")[2].partition("\0")[0] in script]
        )

    def for_engine(self) -> tuple[dict[str, object], dict[str, str]]:
        """Give what bgc_engine/language.py needs, and the licence of any font that it draws on."""
        keys = own_keys()
        only_on_pages = {*keys[".js"], *keys[".html"]} - {*keys[".py"], *self.game_keys}
        table = self._table(self.messages.keys() - only_on_pages)
        short = [text for text in _texts(table["messages"]) if len(text) <= MAX_LABEL_LENGTH]
        glyphs, licences = glyphs_for("".join(short), self.tag)
        return {
            **table,
            "glyphs": glyphs,
            "decimal": get_decimal_symbol(locale_of(self.tag, self.tag)),
        }, licences

    def _table(self, keys: Collection[str]) -> dict[str, Any]:
        messages = {key: self.messages[key] for key in sorted(keys) if key in self.messages}
        return {"messages": messages, "plurals": plural_table(self.tag) if messages else ""}


def _texts(messages: Messages) -> Iterator[str]:
    for each in messages.values():
        yield from [each] if isinstance(each, str) else each


def _catalogues(folder: Path | None) -> dict[str, Path]:
    paths = sorted((folder / TRANSLATIONS).glob("[!.]*.po")) if folder else []
    return {tag_of(path.stem, path): path for path in paths}


def _game_catalogues(game: GameInfo) -> dict[str, Path]:
    """A game may keep other .po files there for its own use, whose names are no language's."""
    paths = [] if game.is_loose else sorted((game.folder / TRANSLATIONS).glob("[!.]*.po"))
    return {tag_of(path.stem, path): path for path in paths if exists(path.stem.replace("-", "_"))}


def catalogue_files(game: GameInfo) -> list[Path]:
    return [*_game_catalogues(game).values(), *(game.site.path(TRANSLATIONS)).glob("*.po")]


def offered(site: SiteInfo) -> list[str]:
    """List the tags of a site's languages, with the one that its pages are written in first."""
    known = [SOURCE_LANGUAGE, *_catalogues(PAGE), *_catalogues(site.folder)]
    wanted = [("language", site.language), *(("languages", name) for name in site.languages)]
    tags = []
    for key, name in wanted:
        place = read_table(site.path(SITE_SETTINGS)).place(key) if site.folder else SITE_SETTINGS
        tags.append(tag := tag_of(name, place))
        if tag not in known and tag.partition("-")[0] not in known:
            raise UserError(
                f'{place}: there is no translation into "{name}". Use one of '
                f"{', '.join(dict.fromkeys(known))}, "
                f"or start one with `bgc translate {name}`."
            )
    return list(dict.fromkeys(tags if site.languages else [*tags, *known]))


def language(tag: str, site: SiteInfo, game: GameInfo | None = None) -> Language:
    """Merge BGC's catalogue, the game's and the site's. Each wins over those before it."""

    def read(catalogues: dict[str, Path]) -> Messages:
        # A regional catalogue, such as de-CH, need hold only what differs from its language's.
        names = [name for name in dict.fromkeys([tag.partition("-")[0], tag]) if name in catalogues]
        return {key: it for name in names for key, it in read_messages(catalogues[name]).items()}

    own = read(_game_catalogues(game)) if game else {}
    return Language(tag, read(_catalogues(PAGE)) | own | read(_catalogues(site.folder)), frozenset(own))
