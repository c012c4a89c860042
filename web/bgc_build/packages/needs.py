"""The packages that a game's author has declared, in any of the places where people write them."""

import re
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packaging.markers import UndefinedComparison, UndefinedEnvironmentName
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from pip_requirements_parser import RequirementsFile
from poetry.core.packages.dependency import Dependency

from ..project.manifest import GameInfo
from ..project.settings_file import read_settings
from ..support.errors import UserError
from ..target import MARKERS

# Every site has pygame, pygbag and Pyodide. The others are tools, which no game imports.
NEVER_FETCHED = re.compile(
    r"""(pygame|pygame-ce|pygbag|bgc|pyodide(-py)?|black|build|cx-freeze|flake8|isort|mypy|nuitka|pip|pre-commit
    |py2app|py2exe|pyinstaller.*|auto-py-to-exe|pylint|pyright|pytest.*|pywin32.*|ruff|twine|types-.*|uv|wheel)""",
    re.VERBOSE,
)

Note = Callable[[str], None]


@dataclass(frozen=True)
class Need:
    """One requirement, without its marker."""

    name: str
    """In PyPI's canonical spelling."""
    requirement: str
    origin: str
    """The name of the file that has it."""
    by_address: bool = False

    def majors(self) -> list[int]:
        """List the major versions that it names and allows, newest first: 6 for "~=6.5" and for "<7"."""
        allowed = Requirement(self.requirement).specifier
        named = [Version(each.version.removesuffix(".*")) for each in allowed if each.operator != "==="]
        nearby = [
            *named,
            *(Version(f"{max(version.major - back, 0)}.999") for version in named for back in (0, 1)),
        ]
        return sorted({version.major for version in nearby if allowed.contains(version, True)}, reverse=True)

    def allows_major_of(self, version: str) -> bool:
        if self.by_address or Requirement(self.requirement).specifier.contains(version, True):
            return True
        return Version(version).major in self.majors()


def game_toml_needs(game: GameInfo) -> list[Need]:
    """Read the dependencies in game.toml, which is written for BGC and so must be right."""

    def refuse(text: str) -> None:
        raise UserError(f'{text} Write them like this: dependencies = ["pytmx", "pymunk>=7"]')

    return list(_needs(game.dependencies, game.folder / "game.toml", refuse))


def header_needs(script: Path, header: str, note: Note) -> list[Need]:
    """Read a `# /// script` header. pygbag also takes an earlier form, which has a [project] table."""
    table = _toml(header, script, note)
    listed = _at(table, "dependencies") or _at(table, "project", "dependencies")
    # pygbag's own examples list modules here, such as "pygame.base".
    entries = [entry for entry in _list(listed) if not str(entry).startswith("pygame.")]
    return list(_needs(entries, script, note))


def project_needs(folder: Path, note: Note, *nearer: Path) -> list[Need]:
    """Read pyproject.toml and requirements.txt, in the nearest folder that has any."""
    for place in dict.fromkeys([*nearer, folder, folder.parent]):
        needs = [
            *_in_pyproject(place / "pyproject.toml", note),
            *_in_requirements(place / "requirements.txt", note, set()),
        ]
        if needs:
            return needs
    return []


def _in_pyproject(path: Path, note: Note) -> Iterator[Need]:
    if path.is_file():
        table = _toml(read_settings(path, "replace"), path, note)
        yield from _needs(_list(_at(table, "project", "dependencies")), path, note)
        poetry = _at(table, "tool", "poetry", "dependencies")
        if isinstance(poetry, dict):
            entries = [_from_poetry(name, wanted) for name, wanted in poetry.items() if name != "python"]
            yield from _needs(entries, path, note)


def _from_poetry(name: str, wanted: object) -> str:
    """Write one of Poetry's dependencies as a requirement. A range that pip cannot express becomes any."""
    version = wanted if isinstance(wanted, str) else str(_at(wanted, "version") or "*")
    try:
        return str(Requirement(Dependency(name, version).to_pep_508()))
    except ValueError:
        return name


def _in_requirements(path: Path, note: Note, seen: set[Path]) -> Iterator[Need]:
    if not path.is_file() or path.resolve() in seen:
        return
    seen.add(path.resolve())
    # The parser would read the file in the system's encoding, and take Windows' separator for an escape.
    text = re.sub(r"\\(?=\S)", "/", read_settings(path, "replace"))
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, path.name).write_text(text, encoding="utf-8-sig")
        parsed = RequirementsFile.from_file(str(Path(scratch, path.name)))
    for invalid in parsed.invalid_lines:
        note(f"{path}: {invalid.line!r} does not name a package.")
    for option in parsed.options:
        for included in option.options.get("requirements", ()):
            yield from _in_requirements(path.parent / included, note, seen)
    for entry in parsed.requirements:
        if entry.link and entry.link.is_vcs:
            name = entry.name or entry.link.filename.partition("@")[0].removesuffix(".git")
            yield Need(canonicalize_name(name), entry.line, path.name, by_address=True)
        elif entry.req:
            yield from _needs(
                [f"{entry.req} ; {entry.marker}" if entry.marker else str(entry.req)], path, note
            )


def _needs(entries: Iterable[object], path: Path, complain: Note) -> Iterator[Need]:
    for entry in entries:
        try:
            requirement = Requirement(entry if isinstance(entry, str) else "")
            applies = not requirement.marker or requirement.marker.evaluate(MARKERS)
        except (InvalidRequirement, UndefinedComparison, UndefinedEnvironmentName):
            complain(f"{path}: {entry!r} does not name a package.")
            continue
        name = canonicalize_name(requirement.name)
        requirement.name, requirement.marker = name, None
        # Conda writes the place where it built a package, which is the one that PyPI has.
        if requirement.url and requirement.url.startswith("file:"):
            requirement.url = None
        # People list asyncio and random too. What PyPI has under such a name is not what they mean.
        if applies and not NEVER_FETCHED.fullmatch(name) and name not in sys.stdlib_module_names:
            yield Need(name, str(requirement), path.name, by_address=bool(requirement.url))


def _toml(text: str, path: Path, note: Note) -> object:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        note(f"{path}: its packages cannot be read, as it is not valid TOML: {error}.")
        return {}


def _at(table: Any, *keys: str) -> object:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value else []
