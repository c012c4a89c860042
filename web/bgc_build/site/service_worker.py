"""The service worker, with the lists of files that it keeps for offline play."""

from collections.abc import Iterable, Sequence

from ..support import scripts
from ..support.cache import digest
from .draft import Draft
from .game_page import GamePage

SITE_PAGES = ("index.html", "settings/index.html", "embed/index.html", "notices/index.html")


def service_worker(site: Draft, built: Sequence[GamePage]) -> str:
    """Give the worker's script. js/entries/sw.js says what it does with each of its lists."""
    numbers: dict[str, int] = {}

    def numbered(paths: Iterable[str]) -> list[int]:
        return [numbers.setdefault(path, len(numbers)) for path in dict.fromkeys(paths)]

    def group(pages: Sequence[str], files: Sequence[str]) -> dict[str, object]:
        translations = [site.translations.get(page, {}) for page in pages]
        return {
            "pages": [page.removesuffix("index.html") for page in pages],
            "files": numbered(files),
            "languages": {tag: numbered(it[tag] for it in translations if it) for tag in site.tags[1:]},
        }

    own_pages = [*SITE_PAGES, "embed.js", "manifest.webmanifest"]
    groups = {
        ":site": group(own_pages, [*site.icons.values(), *filter(None, [site.logo])]),
        ":runtime": group([], [path for each in built for path in each.runtime]),
        **{it.game.id: group([f"{it.game.id}/index.html"], [it.bundle, *it.offline]) for it in built},
    }
    if site.studio_files:
        groups[":studio"] = group(["studio/index.html"], site.studio_files["kept"])
        numbered(site.studio_files["others"])
    lists = {
        "version": digest(
            *(data for path, data in site.files.items() if path.endswith(".html") or path in own_pages)
        ),
        "files": [[path, _download_size(path, site.files[path])] for path in numbers],
        "groups": groups,
    }
    return scripts.script("sw", lists)


def _download_size(path: str, data: bytes) -> int:
    """Estimate what a file takes on the line. A host gzips programs, to about this share of their size."""
    return round(len(data) * 0.35) if path.endswith((".wasm", ".js")) else len(data)
