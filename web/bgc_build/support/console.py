"""Progress messages. They go to stderr, so that stdout holds only a command's result."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)


@contextmanager
def step(doing: str) -> Iterator[None]:
    """Announce slow work, with a spinner on a terminal."""
    console.print(f"{doing} ...")
    with console.status(Text("working")):
        yield
