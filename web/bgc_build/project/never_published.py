"""What lies in authors' folders for their tools' sake, and is no part of any game."""

import re
from pathlib import Path

TOOL_FOLDERS = ("__pycache__", "node_modules", "__MACOSX")
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta", "bin/activate", "Scripts/activate")
CLUTTER = re.compile(r"Thumbs\.db|desktop\.ini|\.DS_Store|.*(\.pyc|~)|#.*#")


def is_clutter(name: str) -> bool:
    """Say whether a system or an editor made this. Nobody needs to hear that it is left out."""
    return name in ("__pycache__", "__MACOSX") or bool(CLUTTER.fullmatch(name))


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in TOOL_FOLDERS


def is_environment(folder: Path) -> bool:
    """Say whether the folder is a virtual environment, or one of conda's."""
    return any((folder / mark).exists() for mark in ENVIRONMENT_MARKS)
