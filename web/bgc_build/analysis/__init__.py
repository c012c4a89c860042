"""The only code that reads an author's Python. It parses a file once, and gives its `SourceFacts`.

It uses only the standard library, so that the browser's Python can run it too.
"""

import contextlib
import functools
import hashlib

from .facts import Reachability, SourceFacts
from .literals import with_compact_literals
from .reader import is_data, read_source

__all__ = ["Reachability", "SourceFacts", "analyse", "compacted"]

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


def compacted(source: bytes) -> bytes:
    """Give a file as the browser should get it. Only a large script of data changes, as literals.py says."""
    return _compacted(source) if is_data(source) else source


@functools.lru_cache(maxsize=20)
def _compacted(source: bytes) -> bytes:
    with contextlib.suppress(UnicodeDecodeError):
        return with_compact_literals(source.decode()).encode()
    return source
