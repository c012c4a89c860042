"""The service worker, with the lists of files that it keeps for offline play."""

import base64
import hashlib
from collections.abc import Sequence

from ..support.cache import digest
from . import pages
from .draft import Draft
from .game_page import GamePage

MAX_PRECACHED_BYTES = 2_000_000
"""Any visit keeps every game for offline play, except larger ones: those wait to be played."""


def service_worker(site: Draft, built: Sequence[GamePage], hashed: Sequence[str], startup: set[str]) -> str:
    """Give the worker's script. js/entries/sw.js says what it does with each of its lists."""

    def integrity(path: str) -> str:
        return "sha256-" + base64.b64encode(hashlib.sha256(site.files[path]).digest()).decode()

    unhashed = [path for path in site.files if path not in hashed]
    late_roles = dict.fromkeys(role for each in built for role in site.runtime.later_roles(each.roles))
    large = {each.bundle for each in built if len(site.files[each.bundle]) > MAX_PRECACHED_BYTES}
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
