"""The whole site, as files in memory."""

from collections.abc import Callable, Sequence

from ..bundle import BuiltGame
from ..runtime import Runtime
from .addresses import address_files
from .branding import static_files
from .draft import Draft
from .game_page import add_game_page
from .service_worker import service_worker
from .shared_pages import add_embed_script, add_home_page, add_manifest, add_other_pages


def assemble_site(
    games: Sequence[BuiltGame], runtime: Runtime, *, dev: bool, add_studio: Callable[[Draft], None]
) -> dict[str, bytes]:
    """Render the games' pages and those around them. A `dev` site has no service worker and no studio."""
    site = Draft([each.game for each in games], runtime)
    if site.info.studio and not dev:
        add_studio(site)
    built = [add_game_page(site, game, dev=dev) for game in games]
    add_home_page(site, built)
    add_other_pages(site, built)
    add_embed_script(site, built)
    add_manifest(site)
    if not dev:
        site.files["sw.js"] = service_worker(site, built).encode()
    files = site.files | address_files(site) | {".nojekyll": b""}
    return files | static_files(site.info, files)
