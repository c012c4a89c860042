"""Finds the phrases that there are to translate: the pages', the engine's, a site's and a game's."""

import functools
import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from babel.messages import Message
from babel.messages.extract import extract

import bgc_page

from ..project.catalog import ENGINE
from ..project.manifest import GameInfo
from ..project.site import SiteInfo
from ..support.cache import cached_folder, digest
from ..support.files import Files
from .catalogue import key_of

PAGE = Path(bgc_page.__file__).parent
KEYWORDS: Any = {
    **dict.fromkeys(("tr", "tr_later"), (1,)),
    **dict.fromkeys(("tr_plural", "trPlural"), (1, 2)),
    **dict.fromkeys(("tr_in", "trIn"), ((1, "c"), 2)),
}
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}


def in_files(files: Files) -> Iterator[Message]:
    options = {"parse_template_string": True, "jsx": False, "silent": "false"}
    for path, data in sorted(files.items()):
        if method := EXTRACTORS.get(Path(path).suffix):
            for _, text, _, context in extract(method, io.BytesIO(data), KEYWORDS, options=options):
                yield Message(text, locations=[(path, 0)], context=context)


def own_files() -> dict[str, bytes]:
    """Read the templates, the scripts and the engine, which hold every phrase that is not a game's."""
    return {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for folder, pattern in ((PAGE, "*.html"), (PAGE, "*.js"), (ENGINE, "*.py"))
        for path in folder.rglob(pattern)
    }


@functools.cache
def own_keys() -> dict[str, list[str]]:
    """List the keys of those phrases, by the suffix of the files that have them."""
    files = own_files()

    def fill(folder: Path) -> None:
        found = [(Path(it.locations[0][0]).suffix, key_of(it)) for it in in_files(files)]
        keys = {suffix: sorted({key for its, key in found if its == suffix}) for suffix in EXTRACTORS}
        (folder / "keys.json").write_text(json.dumps(keys), encoding="utf-8")

    folder = cached_folder(f"phrases-{digest(Path(__file__), *(files[it] for it in sorted(files)))}", fill)
    keys: dict[str, list[str]] = json.loads((folder / "keys.json").read_bytes())
    return keys


def paragraphs(text: str) -> list[str]:
    return [paragraph.strip() for paragraph in text.split("\n\n") if paragraph.strip()]


def _in_settings(file: str, texts: Iterable[str]) -> list[Message]:
    return [Message(paragraph, locations=[(file, 0)]) for text in texts for paragraph in paragraphs(text)]


def of_site(site: SiteInfo) -> list[Message]:
    return _in_settings("site.toml", (site.title, site.tagline, site.footer))


def of_game(game: GameInfo, code: Files) -> list[Message]:
    texts = game.title, game.blurb, game.goal, game.how_to_play, *game.controls.values()
    return [*_in_settings("game.toml", texts), *in_files(code)]
