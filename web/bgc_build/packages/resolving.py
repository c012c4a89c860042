"""Choosing the releases that give a game its modules in the browser."""

import contextlib
import re
import tempfile
import tomllib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w
from packaging.utils import canonicalize_name

from ..support.errors import ToolError, UserError
from ..support.uv import uv_pip
from ..target import UV_OPTIONS
from ..toolchain import compiler
from ..toolchain.packages import RECIPES, compiles_from_sdist
from . import distribution
from .installing import compiled_files, for_the_browser, modules_of
from .needs import Need
from .pins import Lock, Pin
from .wants import Wants, known_package

NO_SOLUTION = "No solution found"
DID_NOT_BUILD = re.compile(r"Failed to (?:download and )?build `([\w.-]+)")
NOT_FETCHED = re.compile("Failed to fetch|error sending request|Hash mismatch")
UNDECLARED = "an import"
_ANY_VERSION = 'If the game works with another version, say so in game.toml: dependencies = ["{}"].'


class _Unavailable(Exception):
    """A requirement cannot be met in the browser. The message says why."""


def resolve(wants: Wants, earlier: Sequence[Pin]) -> Lock:
    """Choose a release of each package. The `earlier` pins stay wherever they still fit."""
    resolver = _Resolver(earlier)
    for need in wants.from_game_toml:
        resolver.add_required(need)
    for need in wants.from_script_header:
        resolver.add_optional(need, wants.imported)
    resolver.match_by_name(wants.imported, wants.from_project_files)
    resolver.add_undeclared(wants.relied_on)
    resolver.match_by_contents(wants.imported, wants.from_project_files)
    return resolver.lock(wants.inputs_hash())


class _Resolver:
    """Takes up requirements one at a time, so that one which cannot be met is named and stops no other."""

    def __init__(self, earlier: Sequence[Pin]) -> None:
        self._earlier = earlier
        self._requirements: list[str] = []
        self._pins: list[Pin] = []
        self._libraries: list[Pin] = []
        self._notes: list[str] = []
        self._refused: dict[str, str] = {}

    def lock(self, inputs_hash: str) -> Lock:
        pins = sorted(distribution.with_libraries([*self._pins, *self._libraries]))
        refused = {module: self._refused[module] for module in self._lacking(self._refused)}
        return Lock(inputs_hash, pins, self._notes, refused)

    def add_required(self, need: Need) -> None:
        """Add a requirement exactly as it is written, and fail if it cannot be met."""
        try:
            self._accept(need, need, self._solve(need))
        except _Unavailable as error:
            raise UserError(f"{need.origin} asks for {need.requirement}. {error}") from error

    def add_optional(self, need: Need, modules: Collection[str]) -> None:
        """Add a requirement if it can be met. The game may load it by name, so it need not import it."""
        try:
            self._accept(need, *self._solve_leniently(need))
        except _Unavailable as error:
            named = [module for module in modules if _seems_to_have(need.name, module)]
            self._refused |= dict.fromkeys(named, str(error))
            if not named:
                self._notes.append(f"{need.origin} asks for {need.requirement}, and does not get it. {error}")

    def match_by_name(self, modules: Collection[str], declared: Sequence[Need]) -> None:
        """Add the declared packages whose names show that they have these modules."""
        for module in sorted(modules):
            for need in declared:
                if self._lacking([module]) and _seems_to_have(need.name, module):
                    self._try(need, modules, named=module)

    def match_by_contents(self, modules: Collection[str], declared: Sequence[Need]) -> None:
        """Add the other packages that hold a module, as a module's name may differ from its package's."""
        for need in declared:
            known = need.name in distribution.catalogue() or any(pin.name == need.name for pin in self._pins)
            if not known and (unexplained := self._lacking(modules) - self._refused.keys()):
                self._try(need, unexplained)

    def add_undeclared(self, modules: Collection[str]) -> None:
        """Add the packages that nothing declares, at Pyodide's versions where it has them."""
        for module in sorted(modules):
            name = known_package(module)
            if not name or module in self._refused or not self._lacking([module]):
                continue
            if distribution.is_on_pypi(name):
                entry = distribution.catalogue().get(name)
                requirement = f"{name}=={entry['version']}" if entry else name
                self._try(Need(name, requirement, UNDECLARED), [module], named=module)
            elif distribution.has_browser_build(name):
                self._libraries.append(distribution.pinned(name))
            else:
                self._refused[module] = _only_from_pyodide(name)

    def _lacking(self, modules: Iterable[str]) -> set[str]:
        return set(modules).difference(*map(modules_of, [*self._pins, *self._libraries]))

    def _try(self, need: Need, modules: Collection[str], named: str = "") -> None:
        """Add a requirement only if it brings one of the modules. A failure explains the `named` one."""
        try:
            taken, pins = self._solve_leniently(need)
        except _Unavailable as error:
            if named:
                self._refused.setdefault(named, str(error))
            return
        if any(modules_of(pin) & self._lacking(modules) for pin in pins):
            self._accept(need, taken, pins)

    def _accept(self, asked: Need, taken: Need, pins: list[Pin]) -> None:
        self._requirements.append(taken.requirement)
        self._pins = pins
        if taken != asked and asked.origin != UNDECLARED:
            chosen = next(pin for pin in pins if pin.name == asked.name)
            self._notes.append(
                f"{asked.origin} asks for {asked.requirement}, which has no build for the browser. "
                f"The game gets {chosen}."
            )

    def _solve_leniently(self, need: Need) -> tuple[Need, list[Pin]]:
        """Solve for the requirement, or else for another release of the same major version.

        A version that was pinned for a desktop may have no build for the browser, where another has.
        """
        try:
            return need, self._solve(need)
        except _Unavailable:
            if need.by_address or need.requirement == need.name:
                raise
        for major in need.majors():
            with contextlib.suppress(_Unavailable):
                series = replace(need, requirement=f"{need.name}=={major}.*")
                return series, self._solve(series)
        any_version = replace(need, requirement=need.name)
        other = next(pin for pin in self._solve(any_version) if pin.name == need.name)
        raise _Unavailable(
            f"{need.origin} asks for {need.requirement}. The browser can have {other}, but another "
            "major version "
            f"may behave differently. {_ANY_VERSION.format(need.name)}"
        )

    def _solve(self, need: Need) -> list[Pin]:
        if need.by_address:
            raise _Unavailable(
                f"{need.origin} names {need.name} by an address, and packages come only from an index. "
                "Name a release on PyPI, or copy the package into the game's folder."
            )
        requirements = [*self._requirements, need.requirement]
        from_source = [f"--no-binary={pin.name}" for pin in self._pins if pin.source == "sdist"]
        try:
            from_wheels = self._compile(requirements, "--only-binary=:all:", *from_source)
        except _Unavailable:
            if distribution.is_compiled(need.name):
                if distribution.has_browser_build(need.name):
                    raise
                raise _Unavailable(_only_from_pyodide(need.name)) from None
            return self._compile_with_sources(requirements)
        # A desktop takes the newest release, even if only much older ones have wheels.
        if not distribution.is_compiled(need.name):
            with contextlib.suppress(_Unavailable):
                return self._compile_with_sources(requirements)
        return from_wheels

    def _compile_with_sources(self, requirements: Sequence[str]) -> list[Pin]:
        pins = self._compile(requirements)
        for pin in pins:
            if pin.source == "sdist":
                _check_pure(pin)
        return pins

    def _compile(self, requirements: Sequence[str], *options: str) -> list[Pin]:
        stand_ins = distribution.stand_ins()
        fixed = [
            f"{name}=={distribution.catalogue()[name]['version']}"
            for name in RECIPES
            if distribution.is_on_pypi(name)
        ]
        # uv prefers the versions that it finds in its output file.
        preferred = [{"name": pin.name, "version": pin.version} for pin in self._earlier]
        inputs = {
            "in.txt": requirements,
            "fixed.txt": fixed,
            "excluded.txt": ["pygame", "pygbag"],
            "pylock.toml": [
                tomli_w.dumps({"lock-version": "1.0", "created-by": "bgc", "packages": preferred})
            ],
        }
        with tempfile.TemporaryDirectory() as scratch:
            paths = [Path(scratch, name) for name in inputs]
            for path, lines in zip(paths, inputs.values(), strict=True):
                path.write_text("\n".join(lines), encoding="utf-8")
            wanted, constraints, excluded, output = paths
            files = (f"-c{constraints}", f"--excludes={excluded}", f"-o{output}", f"-f{stand_ins}")
            failure = f"{requirements[-1]} could not be looked up. Check the network and run this again."
            try:
                uv_pip("compile", wanted, *files, *UV_OPTIONS, *options, failure=failure)
            except ToolError as error:
                raise _explained(error) from error
            packages = tomllib.loads(output.read_text(encoding="utf-8"))["packages"]
        return [_pin(package, stand_ins) for package in packages if package["name"] != "pygame-ce"]


def _seems_to_have(package: str, module: str) -> bool:
    """Say whether the names match, as those of pygame-menu-ce and pygame_menu do."""
    return known_package(module) == package or canonicalize_name(module) in package


def _pin(package: dict[str, Any], stand_ins: Path) -> Pin:
    name, wheels = package["name"], package.get("wheels", [])
    if any(stand_ins.name in wheel.get("url", wheel.get("path")) for wheel in wheels):
        return distribution.pinned(name)
    # A compiled wheel is the one that uv installs, where there is a pure one too.
    file = min(wheels, key=lambda wheel: "wasm32" not in str(wheel)) if wheels else package["sdist"]
    if "sha256" not in file.get("hashes", {}):
        raise UserError(f"The package index gives no sha256 for {name}, so it cannot be pinned. Use PyPI.")
    return Pin(name, package["version"], "wheel" if wheels else "sdist", file["hashes"]["sha256"])


def _check_pure(pin: Pin) -> None:
    if compiles_from_sdist(pin.name, pin.version):
        if missing := compiler.what_is_missing():
            cause = f"{pin} has no wheel for the browser, and compiling it needs {missing}."
            raise _Unavailable(f"{cause} {_ANY_VERSION.format(pin.name)}")
        return
    if distribution.is_compiled(pin.name):
        raise _Unavailable(_no_build(pin.name))
    try:
        folder = for_the_browser(pin)
    except ToolError as error:
        raise _explained(error) from error
    if compiled_files(folder):
        raise _Unavailable(_no_build(pin.name))


def _explained(error: ToolError) -> Exception:
    """Give _Unavailable if uv's failure is about the package, and not about the network or the like."""
    report = " ".join(error.output.split())
    if NOT_FETCHED.search(report):
        return error
    if unbuilt := DID_NOT_BUILD.search(report):
        return _Unavailable(_no_build(unbuilt[1]))
    if NO_SOLUTION in report:
        cause = re.split(r"cause: |╰─▶ ", report)[-1].partition(" hint:")[0]
        return _Unavailable(f"No release of it fits the browser. uv says: {cause}")
    return error


def _no_build(name: str) -> str:
    if distribution.is_compiled(name) and not distribution.has_browser_build(name):
        return _only_from_pyodide(name)
    return (
        f"{name} has no wheel for the browser, and does not build as pure Python: it is most likely compiled "
        "code. Use another package."
    )


def _only_from_pyodide(name: str) -> str:
    return (
        f"{name} is compiled code that only Pyodide has built for the browser, and BGC_PYGAME=source rules "
        "out downloading it. Unset BGC_PYGAME, or set it to official."
    )
