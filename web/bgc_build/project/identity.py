"""A game's id and title, where game.toml does not give them.

Links and players' saves hang on the id, so it must be the same in every release. A folder's name gives one
that is. A folder such as `src` has no name worth taking, so its game takes the window's caption, which an
author may change. The first build therefore writes that id into game.toml.
"""

import itertools
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

import tomli_w

from ..analysis import SourceFacts
from ..support.cache import digest
from ..support.errors import UserError
from ..support.files import CODE_ENDINGS, replace_file
from ..support.text import normalize_nfc
from .code import facts_of
from .settings_file import read_settings

ID_PATTERN = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
RESERVED_IDS = ("assets", "embed", "notices", "runtime", "settings")
MAX_ID_LENGTH = 64
NAMELESS_FOLDERS = ("app", "code", "game", "main", "source", "src", "web")
MAX_CAPTION_LENGTH = 80
DEFAULT_CAPTIONS = ("pygame window", "pygame", "game")
MAX_MODULES, MAX_MODULE_BYTES = 200, 1_000_000
"""How much of a folder is searched for the caption that gives an id."""


def slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub("[^a-z0-9]+", "-", letters.lower()).strip("-")


def id_for(name: str) -> str:
    """Make an id of a name. Where the slug would lose part of it, a hash keeps different names apart."""
    name = unicodedata.normalize("NFKD", name)
    plain = slug(name)
    if not plain or len(plain) > MAX_ID_LENGTH or any(it.isalnum() and not it.isascii() for it in name):
        return (
            f"{plain[: MAX_ID_LENGTH - 7].strip('-') or 'game'}-{digest(name.encode(errors='replace'))[:6]}"
        )
    return f"{plain}-game" if plain in RESERVED_IDS else plain


def is_nameless(folder: Path) -> bool:
    return folder.name.lower() in NAMELESS_FOLDERS


def keys_to_pin(folder: Path) -> dict[str, str]:
    """Choose the `id` of a game in a nameless folder, and its `storage_id` if that must differ."""
    if caption := written_caption(facts_of(_nearest_modules(folder)).values()):
        return {"id": id_for(caption)}
    # All of an owner's sites share one store, and another of them may have a game called "src" too.
    own = digest(os.fsencode(folder.parent.name))[:6]
    return {"id": id_for(folder.name), "storage_id": f"{id_for(folder.name)}-{own}"}


def pin(folder: Path, keys: Mapping[str, str]) -> str:
    """Write the keys at the top of the folder's game.toml, and give the note that says so."""
    path, lines = folder / "game.toml", tomli_w.dumps(keys)
    request = f"Add this to {path}, so that no later release loses its players' saves:\n{lines.rstrip()}"
    if os.environ.get("GITHUB_ACTIONS"):
        raise UserError(f"The game in {folder} has no id, and what a workflow writes is not kept. {request}")
    comment = "# Links and players' saves depend on this, so keep it as it is.\n"
    try:
        replace_file(path, (comment + lines + (read_settings(path) if path.is_file() else "")).encode())
    except OSError as error:
        raise UserError(f"The game's id cannot be written down ({error.strerror}). {request}") from error
    return f"Its id is now written in {path}, so that it never changes. Commit that file."


def folder_title(folder: Path) -> str:
    """Give a title from the folder's name, or for a nameless one from the name of the folder above."""
    above = folder.parent
    # The name of a home folder is the author's own.
    use_above = is_nameless(folder) and above.name and above != Path.home()
    return normalize_nfc((above if use_above else folder).name).replace("_", " ")


def usable_caption(text: str) -> str:
    """Tidy a window's caption. Give an empty text if it will not do as a title."""
    caption = " ".join(text.split())
    return caption if len(caption) <= MAX_CAPTION_LENGTH and caption.lower() not in DEFAULT_CAPTIONS else ""


def written_caption(modules: Iterable[SourceFacts]) -> str:
    """Give the first caption that the code spells out, or an empty text."""
    modules = list(modules)
    for module in modules:
        if module.is_pygame_zero and "TITLE" in module.names:
            return " ".join(module.constants.get("TITLE", "").split())[:MAX_CAPTION_LENGTH]
        # Only the module that opens the window counts, as others set captions such as "Paused".
        for text, constant in module.captions if "set_mode" in module.names else ():
            values = (each.constants[constant] for each in modules if constant and constant in each.constants)
            if caption := usable_caption(next(values, text)):
                return caption
    return ""


def _nearest_modules(folder: Path) -> dict[str, bytes]:
    """Read the code at the top of a folder, main.py first, and then the code one level down."""
    paths = itertools.chain(
        sorted(folder.glob("*.py*"), key=lambda path: (path.name != "main.py", path.name)),
        sorted(folder.glob("[!.]*/*.py*")),
    )
    scripts = (path for path in paths if path.suffix in CODE_ENDINGS)
    readable = (path for path in scripts if path.is_file() and path.stat().st_size <= MAX_MODULE_BYTES)
    try:
        return {
            path.relative_to(folder).as_posix(): path.read_bytes()
            for path in itertools.islice(readable, MAX_MODULES)
        }
    except OSError:
        return {}
