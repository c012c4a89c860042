"""Recognising what an earlier build wrote, which may be replaced and must not be packed into a game."""

import json
import zipfile
from pathlib import Path

FILE_LIST = ".bgc-files.json"
"""Lists what builds have written into a folder."""
_IN_EVERY_SITE = {"index.html", "embed.js", "sw.js", "manifest.webmanifest"}


def written_files(folder: Path) -> set[str]:
    """List the files that builds have written into `folder`, leaving out any path that leads outside."""
    try:
        listed = json.loads((folder / FILE_LIST).read_text(encoding="utf-8"))
        return {path for path in listed if folder.resolve() in (folder / path).resolve().parents}
    except (OSError, ValueError, TypeError):
        return set()


def is_site_archive(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _IN_EVERY_SITE.issubset(archive.namelist())
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False
