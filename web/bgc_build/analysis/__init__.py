"""The only code that reads an author's Python. It parses a file once, and gives its `SourceFacts`.

It uses only the standard library, so that the browser's Python can run it too.
"""

import hashlib

from .facts import Reachability, SourceFacts
from .reader import read_source

__all__ = ["Reachability", "SourceFacts", "analyse"]

MAX_CACHED_FILES = 20_000

_cache: dict[bytes, SourceFacts] = {}


def analyse(source: bytes) -> SourceFacts:
    """Read a file of Python. The facts are cached by its hash, so `dev` reads only what has changed."""
    key = hashlib.sha256(source).digest()
    if key not in _cache:
        if len(_cache) >= MAX_CACHED_FILES:
            _cache.clear()
        _cache[key] = read_source(source)
    return _cache[key]
