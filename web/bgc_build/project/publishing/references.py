"""Whether a game's code refers to a file or a folder. A word that merely matches a name is no reference."""

import glob
import itertools
import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath

from ...analysis import SourceFacts
from ...analysis.graph import imported_names
from ...analysis.paths import ANY, HERE

MIN_STEM_LETTERS = 3


class References:
    """The paths that some code builds. Names are given from the game's folder, as in "../art/hero.png"."""

    def __init__(self, facts: Mapping[str, SourceFacts]) -> None:
        self.patterns = {_placed(pattern, path) for path, each in facts.items() for pattern in each.paths}
        self._words = {text.casefold() for each in facts.values() for text in each.strings}
        self._modules = {
            part
            for path, each in facts.items()
            for name in imported_names(path, each)
            for part in name.split(".")
        }
        # Capitals do not matter in the browser's paths.
        split = [pattern.casefold().split("/") for pattern in self.patterns]
        self._folders = {part for parts in split for part in parts[:-1]}
        self._names = {parts[-1] for parts in split}
        listed = {_last_known_part(folder) for each in facts.values() for folder in each.listed_folders}
        # A function that lists whichever folder it is given may be given any that the code names.
        self._listed = listed | ({*map(_last_known_part, self.patterns)} if "" in listed else set())
        self._lists_folders = bool(listed)
        self._templates = {tuple([ANY, *parts][-2:]) for parts in split if ANY in parts[-1].strip(".")}

    def names_file(self, name: str) -> bool:
        """Say whether the code has the file's name, a template that gives it, or a filter for its suffix."""
        path = PurePosixPath(name.casefold())
        filters_by_suffix = self._lists_folders and not self._words.isdisjoint((path.suffix, path.suffix[1:]))
        return (
            path.name in self._names
            or filters_by_suffix
            or (path.suffix == ".py" and PurePosixPath(name).stem in self._modules)
            or any(_fits(path, folder, template) for folder, template in self._templates)
        )

    def lists_folder_of(self, name: str) -> bool:
        """Say whether the code may load all that is in a folder which holds this file."""
        return not self._listed.isdisjoint(PurePosixPath(name.casefold()).parent.parts)

    def names_folder(self, name: str) -> bool:
        """Say whether the code has a path through a folder of this name, or imports from it."""
        return name.casefold() in self._folders or name in self._modules

    def has_word(self, name: str) -> bool:
        return name.casefold() in self._words

    def neighbours(self, above: Path, own: Collection[str]) -> set[str]:
        """Give the names in the folder above that paths lead to. `own` has those in the game's folder."""
        own = {name.casefold() for name in own}
        return {name for pattern in self.patterns for name in _neighbour(pattern, above, own)}


def _placed(pattern: str, module: str) -> str:
    """Replace the module's own folder, where a pattern starts from that."""
    if pattern.startswith(f"{HERE}/"):
        return posixpath.normpath(posixpath.join(posixpath.dirname(module), pattern.removeprefix(f"{HERE}/")))
    return pattern


def _last_known_part(pattern: str) -> str:
    """Give "levels" for both "data/levels" and "data/levels/*", and an empty text if no part is known."""
    parts = [
        part for part in pattern.casefold().split("/") if ANY not in part and part not in (HERE, ".", "..")
    ]
    return parts[-1] if parts else ""


def _matches(name: str, template: str) -> bool:
    return bool(re.fullmatch(".*".join(map(re.escape, template.split(ANY, 4))), name))


def _fits(path: PurePosixPath, folder: str, template: str) -> bool:
    """Say whether a template such as "level*.txt" or "level*" gives the file. A bare "*" gives none."""
    is_telling = template.endswith(path.suffix) or len(template.partition(ANY)[0]) >= MIN_STEM_LETTERS
    in_folder = folder == ".." or _matches(path.parent.name, folder)
    return is_telling and in_folder and _matches(path.name, template)


def _neighbour(pattern: str, above: Path, own: Collection[str]) -> Iterator[str]:
    first, *rest = pattern.removeprefix(f"{ANY}/").split("/")
    if first == "..":
        yield from rest[:1]
    elif (
        rest
        and ANY not in first
        and first
        and first.casefold() not in own
        and ".." not in rest
        and "\0" not in pattern
    ):
        # The game is then run from the folder above, so the whole path must lead to something there.
        wildcards = ANY.join(map(glob.escape, "/".join([first, *rest]).split(ANY)))
        yield from (first for _ in itertools.islice(glob.iglob(wildcards, root_dir=above), 1))  # noqa: PTH207
