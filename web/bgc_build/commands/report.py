"""What the commands print about a build: its findings, and an account of what it publishes."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from ..pipeline import Build
from ..project.catalog import Catalog
from ..project.manifest import name_in_site
from ..project.publishing.selection import ONLY_A_WORD, OUTSIDE_LINK, UNUSED
from ..project.source import GameSource
from ..support.console import console
from ..support.findings import Finding

MAX_LISTED = 8
_CRASH = re.compile(r'(?s:.*)File "(?P<path>[^"]+)", line (?P<line>\d+).*\n(?: .*\n)*(?P<exception>\S.*)')


def print_notes(findings: Iterable[Finding]) -> None:
    for finding in findings:
        if not finding.is_error:
            console.print(f"note: {finding.game}: {finding.text}")


def print_account(source: GameSource) -> None:
    console.print("\n".join(account(source)))


def account(source: GameSource) -> Iterator[str]:
    """Give a few lines that say what a game publishes, and what it leaves out and why."""
    amount = f"{_count(len(source.files))}, {_size(source)}"
    yield f"{source.game.id} publishes {amount}: {_listed(_summary(source))}"
    by_reason = defaultdict(list)
    for name, reason in source.left_out.items():
        by_reason[reason].append(name)
    for reason, names in by_reason.items():
        yield f"  Left out, {reason}: {_listed(names)}"
    if needed := [name for reason in (ONLY_A_WORD, OUTSIDE_LINK, UNUSED) for name in by_reason[reason]]:
        yield f'  If the game needs one of these, name it in game.toml, as in publish = ["{needed[0]}"].'


def print_table(catalog: Catalog, site: Build) -> None:
    """Print a row for each game: whether it was built, its size, and the first cause of its failure."""
    built = {each.game.id: each.trial.source for each in site.games}
    names = {game.id: name_in_site(game.place, game.site) for game in catalog.games}
    causes = {it.game: it.text for it in reversed([*catalog.unreadable, *site.findings]) if it.is_error}
    rows = [(names[game_id], "built", _size(source), "") for game_id, source in built.items()]
    rows += [(names.get(game, game), "failed", "", _gist(text)) for game, text in causes.items()]
    rows += [(finding.game, "skipped", "", _gist(finding.text)) for finding in catalog.skipped]
    rows = [("Game", "Result", "Size", "Cause"), *sorted(rows, key=lambda row: row[0].casefold())]
    width = max(cell_len(row[0]) for row in rows)
    folder = f"{catalog.games[0].site.folder}{os.sep}" if catalog.games else ""
    for name, result, size, cause in rows:
        line = f"{set_cell_size(name, width)}  {result:<7}  {size:>8}  {cause.replace(folder, '')}"
        console.print(line.rstrip())


def _gist(error: str) -> str:
    """Give an error's first line or, for a crash, its place and its exception."""
    if crash := _CRASH.search(error):
        return f"{crash['path']}, line {crash['line']}: {crash['exception']}"
    return error.partition("\n")[0]


def _size(source: GameSource) -> str:
    size = sum(map(len, source.files.values()))
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(1, round(size / 1e3))} KB"


def _summary(source: GameSource) -> list[str]:
    """List what is at the top, with what lies outside the game's folder first and its code last."""
    tops = Counter(_top(name) for name in source.files if not name.endswith(".py") or "/" in name)
    listed = [f"{top} ({_count(count)})" if top.endswith("/") else top for top, count in tops.items()]
    scripts = [name for name in source.files if name.endswith(".py") and "/" not in name]
    listed.sort(key=lambda entry: not entry.startswith("../"))
    return [*listed, *(scripts if len(scripts) == 1 else [f"{len(scripts)} Python files"] if scripts else [])]


def _top(name: str) -> str:
    """Give "art/" for art/sprites/hero.png, and "../art/" for ../art/hero.png."""
    prefix = "../" if name.startswith("../") else ""
    first, slash, _ = name.removeprefix(prefix).partition("/")
    return prefix + first + slash


def _count(files: int) -> str:
    return "1 file" if files == 1 else f"{files:,} files"


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    return ", ".join(names[:MAX_LISTED]) + more
