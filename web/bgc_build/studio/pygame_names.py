"""The names of pygame's that the editor completes. As a script, this prints them."""

import importlib
import inspect
import json
import re
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

CLASSES = "Surface Rect Vector2 Color Clock Font Sound sprite.Sprite sprite.Group mask.Mask"
"""After a variable's name, whose type the editor cannot know, it offers the members of these."""


def pygame_names() -> bytes:
    """Give each module's names as JSON, and under "*" the members of the usual classes."""
    from ..support.cache import cached_folder, digest
    from ..support.tools import run_tool

    def fill(folder: Path) -> None:
        printed = run_tool([sys.executable, "-P", __file__], failure="pygame's names could not be listed.")
        (folder / "names.json").write_text(printed.splitlines()[-1], encoding="utf-8")

    folder = cached_folder(f"pygame-names-{digest(Path(__file__), version('pygame-ce'))}", fill)
    return (folder / "names.json").read_bytes()


def _members(owner: object) -> Iterator[tuple[str, str, str]]:
    """Give each public name, its kind in CodeMirror's words, and a function's parameters."""
    for name, value in inspect.getmembers(owner):
        is_foreign = inspect.ismodule(value) and not value.__name__.startswith("pygame")
        if name.startswith("_") or is_foreign:
            continue
        kind = "class" if inspect.isclass(value) else "function" if callable(value) else "constant"
        call = re.match(r"\w+(\(.*\))", value.__doc__ or "") if callable(value) else None
        yield name, "namespace" if inspect.ismodule(value) else kind, call[1] if call else ""


def _print_names() -> None:
    pygame = importlib.import_module("pygame")
    names, queue = {}, ["pygame"]
    owners = {"pygame": pygame}
    for path in queue:
        names[path] = list(_members(owners[path]))
        for name, kind, _ in names[path]:
            member = getattr(owners[path], name)
            if kind == "namespace" and member not in owners.values():
                owners[f"{path}.{name}"] = member
                queue.append(f"{path}.{name}")
    classes = (f"pygame.{name}".rpartition(".") for name in reversed(CLASSES.split()))
    members = {it[0]: it for path, _, name in classes for it in _members(getattr(owners[path], name))}
    print(json.dumps(names | {"*": sorted(members.values())}, separators=(",", ":")))


if __name__ == "__main__":
    _print_names()
