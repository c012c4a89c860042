"""The Python packages that a game needs besides pygame: found, pinned and fetched. See docs/packages.md."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..project.source import GameSource
from ..support.console import step
from ..support.errors import ToolError, UserError
from . import distribution
from .installing import browser_libraries, for_the_browser, for_this_machine, modules_of
from .needs import Note
from .pins import Lock, read_lock, write_lock
from .resolving import resolve
from .serving import Served, served
from .wants import Wants, known_package, top_level, wants_of

__all__ = ["Packages", "Served", "desktop_packages", "resolve_packages"]


@dataclass(frozen=True)
class Packages:
    """One game's packages."""

    served: Sequence[Served] = ()
    modules: Collection[str] = ()
    """The top-level modules that they provide."""
    refused: Mapping[str, str] = field(default_factory=dict)
    """Why a top-level module that the game imports is not available, where a package for it is known."""
    notes: Sequence[str] = ()

    def provides(self, module: str) -> bool:
        return top_level(module) in self.modules

    @property
    def libraries(self) -> list[Path]:
        """Their compiled modules."""
        return [path for each in self.served for path in browser_libraries(each.pin)]


def resolve_packages(source: GameSource) -> Packages:
    """Pin and fetch a game's packages. One that needs only pygame and the standard library costs nothing."""
    notes: list[str] = []
    lock = _lock_of(source, notes.append)
    modules = set().union(*map(modules_of, lock.pins))
    return Packages([served(pin, source) for pin in lock.pins], modules, lock.refused, notes)


def desktop_packages(source: GameSource) -> tuple[list[Path], list[str]]:
    """Fetch the same packages for this machine's Python. Gives their folders, and notes for the author."""
    notes: list[str] = []
    lock, folders = _lock_of(source, notes.append), []
    notes += [f"{module} is not available. {cause}" for module, cause in lock.refused.items()]
    for pin in lock.pins:
        try:
            folders.append(for_this_machine(pin))
        except ToolError as error:
            notes.append(str(error))
    return list(filter(None, folders)), notes


def _lock_of(source: GameSource, note: Note) -> Lock:
    wants = wants_of(source, note)
    if not (wants.declares_any or any(map(known_package, wants.relied_on))):
        return Lock()
    try:
        lock = _up_to_date_lock(source, wants, note)
        for pin in lock.pins if wants.may_need_nothing else ():
            for_the_browser(pin)
    except UserError as error:
        if not wants.may_need_nothing:
            raise
        note(f"It is built without packages, as it may not need any. {error}")
        return Lock()
    for text in lock.notes:
        note(text)
    return lock


def _up_to_date_lock(source: GameSource, wants: Wants, note: Note) -> Lock:
    path = source.game.lock_file
    lock = read_lock(path)
    if lock.inputs_hash != wants.inputs_hash() or not _still_holds(lock) or _has_other_major(lock, wants):
        with step(f"Finding the packages of {source.game.id}"):
            lock = resolve(wants, lock.pins)
        try:
            write_lock(path, lock)
        except OSError as error:
            note(f"{path} cannot be written ({error.strerror}), so the next build may get newer packages.")
    return lock


def _has_other_major(lock: Lock, wants: Wants) -> bool:
    """Say whether a pin is of a major version that was not asked for, and that game.toml has not accepted."""
    accepted = {need.name for need in wants.from_game_toml}
    needs = [
        need for need in (*wants.from_script_header, *wants.from_project_files) if need.name not in accepted
    ]
    return any(
        not need.allows_major_of(pin.version) for need in needs for pin in lock.pins if pin.name == need.name
    )


def _still_holds(lock: Lock) -> bool:
    """Say whether the lock fits BGC_PYGAME, which decides which of Pyodide's packages are available."""
    pyodides = [pin.name for pin in lock.pins if pin.source == "pyodide"]
    refused = filter(None, map(distribution.package_with, lock.refused))
    available = distribution.has_browser_build
    return all(map(available, pyodides)) and not any(map(available, refused))
