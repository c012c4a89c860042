"""Small, exact edits to other projects' source."""

from collections.abc import Sequence

Edits = Sequence[tuple[str, str]]


def replace_once(text: str, old: str, new: str) -> str:
    """Replace a text that must occur exactly once, so that an upgrade cannot drop an edit unnoticed."""
    if (count := text.count(old)) != 1:
        raise ValueError(f"A patch expects this text once, but it occurs {count} times: {old!r}")
    return text.replace(old, new)


def edited(text: str, edits: Edits) -> str:
    for old, new in edits:
        text = replace_once(text, old, new)
    return text
