"""Tells from a game's code whether it may store anything. In doubt it may, which costs only a short wait."""

import re

from ...project.source import GameSource

STORING_NAMES = re.compile(r"(write|dump|save).*|to_(csv|json|pickle)|shelve|dbm|sqlite3|shutil")
PAGE_NAMES = ("localStorage", "bgcReportScore")
WRITING_MODE = re.compile(r"[wax][bt+]{0,2}|r[bt]?\+[bt]?")


def may_save(source: GameSource) -> bool:
    """Say whether a game may write a file, use `localStorage` or report a score."""
    names = source.names.union(*(name.split(".") for name in source.imports))
    texts = source.strings
    return (
        any(map(STORING_NAMES.fullmatch, names))
        or any(name in text for name in PAGE_NAMES for text in names | texts)
        or ("open" in names and any(map(WRITING_MODE.fullmatch, texts)))
    )
