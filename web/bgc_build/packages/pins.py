"""bgc.lock: the exact packages of a game, kept beside it so that every build serves the same ones."""

import re
import tomllib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

import tomli_w

from ..project.settings_file import read_settings
from ..support.errors import UserError
from ..support.files import replace_file

HEADING = (
    "# BGC wrote this. Commit it, so that every build serves the same packages. Delete it for newer ones."
)
PIN = re.compile(r"[a-z0-9][a-z0-9-]* \d[\w.!+]* (wheel|sdist|pyodide) [0-9a-f]{64}")


@dataclass(frozen=True, order=True)
class Pin:
    """One release of a package."""

    name: str
    version: str
    source: Literal["wheel", "sdist", "pyodide"]
    """A wheel or a source archive on PyPI, or Pyodide's own build."""
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


@dataclass(frozen=True)
class Lock:
    """The contents of bgc.lock."""

    inputs_hash: str = ""
    """A hash of what the game declared and imported when the lock was made. The file calls it `needs`."""
    pins: list[Pin] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Where the pins differ from what was asked for."""
    refused: dict[str, str] = field(default_factory=dict)
    """Why a module is not available."""


def read_lock(path: Path) -> Lock:
    if not path.is_file():
        return Lock()
    try:
        table = tomllib.loads(read_settings(path))
        pins = [Pin(**entry) for entry in table.get("packages", [])]
        if not all(PIN.fullmatch(f"{pin} {pin.source} {pin.sha256}") for pin in pins):
            raise ValueError("one of its packages has a wrong name, version or hash")
        return Lock(table["needs"], pins, list(table.get("notes", [])), dict(table.get("refused", {})))
    except (ValueError, TypeError, KeyError) as error:
        raise UserError(f"{path} is damaged ({error}). Delete it, and the build writes a new one.") from error


def write_lock(path: Path, lock: Lock) -> None:
    table = {"needs": lock.inputs_hash, "notes": lock.notes, "refused": dict(sorted(lock.refused.items()))}
    parts = [tomli_w.dumps({key: value for key, value in table.items() if value})]
    # A table for each package keeps a change to one of them small in a diff.
    parts += [f"[[packages]]\n{tomli_w.dumps(asdict(pin))}" for pin in sorted(lock.pins)]
    replace_file(path, (f"{HEADING}\n" + "\n".join(parts)).encode())
