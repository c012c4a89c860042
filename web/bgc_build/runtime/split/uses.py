"""The uses that the profile tells apart, and how the build foresees each in a game.

If it does not, the game still runs: it waits for the piece at its first call, unless that has come by then.
"""

import re
from collections.abc import Collection, Mapping

from ...support.files import sources

START = "start"
"""What every game needs. Its functions stay in the primary, and each other use has a piece."""
PLAIN = "plain"
"""What a game needs that imports more than the engine does, as every plain game does."""
TEXT = "text"
PATTERNS = {
    TEXT: re.compile(rb"Font\(|\bfreetype\b"),
    # The engine has a Sound too, which the page plays without pygame.
    "sound": re.compile(rb"\b(mixer|pygame)\.Sound\(|\bmusic\.load\(|\bmixer import\b"),
}


def uses_of(files: Mapping[str, bytes], library_parts: Collection[str]) -> set[str]:
    """`library_parts` are those that the game starts with, beyond the core."""
    uses = {use for use, pattern in PATTERNS.items() if any(map(pattern.search, sources(files)))}
    return uses | {PLAIN} if library_parts else uses
