"""Documents: files that people keep beside a game, and that a game seldom reads."""

import functools
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from .references import References

OFFICE_SUFFIXES = frozenset(
    [
        ".doc",
        ".docx",
        ".odt",
        ".rtf",
        ".pages",
        ".pdf",
        ".xls",
        ".xlsx",
        ".xlsm",
        ".ods",
        ".numbers",
        ".ppt",
        ".pptx",
        ".odp",
        ".key",
        ".eml",
        ".msg",
        ".mbox",
        ".vcf",
        ".ics",
        ".ipynb",
        ".sql",
        ".one",
        ".accdb",
        ".zip",
        ".7z",
        ".rar",
        ".tar",
        ".tgz",
        ".pem",
    ]
)
TEXT_SUFFIXES = frozenset({".txt", ".md", ".rst", ".csv", ".tsv", ".db", ".sqlite", ".sqlite3"})
"""Games do keep levels in these, so a folder that the code lists brings them along."""
PROJECT_FILES = ("pyproject.toml", "setup.cfg", "uv.lock", "poetry.lock", "pipfile", "pipfile.lock")
DATA_SUFFIXES = frozenset(
    {
        ".json",
        ".xml",
        ".tmx",
        ".tmj",
        ".ldtk",
        ".yaml",
        ".yml",
        ".toml",
        ".ini",
        ".cfg",
        ".txt",
        ".csv",
        ".dat",
    }
)
"""A file of these kinds may name others, as a list of levels does."""
_LICENCE = re.compile(
    r"(.*[-_. ])?(licen[cs]es?|copying|notice|ofl|credits|sources|attributions?)([-_. ].*)?"
)


def is_document(name: str) -> bool:
    """Say whether a file is published only if the game uses it. A licence must travel with its work."""
    path = PurePosixPath(name.lower())
    is_text = path.suffix in TEXT_SUFFIXES and not _LICENCE.fullmatch(path.name)
    return is_text or path.suffix in OFFICE_SUFFIXES or path.name in PROJECT_FILES


def used_documents(documents: Mapping[str, Path], others: Mapping[str, Path], code: References) -> set[str]:
    """Give the documents that the code refers to, or that the game's data files name."""
    used = {
        name
        for name in documents
        if code.names_file(name) or (_suffix(name) in TEXT_SUFFIXES and code.lists_folder_of(name))
    }
    data = [path for name, path in others.items() if _suffix(name) in DATA_SUFFIXES]
    data += [documents[name] for name in used if _suffix(name) in DATA_SUFFIXES]
    for path in data:
        if not (unused := frozenset(documents.keys() - used)):
            break
        try:
            status = path.stat()
            named = _named_in(path, (status.st_size, status.st_mtime_ns), unused)
        except OSError:
            continue
        used |= named
        data += [documents[name] for name in named if _suffix(name) in DATA_SUFFIXES]
    return used


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


@functools.lru_cache(maxsize=10_000)
def _named_in(path: Path, _version: object, names: frozenset[str]) -> frozenset[str]:
    """Give the files whose names are in a data file. It is cached, as `dev` asks four times a second."""
    text = path.read_bytes().lower()
    return frozenset(name for name in names if PurePosixPath(name).name.lower().encode() in text)
