"""`translate`: writes a catalogue for a translator to fill in, or brings one up to date."""

import io
from collections.abc import Iterable
from pathlib import Path

from babel.messages import Catalog as Phrases
from babel.messages import Message
from babel.messages.pofile import write_po

from ..languages import phrases
from ..languages.catalogue import locale_of, parse, tag_of
from ..project.catalog import Catalog, pick_game
from ..project.publishing.selection import TRANSLATIONS
from ..project.source import read_source
from ..support.errors import UserError
from ..support.files import replace_file

LINE_WIDTH = 110


def translate(catalog: Catalog, language: str, game_name: str | None) -> None:
    tag, site = tag_of(language, "translate"), catalog.games[0].site
    games = [pick_game(game_name, catalog.games)] if game_name else catalog.games
    # The site's catalogue also serves the games that have no folder apart from it.
    folder = games[0].folder if game_name else site.path(".")
    found = [] if folder != site.folder else [*phrases.of_site(site), *phrases.in_files(phrases.own_files())]
    for game in (game for game in catalog.games if game.folder == folder):
        source = read_source(game)
        found += phrases.of_game(source.game, {path: source.files[path] for path in source.facts})
    path = folder / TRANSLATIONS / f"{tag}.po"
    empty = update_catalogue(path, found)
    print(
        f"Wrote {path}, in which {empty} phrases have no translation. One that is left empty stays as it is."
    )


def update_catalogue(path: Path, found: Iterable[Message]) -> int:
    """Make the file list these phrases, keep every translation in it, and count those that have none."""
    template = Phrases()
    for message in found:
        template[message.id] = message
    catalogue = (
        parse(path) if path.is_file() else Phrases(locale_of(path.stem, path), header_comment="", fuzzy=False)
    )
    # A translation whose phrase has gone is kept in a comment at the end.
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")
    file = io.BytesIO()
    write_po(file, catalogue, width=LINE_WIDTH, include_lineno=False)
    try:
        replace_file(path, file.getvalue().rstrip() + b"\n")
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}.") from error
    return sum(1 for message in catalogue if message.id and not any(message.string or ()))
