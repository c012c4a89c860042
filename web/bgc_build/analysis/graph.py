"""Follows a game's imports from its first script, through the facts of its files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from .facts import ImportStatement, Reachability, SourceFacts

STARTS_PROGRAMS = ("subprocess", "Popen", "system", "execv", "execl")


class ExternalImport(NamedTuple):
    """A line that needs a module which the game's own files do not hold."""

    path: str
    line: int
    module: str
    reachability: Reachability


@dataclass(frozen=True)
class ImportGraph:
    """What a game's first script leads to."""

    modules: Mapping[str, Reachability]
    """The game's own files that the script may import, and the script itself."""
    external: tuple[ExternalImport, ...]
    folder_is_package: bool
    """Whether the code imports from its own folder as from a package, as under `python -m src.main`."""


def absolute_module(path: str, statement: ImportStatement) -> str:
    """Give the dotted name that a statement in the file at `path` imports from."""
    package = PurePosixPath(path).parts[: -statement.level] if statement.level else ()
    return ".".join([*package, *filter(None, [statement.module])])


def imported_names(path: str, facts: SourceFacts) -> Iterator[str]:
    """Give every dotted name that a file may import. `from a import b` gives both `a` and `a.b`."""
    for statement in facts.imports:
        module = absolute_module(path, statement)
        yield module
        yield from (f"{module}.{member}".lstrip(".") for member in statement.members)


def import_graph(facts: Mapping[str, SourceFacts], entry: str, folder_name: str = "") -> ImportGraph:
    """Follow the imports from `entry`. `facts` is by path, from the folder that has `folder_name`."""
    walk = _Walk(facts, entry, folder_name)
    return ImportGraph(walk.modules, tuple(walk.external), walk.folder_is_package)


def _scripts_started(file: SourceFacts, paths: Iterable[str]) -> list[str]:
    """List the game's scripts that this file may start as programs."""
    if file.names.isdisjoint(STARTS_PROGRAMS):
        return []
    words = {re.split(r"[/\\]", word)[-1] for text in file.strings for word in text.split()}
    return [path for path in paths if PurePosixPath(path).name in words]


class _Walk:
    def __init__(self, facts: Mapping[str, SourceFacts], entry: str, folder_name: str) -> None:
        self.modules: dict[str, Reachability] = {}
        self.external: list[ExternalImport] = []
        self.folder_is_package = False
        self._entry, self._folder_name = entry, folder_name
        self._platform_flags = {flag for each in facts.values() for flag in each.platform_flags}
        self._own: dict[str, list[str]] = defaultdict(list)
        for path in facts:
            if path.endswith(".py"):
                self._index(path)
        if facts[entry].is_pygame_zero and "pgzrun.py" not in facts:
            self.external.append(ExternalImport(entry, 1, "pgzrun", Reachability.CERTAIN))
        self._queue = [(entry, Reachability.CERTAIN)]
        for path, reachability in self._queue:
            if path not in self.modules or self.modules[path] < reachability:
                self.modules[path] = reachability
                self._queue += [
                    (script, min(reachability, Reachability.POSSIBLE))
                    for script in _scripts_started(facts[path], facts)
                ]
                for statement in facts[path].imports:
                    self._follow(path, statement, min(reachability, self._reachability(path, statement)))

    def _index(self, path: str) -> None:
        """Note the file under every ending of its name, as a game may put any folder on sys.path."""
        parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
        for start in range(len(parts)):
            self._own[".".join(parts[start:])].append(path)
            for end in range(start + 1, len(parts)):
                self._own.setdefault(".".join(parts[start:end]), [])

    def _reachability(self, path: str, statement: ImportStatement) -> Reachability:
        never_runs = statement.only_as_main and path != self._entry
        is_guarded = never_runs or not statement.flags.isdisjoint(self._platform_flags)
        return Reachability.GUARDED if is_guarded else statement.reachability

    def _follow(self, path: str, statement: ImportStatement, reachability: Reachability) -> None:
        module = absolute_module(path, statement)
        through_folder = self._is_through_folder(module, statement.members)
        if through_folder:
            module = module.partition(".")[2]
        if (through_folder or statement.level > path.count("/")) and reachability > Reachability.GUARDED:
            self.folder_is_package = True
        for name in (module, *(f"{module}.{member}".lstrip(".") for member in statement.members)):
            self._enqueue(name, reachability)
        if module and module not in self._own:
            self.external.append(ExternalImport(path, statement.line, module, reachability))

    def _is_through_folder(self, module: str, members: tuple[str, ...]) -> bool:
        """Say whether this is `src.palette`, or `from src import palette`, for src/palette.py."""
        top, _, rest = module.partition(".")
        if top != self._folder_name or top in self._own or top == "pygame":
            return False
        return rest in self._own if rest else any(member in self._own for member in members)

    def _enqueue(self, module: str, reachability: Reachability) -> None:
        parts = module.split(".")
        for count in range(1, len(parts) + 1):
            paths = self._own.get(".".join(parts[:count]), [])
            exact = [path for path in paths if path.count("/") - path.endswith("__init__.py") < count]
            sureness = reachability if exact else min(reachability, Reachability.POSSIBLE)
            self._queue += [(path, sureness) for path in exact or paths]
