"""The whole site, as files in memory."""

from collections.abc import Sequence

from ..bundle import BuiltGame
from ..runtime import Runtime
from .draft import Draft
from .game_page import add_game_page
from .service_worker import service_worker
from .shared_pages import add_embed_script, add_manifest, add_site_pages


def assemble_site(games: Sequence[BuiltGame], runtime: Runtime, *, dev: bool) -> dict[str, bytes]:
    """Render the games' pages and those around them. A `dev` site has no service worker."""
    site = Draft(runtime)
    built = [add_game_page(site, game) for game in games]
    startup = {path for page in built for path in page.startup}
    hashed = [path for path in site.files if not path.endswith(".html")]
    add_site_pages(site, built, sorted(startup))
    add_embed_script(site, built)
    add_manifest(site)
    if not dev:
        site.files["sw.js"] = service_worker(site, built, hashed, startup).encode()
    return site.files | {".nojekyll": b""}
