"""The committed record of which functions games run. `python3 build.py bench profile` writes it."""

import itertools
import textwrap
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path

PROFILE = Path(__file__).with_name("profile.toml")
HEADING = """\
# The indices of the functions that ran, for each binary by its digest. A function is listed under the
# first use that ran it. `python3 build.py bench profile` writes this file.
"""

Uses = Mapping[str, frozenset[int]]
"""The functions of one binary, by the name of the use that needs them."""


def read_profile(path: Path = PROFILE) -> dict[str, Uses]:
    binaries = tomllib.loads(path.read_text(encoding="utf-8"))
    return {key: {use: _indices(text) for use, text in uses.items()} for key, uses in binaries.items()}


def write_profile(binaries: Mapping[str, Uses], path: Path = PROFILE) -> None:
    text = HEADING
    for key, uses in binaries.items():
        text += f"\n[{key}]\n"
        for use, indices in uses.items():
            text += f'{use} = """\n{textwrap.fill(_runs(indices), 110, break_on_hyphens=False)}\n"""\n'
    path.write_text(text, encoding="utf-8", newline="\n")


def _indices(text: str) -> frozenset[int]:
    runs = [run.split("-") for run in text.split()]
    return frozenset(index for run in runs for index in range(int(run[0]), int(run[-1]) + 1))


def _runs(indices: Iterable[int]) -> str:
    """Write numbers as runs, such as "3-5 9" for 3, 4, 5 and 9."""
    groups = itertools.groupby(enumerate(sorted(indices)), lambda pair: pair[1] - pair[0])
    runs = [[index for _, index in group] for _, group in groups]
    return " ".join(f"{run[0]}-{run[-1]}" if run[1:] else f"{run[0]}" for run in runs)
