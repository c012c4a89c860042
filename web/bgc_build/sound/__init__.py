"""Converts the sounds that a desktop's pygame plays and the browser's does not. Each becomes OGG Vorbis."""

import os
import re
import sys
import sysconfig
from pathlib import Path

from ..support.cache import cached_folder, digest
from ..support.console import step
from ..support.errors import ToolError
from ..support.tools import run_tool
from ..support.uv import uv_pip

SUFFIXES = (".flac", ".opus", ".mid", ".midi")
PLAYABLE_SUFFIXES = (".ogg", ".oga", ".wav", ".mp3")
FLAC_OPUS_OR_MIDI = re.compile(rb"fLaC|MThd|OggS.{24}(OpusHead|\x7fFLAC)", re.DOTALL)
"""How those files begin."""
HERE = Path(__file__).parent
TOOLS = HERE / "tools.txt"
"""The packages that convert.py needs. Few games need them, so they are fetched only then."""


def needs_converting(name: str, data: bytes) -> bool:
    """Say whether this is such a sound, under its own suffix or under that of another."""
    is_misnamed = name.lower().endswith(PLAYABLE_SUFFIXES) and bool(FLAC_OPUS_OR_MIDI.match(data))
    return is_misnamed or name.lower().endswith(SUFFIXES)


def as_vorbis(name: str, data: bytes) -> bytes:
    """Convert a sound. A damaged one stays as it is, for the game to report if it ever loads it."""

    def fill(folder: Path) -> None:
        source, result, tools = folder / "source", folder / "sound.ogg", _tools()
        source.write_bytes(data)
        with step(f"Converting {name} (once)"):
            try:
                command: list[str | Path] = [sys.executable, "-B", HERE / "convert.py", source, result]
                run_tool(
                    command, env=os.environ | {"PYTHONPATH": str(tools)}, failure=f"{name} did not convert."
                )
            except ToolError as error:
                if "UnreadableSound" not in error.output:
                    raise
                result.write_bytes(data)
        source.unlink()

    key = digest(TOOLS, HERE / "convert.py", HERE / "synthesiser.py", data)
    return (cached_folder(f"sound-{key}", fill) / "sound.ogg").read_bytes()


def _tools() -> Path:
    def install(folder: Path) -> None:
        with step("Fetching the tools that convert sounds (once)"):
            options = ("--require-hashes", "--only-binary=:all:", "--link-mode=copy")
            uv_pip(
                "install",
                *options,
                "--target",
                folder / "tools",
                "-r",
                TOOLS,
                failure="They could not be fetched:",
            )

    key = digest(TOOLS, sys.implementation.cache_tag, sysconfig.get_platform())
    return cached_folder(f"sound-tools-{key}", install) / "tools"
