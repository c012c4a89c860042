"""Gives a game its trial run, and runs it again with whatever it turns out to need.

Reading the code gives a first choice of files and of the working folder. Where the game then looks for a
file that its author has, that file is the game's, and its place shows the working folder.
"""

import os
import posixpath
from collections.abc import Iterable
from dataclasses import dataclass

from ..project.layout import Layout, working_folders
from ..project.source import GameSource, read_source
from ..trial import Outcome, Sandbox
from . import kind_of
from .kind import Kind

MAX_RUNS = 8


@dataclass(frozen=True)
class Trial:
    """A game as it was last tried, which is how it is published."""

    kind: Kind
    source: GameSource
    layout: Layout
    outcome: Outcome
    working_folder: str = ""
    """Where the run has shown another than the code suggests."""
    must_nest: bool = False
    """Whether the run took a path out of the game's folder and back into it."""

    @property
    def reads(self) -> tuple[list[tuple[str, int]], list[tuple[str, int]]]:
        """The stretches of its bundle's files that the game read before its first frame, and after it."""
        reads, first = [(path, number) for path, number in self.outcome.reads], self.outcome.first_reads
        return reads[:first], reads[first:]

    @property
    def missing(self) -> list[str]:
        """What the game looked for in vain, by names from its folder."""
        names = (self.layout.name_of(path.replace("\\", "/")) for path in self.outcome.missing)
        return [name for name in names if name and name not in (".", "..")]


def run_trial(source: GameSource, sandbox: Sandbox, earlier: Trial | None = None) -> Trial:
    """Try a game. One that can do without takes the files and layout of an `earlier` run instead."""
    kind = kind_of(source)

    def attempt(source: GameSource, folder: str, nest: bool, outcome: Outcome | None = None) -> Trial:
        layout = kind.layout(source, folder, nested=nest)
        return Trial(kind, source, layout, outcome or kind.trial(source, layout, sandbox), folder, nest)

    if earlier and not kind.needs_trial:
        source = read_source(source.game, earlier.source.opened) if earlier.source.opened else source
        reads = Outcome(reads=earlier.outcome.reads, first_reads=earlier.outcome.first_reads)
        return attempt(source, earlier.working_folder, earlier.must_nest, reads)

    trials = [attempt(source, "", nest=False)]
    while len(trials) < MAX_RUNS:
        source, folder, nest = _corrections(trials[-1])
        layout = kind.layout(source, folder, nested=nest)
        if any((it.layout, it.source.files.keys()) == (layout, source.files.keys()) for it in trials):
            break
        trials.append(attempt(source, folder, nest))
    return trials[-1]


def _corrections(trial: Trial) -> tuple[GameSource, str, bool]:
    """Give the source, the working folder and the need to nest that the run's missing files point to."""
    source, game, folder = trial.source, trial.source.game, trial.working_folder
    found = _on_disk(trial, trial.missing)
    # A published file can be missed only by a path that leaves the game's folder and comes back.
    nest = trial.must_nest or bool(trial.outcome.crash and any(name in source.files for name in found))
    if trial.outcome.crash and not found and not game.working_folder:
        root = f"/above/{game.folder.name}"
        asked = [
            posixpath.relpath(f"{root}/{it}", f"{root}/{trial.layout.working_folder}") for it in trial.missing
        ]
        for other in working_folders(source):
            if found := _on_disk(trial, (posixpath.relpath(f"{root}/{other}/{it}", root) for it in asked)):
                folder = other
                break
    return read_source(game, source.opened.union(found)) if found else source, folder, nest


def _on_disk(trial: Trial, names: Iterable[str]) -> list[str]:
    folder = trial.source.game.folder
    nearby = (name for name in names if name not in (".", "..") and not name.startswith("../.."))
    # Unlike Path.exists, this says no to a name that is too long for the system.
    return [name for name in nearby if os.path.exists(folder / name)]  # noqa: PTH110
