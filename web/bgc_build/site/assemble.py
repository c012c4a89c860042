"""The whole site, as files in memory."""

from collections.abc import Sequence

from ..packages import Packages, packages_of
from ..project.files import game_files
from ..project.manifest import GameInfo
from ..runtime import prepare_runtime
from ..support.console import notes_on
from .draft import Draft
from .game_page import add_game
from .service_worker import service_worker
from .shared_pages import add_embed_script, add_manifest, add_site_pages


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
            site.files["sw.js"] = service_worker(site, built, hashed, startup).encode()
        self.files = site.files | {".nojekyll": b""}


def _source_of(game: GameInfo) -> tuple[GameInfo, dict[str, bytes], Packages]:
    own = game_files(game, notes_on(game.id))
    return game, own, packages_of(game, own, notes_on(game.id))
