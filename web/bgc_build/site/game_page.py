"""One game's part of a site: its page, and the files that the page names."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from ..bundle import BuiltGame
from ..kinds import Kind
from ..kinds.preview import Preview, Shaders
from ..languages import Language
from ..packing.streaming import Stream
from ..project.manifest import GameInfo
from ..support import scripts
from .draft import Draft
from .page_data import game_data

MODULES = ("stats", "stream")


@dataclass(frozen=True)
class GamePage:
    """What the other pages need to know of a game. Its files are given by their paths in the site."""

    game: GameInfo
    kind: Kind
    preview: Preview
    poster: str
    share_picture: str
    bundle: str
    runtime: Sequence[str]
    """What it starts with of the files that every game of its kind shares."""
    offline: Sequence[str]
    """All that it needs to be played with no network."""


def add_game_page(site: Draft, built: BuiltGame, *, dev: bool) -> GamePage:
    game, preview, kind = built.game, built.preview, built.trial.kind
    bundle = site.add_hashed(f"{game.id}/game.tar.gz", built.archive)
    poster = site.add_hashed(f"{game.id}/{built.poster[0]}", built.poster[1])
    share_picture = "" if dev else site.add_share_picture(f"{game.id}/", built.poster[1])
    icons = site.icons | {
        size: site.add_hashed(f"{game.id}/icon.png", it) for size, it in built.icons.items()
    }
    startup = _add_startup_files(site, built)
    runtime = {
        "files": {role: _download(site, path) for role, path in startup.items()},
        "startup": list(startup),
        "libraries": [path for each in built.packages for path in each.libraries],
        "bundle": _download(site, bundle),
    }
    data: dict[str, object] = {"runtime": runtime, "stats": "../" + site.add_script("stats")}
    own = [bundle, poster, *icons.values()]
    if "folder" in preview.page_data:
        own.append(courier := site.add_script("courier"))
        data["courier"] = f"../{courier}"
    if preview.shaders:
        data["opengl"], needed = _add_opengl(site, game, preview.shaders)
        own += needed
    if built.stream:
        data["stream"], streamed = _add_stream(site, game, built.stream)
        own += streamed

    def context(language: Language) -> dict[str, object]:
        its_preview, (for_script, licences) = preview.in_language(language.tag), kind.language_data(language)
        site.licences |= licences
        return {
            "game": language.game(game),
            "preview": its_preview,
            "poster": poster,
            "share_picture": share_picture,
            "icons": icons,
            "has_remix": game.id in site.remixes,
            "data": game_data(game, its_preview) | data | for_script,
            **({"canonical": site.info.url} if site.only_game else {}),
        }

    entry, styles = kind.script_and_styles(preview)
    modules = "".join(map(scripts.script, MODULES))
    page = f"{game.id}/index.html"
    site.add_page(page, kind.page, context, styles=styles, entry=entry, other_scripts=modules, game=game)
    site.licences |= {str(each.pin): each.licence for each in built.packages}
    site.licences |= {name: text for library in built.libraries for name, text in library.licences.items()}
    shared = [startup[role] for role in (*built.roles, built.libraries[0].role)]
    later = [site.runtime_paths[role] for role in site.runtime.later_roles(built.roles)]
    return GamePage(
        game, kind, preview, poster, share_picture, bundle, shared, [*startup.values(), *later, *own]
    )


def _add_startup_files(site: Draft, built: BuiltGame) -> dict[str, str]:
    """Give their paths by role. A name has its file's hash, so games that use the same one share it."""
    paths = {role: site.runtime_paths[role] for role in built.roles}
    for library in built.libraries:
        paths[library.role] = site.add_hashed(f"runtime/{library.role}.tar.gz", library.archive)
    for each in built.packages:
        name = each.pin.name
        paths[f"{name}-package"] = site.add_hashed(
            f"runtime/packages/{name}.tar.gz", each.archive.read_bytes()
        )
    return paths


def _add_stream(site: Draft, game: GameInfo, stream: Stream) -> tuple[dict[str, object], list[str]]:
    """Add a large game's pieces. Gives what js/modules/stream.js starts from, and the paths of its files."""
    pieces = [site.add_hashed(f"{game.id}/piece.bin", piece) for piece in stream.pieces]
    index = {
        "pieces": [[path.split(".")[-2], len(site.files[path])] for path in pieces],
        "first": stream.first,
        "files": stream.files,
        "partlyRead": stream.partly_read,
        "media": stream.media,
    }
    index_path = site.add_hashed(f"{game.id}/pieces.json", json.dumps(index, separators=(",", ":")).encode())
    module, size = site.add_script("stream"), sum(map(len, stream.pieces[: stream.first]))
    return {"module": f"../{module}", "index": f"../{index_path}", "size": size}, [
        module,
        index_path,
        *pieces,
    ]


def _add_opengl(site: Draft, game: GameInfo, shaders: Shaders) -> tuple[dict[str, object], list[str]]:
    """Give what js/modules/opengl.js starts from, and the paths that the game needs offline."""
    paths = {"module": site.add_script("opengl")}
    if shaders.translator:
        paths["shaders"] = site.add_hashed(f"{game.id}/shaders.json", json.dumps(shaders.table).encode())
        paths["translator"] = site.add_hashed("runtime/translator.wasm", shaders.translator.read_bytes())
    site.licences |= shaders.licences
    data: dict[str, object] = {name: f"../{path}" for name, path in paths.items()}
    needed = [path for name, path in paths.items() if name != "translator" or shaders.needs_translator]
    return data | {"needsTranslator": shaders.needs_translator}, needed


def _download(site: Draft, path: str) -> dict[str, object]:
    return {"url": f"../{path}", "size": len(site.files[path])}
