"""One game's part of a site: its bundle, pictures, packages and page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..kinds import Kind, kind_of
from ..kinds.preview import Preview
from ..packages import Packages
from ..project.diagnosis import diagnose, left_out
from ..project.manifest import GameInfo
from ..support.console import notes_on
from .draft import Draft
from .pack import pack
from .pictures import own_icons, own_poster, webp_as_png

GAME_ICON_SIDES = {"small": 32, "medium": 192}


@dataclass(frozen=True)
class BuiltGame:
    """What the rest of the site needs to know of a game. Its files are given by their paths."""

    game: GameInfo
    preview: Preview
    poster: str
    roles: list[str]
    bundle: str
    kind: Kind
    packages: list[str]
    package_licences: dict[str, str]


def by_former_id(built: Sequence[BuiltGame]) -> dict[str, BuiltGame]:
    taken = {"", *(each.game.id for each in built)}
    return {each.game.former_id: each for each in built if each.game.former_id not in taken}


def add_game(
    site: Draft, game: GameInfo, own: dict[str, bytes], packages: Packages, *, dev: bool
) -> BuiltGame:
    note = notes_on(game.id)

    def provides(module: str) -> bool:
        return site.runtime.provides(module) or packages.provides(module)

    doubts = diagnose(game.folder, own, provides, note, game.entry, packages.refused)
    game = packages.on_this_machine(game, note)
    for path in left_out(own):
        del own[path]
    own |= webp_as_png(own)
    kind = kind_of(own)
    preview = kind.preview(game, own, note, quick=dev, doubts=doubts)
    files = {**kind.arranged(game, own), **kind.library_files(own, preview, as_written=dev)}
    game = replace(game, size=preview.size)
    archive = pack(files, minify=kind.minified and not dev, keep=not dev)
    bundle = site.add_hashed(f"{game.id}/game.tar.gz", archive)
    if picture := own_poster(game):
        poster = site.add_hashed(f"{game.id}/poster.webp", picture)
    else:
        poster = site.add_hashed(f"{game.id}/poster.png", preview.poster)
    icons = site.icons | {
        name: site.add_hashed(f"{game.id}/icon.png", picture)
        for name, picture in own_icons(game, GAME_ICON_SIDES, note).items()
    }
    served = packages.served(own)
    # Games that use the same release share one file.
    package_paths = {
        f"{each.pin.name}-package": site.add_hashed(
            f"runtime/packages/{each.pin.name}.tar.gz", each.archive.read_bytes()
        )
        for each in served
    }
    roles = kind.startup_roles(site.runtime, files)
    for each in served:
        needed = site.runtime.startup_roles(each.imports, plain=False, files=each.outline)
        roles += [role for role in needed if role not in roles]
    paths = site.runtime_paths | package_paths
    data = {
        **preview.page_data,
        "id": game.id,
        "storageId": game.storage_id,
        "size": game.size,
        "transpose": game.transpose,
        "menu": preview.menu,
        "dailyMenu": preview.daily_menu,
        "modes": [mode_id for mode_id, _, _ in preview.modes],
        "targets": len(preview.targets),
        "keys": {key: index for index, (_, _, keys) in enumerate(preview.targets) for key in keys},
        "runtime": {
            "files": {role: _download(site, paths[role]) for role in [*roles, *package_paths]},
            "startup": [*roles, *package_paths],
            "libraries": [path for each in served for path in each.libraries],
            "bundle": _download(site, bundle),
        },
    }
    context = {"game": game, "preview": preview, "poster": poster, "icons": icons, "data": data}
    script, styles = kind.script_and_styles(preview)
    site.add_page(f"{game.id}/", kind.page, styles=styles, entry=script, **context)
    licences = {str(each.pin): each.licence for each in served}
    return BuiltGame(game, preview, poster, roles, bundle, kind, [*package_paths.values()], licences)


def _download(site: Draft, path: str) -> dict[str, object]:
    return {"url": f"../{path}", "size": len(site.files[path])}
