"""The optional parts of pygame that a game uses, which its page then fetches at the start.

A use that is missed here costs only time, as the part is then fetched at its first call.
"""

import re
from collections.abc import Iterable

_IN_CODE = {
    "images": re.compile(r"\bimage\.(load|save)|pygame\.image import"),
    "shaping": re.compile(r"\b(Sys)?Font\("),
    "text": re.compile(r"Font\(|\bfreetype\b"),
    # The engine has a Sound too, which the page plays without pygame.
    "sound": re.compile(r"\b(mixer|pygame)\.Sound\(|\bmusic\.load\(|\bmixer import\b"),
    "sdl2": re.compile(r"\b_sdl2\b"),
}
TRACKER_SUFFIXES = (".mod", ".xm", ".s3m", ".it")
_BY_SUFFIX = {"mp3": (".mp3",), "trackers": TRACKER_SUFFIXES}
FONT_FEATURES = frozenset({"shaping", "text"})


def features_of_code(text: str) -> frozenset[str]:
    return frozenset(name for name, pattern in _IN_CODE.items() if pattern.search(text))


def features_of_files(paths: Iterable[str]) -> frozenset[str]:
    """Give the features that are needed to load files with these names."""
    return frozenset(
        name for path in paths for name, suffixes in _BY_SUFFIX.items() if path.lower().endswith(suffixes)
    )
