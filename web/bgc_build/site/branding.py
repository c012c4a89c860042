"""What makes a site its owner's: its name, its pictures, and the files that they add."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..packing.pictures import logo_file, square_icons
from ..project.identity import NAMELESS_FOLDERS
from ..project.manifest import GameInfo
from ..project.never_published import is_clutter, is_hidden
from ..project.publishing.credentials import kind_of_secret
from ..project.settings_file import read_settings
from ..project.site import SiteInfo
from ..support.artwork import icon
from ..support.errors import UserError
from ..support.files import Files
from ..support.text import normalize_nfc

ICON_SIDES = {"small": 32, "medium": 192, "large": 512}
REPLACEABLE = ("404.html", "CNAME", "robots.txt", "sitemap.xml")
"""A static file may take the place of one of these."""


def default_title(site: SiteInfo, games: Sequence[GameInfo]) -> str:
    """Name a site after its only game, or else after its folder."""
    if len(games) == 1:
        return games[0].title
    folder = site.folder or games[0].folder.parent
    # The name of a home folder is the owner's own.
    if folder.name.lower() in ("games", *NAMELESS_FOLDERS) and folder.parent != Path.home():
        folder = folder.parent
    return "Games" if folder == Path.home() else normalize_nfc(folder.name).replace("_", " ") or "Games"


def icons(site: SiteInfo, games: Sequence[GameInfo]) -> dict[str, bytes]:
    if site.icon:
        return square_icons(site.path(site.icon), ICON_SIDES)
    if len(games) == 1 and games[0].icon:
        return square_icons(games[0].folder / games[0].icon, ICON_SIDES)
    return {name: icon(side) for name, side in ICON_SIDES.items()}


def logo(site: SiteInfo) -> tuple[str, bytes] | None:
    return logo_file(site.path(site.logo)) if site.logo else None


def head(site: SiteInfo) -> str:
    return read_settings(site.path(site.head)) if site.head else ""


def static_files(site: SiteInfo, taken: Files) -> dict[str, bytes]:
    """Read the folder that is published as it is, but for hidden files and links that lead out of it."""
    top, files = site.path(site.static), {}
    for path in sorted(top.rglob("*")) if site.static else ():
        parts = path.relative_to(top).parts
        is_private = any(is_clutter(part) or (is_hidden(part) and part != ".well-known") for part in parts)
        if is_private or not path.is_file() or not Path(os.path.realpath(path)).is_relative_to(top.resolve()):
            continue
        name = normalize_nfc("/".join(parts))
        try:
            files[name] = path.read_bytes()
        except OSError as error:
            raise UserError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from error
        if secret := kind_of_secret(name, files[name]):
            raise UserError(
                f"{path} holds {secret}, and anyone can read what a site publishes. Move it away."
            )
        if (name in taken and name not in REPLACEABLE) or f"{name}/index.html" in taken:
            raise UserError(f"{path} would take the place of the site's own {name}. Give it another name.")
    return files
