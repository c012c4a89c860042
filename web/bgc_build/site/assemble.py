"""The whole site, as files in memory."""

import base64
import hashlib
from collections.abc import Sequence

from ..packages import Packages, packages_of
from ..project.files import game_files
from ..project.manifest import GameInfo
from ..runtime import prepare_runtime
from ..support.cache import digest
from ..support.console import notes_on
from . import pages
from .draft import Draft
from .game_page import BuiltGame, add_game
from .shared_pages import add_embed_script, add_manifest, add_site_pages

LARGEST_PRECACHED_GAME = 2_000_000
"""Any visit keeps every game for offline play, except larger ones: those wait to be played."""


class Site:
    """Builds some games, and the pages around them, into `files`."""

    def __init__(self, games: Sequence[GameInfo], *, dev: bool = False) -> None:
        """A `dev` site is for the dev server: quick to make, not minified, and with no service worker."""
        # All are read first, as the runtime must be able to link every game's packages.
        sources = [_source_of(game) for game in games]
        site = Draft(prepare_runtime(path for *_, packages in sources for path in packages.libraries()))
        built = [add_game(site, *source, dev=dev) for source in sources]
        startup = {site.runtime_paths[role] for each in built for role in each.roles}
        hashed = [path for path in site.files if not path.endswith(".html")]
        add_site_pages(site, built, sorted(startup))
        add_embed_script(site, built)
        add_manifest(site)
        if not dev:
            site.files["sw.js"] = _service_worker(site, built, hashed, startup).encode()
        self.files = site.files | {".nojekyll": b""}


def _source_of(game: GameInfo) -> tuple[GameInfo, dict[str, bytes], Packages]:
    own = game_files(game, notes_on(game.id))
    return game, own, packages_of(game, own, notes_on(game.id))


def _service_worker(site: Draft, built: Sequence[BuiltGame], hashed: Sequence[str], startup: set[str]) -> str:
    """js/entries/sw.js says what it does with each of these lists."""

    def integrity(path: str) -> str:
        return "sha256-" + base64.b64encode(hashlib.sha256(site.files[path]).digest()).decode()

    unhashed = [path for path in site.files if path not in hashed]
    late_roles = dict.fromkeys(role for each in built for role in site.runtime.later_roles(each.roles))
    large = {each.bundle for each in built if len(site.files[each.bundle]) > LARGEST_PRECACHED_GAME}
    unused = set(site.runtime_paths.values()) - startup
    packages = {path for each in built for path in each.packages}
    lists = {
        "version": digest(*(site.files[path] for path in unhashed)),
        "pages": [path.removesuffix("index.html") for path in unhashed],
        "files": {path: integrity(path) for path in hashed},
        "soon": [path for role in late_roles if (path := site.runtime_paths[role]) not in startup],
        "later": sorted(large | unused | packages),
    }
    return pages.script("sw", lists)
