"""One game's part of a site: its page, and the files that the page names."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..bundle import BuiltGame
from ..kinds import Kind
from ..kinds.preview import Preview
from ..project.manifest import GameInfo
from .draft import Draft


@dataclass(frozen=True)
class GamePage:
    """What the other pages need to know of a game. Its files are given by their paths in the site."""

    game: GameInfo
    kind: Kind
    preview: Preview
    poster: str
    bundle: str
    roles: Sequence[str]
    startup: Sequence[str]
    """The shared files that it starts with, apart from its packages."""
    packages: Sequence[str]
    package_licences: dict[str, str]


def add_game_page(site: Draft, built: BuiltGame) -> GamePage:
    game, preview, kind = built.game, built.preview, built.trial.kind
    bundle = site.add_hashed(f"{game.id}/game.tar.gz", built.archive)
    poster = site.add_hashed(f"{game.id}/{built.poster[0]}", built.poster[1])
    icons = site.icons | {
        size: site.add_hashed(f"{game.id}/icon.png", it) for size, it in built.icons.items()
    }
    # A file's name has its hash, so games that use the same library or release share one file.
    shared = {role: site.runtime_paths[role] for role in built.roles}
    for library in built.libraries:
        shared[library.role] = site.add_hashed(f"runtime/{library.role}.tar.gz", library.archive)
    packages = {
        f"{each.pin.name}-package": site.add_hashed(
            f"runtime/packages/{each.pin.name}.tar.gz", each.archive.read_bytes()
        )
        for each in built.packages
    }
    data = {
        **preview.page_data,
        "id": game.id,
        "size": game.size,
        "transpose": game.transpose,
        "menu": preview.menu,
        "dailyMenu": preview.daily_menu,
        "modes": [mode_id for mode_id, _, _ in preview.modes],
        "targets": len(preview.targets),
        "keys": {key: index for index, (_, _, keys) in enumerate(preview.targets) for key in keys},
        "runtime": {
            "files": {role: _download(site, path) for role, path in (shared | packages).items()},
            "startup": [*shared, *packages],
            "libraries": [path for each in built.packages for path in each.libraries],
            "bundle": _download(site, bundle),
        },
    }
    context = {"game": game, "preview": preview, "poster": poster, "icons": icons, "data": data}
    script, styles = kind.script_and_styles(preview)
    site.add_page(f"{game.id}/", kind.page, styles=styles, entry=script, **context)
    licences = {str(each.pin): each.licence for each in built.packages}
    licences |= {name: text for library in built.libraries for name, text in library.licences.items()}
    return GamePage(
        game, kind, preview, poster, bundle, built.roles, [*shared.values()], [*packages.values()], licences
    )


def _download(site: Draft, path: str) -> dict[str, object]:
    return {"url": f"../{path}", "size": len(site.files[path])}
