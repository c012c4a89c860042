"""Runs a game where it can change nothing. sandbox.mjs says what it is kept from."""

import base64
import functools
import json
import os
import subprocess
import tempfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from ..packages import Served
from ..runtime import Runtime
from ..runtime.library import SITE_PACKAGES
from ..support import scripts
from ..support.cache import cached_bytes, digest
from ..support.errors import ToolError
from ..support.files import CODE_ENDINGS, Files, names_and_contents, tar, write_files
from ..support.tools import node, run_tool

HERE = Path(__file__).parent
BUILDER = HERE.parent
SCRIPT, PAGE = HERE / "sandbox.mjs", HERE / "page.js"
COMMON_GUESTS = HERE / "guest.py", BUILDER.parent / "bgc_pygbag" / "tracebacks.py"
MAX_SECONDS = 60
RESULT = "outcome.json"
JSPI_FLAGS = ("--experimental-wasm-jspi", "--experimental-wasm-stack-switching")
PASSED_ON = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
"""Node may need these variables to start. The game sees none of them."""

Encoder = Callable[[Image.Image], bytes]


@dataclass(frozen=True)
class Crash:
    """An exception that the game left uncaught. Paths are the browser's."""

    traceback: str
    missing_module: str = ""
    doubt: str = ""
    """Why a player might not meet it, if the trial run gave the game something that a page would not."""


@dataclass(frozen=True)
class Outcome:
    """What a trial run has seen."""

    crash: Crash | None = None
    unfinished: str = ""
    """Why the run could not be taken to its end, which says nothing against the game."""
    missing: Sequence[str] = ()
    """The absolute paths that the game looked for and did not find."""
    imported: Sequence[str] = ()
    """The modules that were imported while it ran."""
    reads: Sequence[tuple[str, int]] = ()
    """Each file of the bundle that it read, with the number of the stretch, in order."""
    first_reads: int = 0
    """How many of those came before its first frame."""
    first_roles: Sequence[str] | None = None
    """The files of the runtime that it asked for before its first frame, if it drew one, or as it quit."""
    shaders: Mapping[str, Any] = field(default_factory=dict)
    """What js/entries/opengl-trial.js has reported."""
    seen: Mapping[str, Any] = field(default_factory=dict)
    """What the guest of the game's kind has reported. Each picture is a PNG file in base64."""


@dataclass(frozen=True)
class OpenGl:
    """What a game that opens an OpenGL window needs in its trial run."""

    translator: Path | None
    shaders: Sequence[str]
    """Those that it spells out, which are translated whether the run uses them or not."""


@dataclass(frozen=True)
class Sandbox:
    """The runtime and a game's packages, ready to run that game."""

    runtime: Runtime
    packages: Sequence[Served]
    opengl: OpenGl | None = None

    def run(self, guest: Path, library: Files, bundle: Files, settings: object, encode: Encoder) -> Outcome:
        """Call `main(settings)` of the module `guest`, with `library` importable and `bundle` in /game.

        `encode` makes a PNG file of each picture. The outcome is cached by all that could change it,
        which leaves out the content of any file that the run does not open.
        """
        guests = {
            path.relative_to(BUILDER.parent).as_posix(): path.read_bytes() for path in (*COMMON_GUESTS, guest)
        }
        job: dict[str, object] = {
            "guest": ".".join(guest.relative_to(BUILDER.parent).with_suffix("").parts),
            "settings": json.dumps(settings),
            "libraries": [path for package in self.packages for path in package.libraries],
            "bundle": sorted(bundle),
            "late": sorted(self.runtime.files.keys() - {*self.runtime.startup_roles(["asyncio"])}),
        }
        archives = {
            "trial": {SITE_PACKAGES + path: data for path, data in {**library, **guests}.items()},
            "bundle": {f"assets/{path}": data for path, data in bundle.items()},
        }
        parts = {**self.runtime.files, **{f"{it.pin.name}-package": it.archive for it in self.packages}}
        if self.opengl:
            job["opengl"] = {"script": scripts.script("opengl-trial"), "shaders": self.opengl.shaders}
            parts |= {"translator-wasm": self.opengl.translator} if self.opengl.translator else {}

        def play() -> bytes:
            report = json.loads(_run_node(job, parts, archives), object_hook=lambda it: _as_png(it, encode))
            opened = report.pop("opened")
            return json.dumps([opened, _digest_of(opened, bundle), report]).encode()

        # Each part's folder has a hash in its name.
        key = digest(
            Path(__file__),
            SCRIPT,
            PAGE,
            *_node_options(),
            json.dumps(job),
            *map(os.fsencode, parts.values()),
            *names_and_contents(archives["trial"]),
            _digest_of([path for path in bundle if path.endswith(CODE_ENDINGS)], bundle),
        )
        try:
            report = _cached_report(key, play, bundle)
        except ToolError as error:
            return Outcome(unfinished=_cause(error))
        crash = report.pop("crash", None)
        return Outcome(Crash(**crash) if crash else None, **report)


def _cached_report(key: str, play: Callable[[], bytes], bundle: Files) -> dict[str, Any]:
    """Give the report of an earlier run if the files that it opened are unchanged, or else of a new one."""
    while True:
        opened, as_they_were, report = json.loads(cached_bytes(f"trial-{key}", play))
        if (as_they_are := _digest_of(opened, bundle)) == as_they_were:
            return dict(report)
        key = digest(key, as_they_are)


def _digest_of(paths: Sequence[str], bundle: Files) -> str:
    return digest(*names_and_contents({path: bundle[path] for path in paths if path in bundle}))


@functools.cache
def _node_options() -> list[str]:
    """Give Node's options. A game's threads need JSPI, which Node before 25 has only behind a flag."""
    known = run_tool([node(), "--v8-options"], failure="Node does not run.").split()
    jspi = [flag for flag in JSPI_FLAGS if flag in known]
    # With this, a function that the context is lent cannot be used to compile code outside it.
    return ["--disallow-code-generation-from-strings", *jspi[:1]]


def _run_node(job: Mapping[str, object], parts: Mapping[str, Path], archives: Mapping[str, Files]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, files in archives.items():
            write_files({name: tar(files)}, folder)
        paths = {role: str(path) for role, path in parts.items()} | {it: str(folder / it) for it in archives}
        (folder / "job.json").write_text(json.dumps({**job, "parts": paths}), encoding="utf-8")
        run_tool(
            [node(), *_node_options(), SCRIPT, folder / "job.json", folder / RESULT],
            cwd=folder,
            env={name: os.environ[name] for name in PASSED_ON if name in os.environ} | {"TZ": "UTC"},
            timeout=MAX_SECONDS,
            failure="Python stopped under Node.",
        )
        return (folder / RESULT).read_text(encoding="utf-8")


def _as_png(fields: dict[str, Any], encode: Encoder) -> object:
    """Replace what `guest.picture` has made by a PNG file in base64."""
    if "rgb" not in fields:
        return fields
    image = Image.frombytes("RGB", fields["size"], zlib.decompress(base64.b64decode(fields["rgb"])))
    image.info["colorkey"] = fields["colorkey"] and tuple(fields["colorkey"])
    return base64.b64encode(encode(image)).decode()


def _cause(error: ToolError) -> str:
    if isinstance(error.__cause__, subprocess.TimeoutExpired):
        return f"it did not reach its first picture in {MAX_SECONDS} seconds."
    return str(error).replace("\n", " ")[:300]
