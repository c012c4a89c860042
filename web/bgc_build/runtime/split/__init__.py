"""Splits a WebAssembly module into what a game needs to start, and pieces that can come later."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ...support.cache import digest
from .binary import Module
from .data import gaps, relocated_data, set_data
from .functions import move_functions, possible_callees
from .profile import read_profile
from .tables import TABLES_BY_BINARY
from .uses import START

PIECE_SIZE = 400_000
"""A game may have to wait for a piece, but each also costs some bytes and memory of its own."""
SMALL_FUNCTION = 128
"""One of this size stays with a function that calls it. Another seed or level often takes such a branch."""


@dataclass(frozen=True)
class Split:
    """A module's primary, and its pieces by name. The primary knows a piece by its place in this order."""

    primary: bytes
    pieces: dict[str, bytes]


def split(wasm: bytes) -> Split:
    """Divide a module by the profile. One that the profile was not made for stays whole.

    There is a piece for each further use in the profile, then numbered ones for all other code, and last one
    for each large table. That is also the order in which a game is likely to need them.
    """
    uses = read_profile().get(digest(wasm))
    if uses is None:
        return Split(wasm, {})
    module, tables = Module.read(wasm), TABLES_BY_BINARY.get(digest(wasm), {})
    data = relocated_data(module) if tables else b""

    readers = {index for table in tables.values() for index in table.readers}
    bodies = module.bodies()
    callees = possible_callees(bodies[index] for index in uses[START]) & bodies.keys()
    small = {index for index in callees if len(bodies[index]) <= SMALL_FUNCTION}
    placed = readers.union(small, *uses.values())
    unused = {index: body for index, body in bodies.items() if index not in placed}
    plan: dict[str, Collection[int]] = {
        **{use: indices - readers - small for use, indices in uses.items() if use != START},
        **{str(number): indices for number, indices in enumerate(in_link_order(unused, PIECE_SIZE), 1)},
        **{name: table.readers for name, table in tables.items()},
    }
    primary, modules = move_functions(module, list(plan.values()))
    pieces = dict(zip(plan, modules, strict=True))

    if tables:
        set_data(primary, data, gaps([table.span for table in tables.values()], len(data)))
    for name, table in tables.items():
        set_data(pieces[name], data, [table.span])
    return Split(bytes(primary), {name: bytes(piece) for name, piece in pieces.items()})


def in_link_order(bodies: Mapping[int, bytes], largest: int) -> list[list[int]]:
    """Divide functions into runs of about equal size. Neighbours come from one library, and run together."""
    total = sum(map(len, bodies.values()))
    count = -(-total // largest)
    runs: list[list[int]] = [[] for _ in range(count)]
    before = 0
    for index, body in bodies.items():
        runs[before * count // total].append(index)
        before += len(body)
    return [run for run in runs if run]
