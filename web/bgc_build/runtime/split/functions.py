"""Moves functions out of a module, the primary, into pieces that can be loaded later.

Every function keeps its index, in the primary and in each piece, so no instruction is rewritten. Where a
function lives elsewhere, a stub stands at its index, and calls it through one new table. A piece imports what
the primary imports, and the primary's own tables and globals, and puts its functions into the new table.

A stub first sees to it that its function's piece is there. Slot 0 of the table holds the function of
js/pieces.js that loads one, by its number. That has returned before the real function is called, so no
JavaScript stands between two WebAssembly frames, where it would prevent JSPI from suspending them.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from .binary import (
    NO_LOCALS,
    NUMBER,
    Export,
    Import,
    Kind,
    Module,
    Op,
    Reader,
    Section,
    constant,
    unsigned,
    vector,
)

PRIMARY = b"primary"
"""Pieces import from the primary under this name."""
PREFIX = b"bgc:"
"""The primary's new exports start with this."""
TABLE_NAME = PREFIX + b"functions"

FUNCTION_REFERENCE, MUTABLE_INTEGER, LOADER_TYPE = b"\x70", b"\x7f\x01", b"\x60\x01\x7f\x00"
NEVER_CALLED = NO_LOCALS + Op.UNREACHABLE + Op.END
# This also matches bytes that only look like a call, which costs no more than a needless stub.
POSSIBLE_CALL = re.compile(b"%s(?=(%s))" % (Op.CALL, NUMBER))


def possible_callees(bodies: Iterable[bytes]) -> set[int]:
    """Give all the functions that these call directly, and perhaps some numbers that are not."""
    calls = {call for body in bodies for call in POSSIBLE_CALL.findall(body)}
    return {Reader(call).unsigned() for call in calls}


def move_functions(module: Module, pieces: Sequence[Collection[int]]) -> tuple[Module, list[Module]]:
    """Give the primary, and a module for each collection of function indices."""
    splitter = _Splitter(module, pieces)
    return splitter.primary(), [splitter.piece(number) for number in range(len(pieces))]


class _Splitter:
    def __init__(self, module: Module, pieces: Sequence[Collection[int]]) -> None:
        self._module, self._piece_count = module, len(pieces)
        self._bodies = module.bodies()
        self._types = dict(zip(self._bodies, module.entries(Section.FUNCTION, Reader.unsigned), strict=True))
        self._parameter_counts = module.entries(Section.TYPE, _count_parameters)
        self._globals = module.entries(Section.GLOBAL, lambda it: (it.type_of(Kind.GLOBAL), it.expression()))

        self._piece_of = {index: number for number, piece in enumerate(pieces) for index in piece}
        self._kept = [index for index in self._bodies if index not in self._piece_of]
        self._moved = [sorted(piece) for piece in pieces]
        in_order = [index for functions in (self._kept, *self._moved) for index in functions]
        self._slots = {index: slot for slot, index in enumerate(in_order, 1)}

        # What is added comes after all that was there.
        self._loader_type = module.count(Section.TYPE)
        self._table = len(module.imports(Kind.TABLE)) + module.count(Section.TABLE)
        self._table_type = FUNCTION_REFERENCE + b"\0" + unsigned(len(self._slots) + 1)
        self._first_flag = len(module.imports(Kind.GLOBAL)) + len(self._globals)
        self._first_check = len(module.imports(Kind.FUNCTION)) + len(self._bodies)

    def primary(self) -> Module:
        primary = Module(dict(self._module.sections))
        primary.extend(Section.TABLE, [self._table_type])
        primary.extend(Section.EXPORT, [bytes(export) for export, _ in self._shared()])
        self._add_code(primary, self._kept, stubbed=self._piece_of)
        return primary

    def piece(self, number: int) -> Module:
        piece = Module(
            {section: self._module.sections[section] for section in (Section.TYPE, Section.IMPORT)}
        )
        piece.extend(
            Section.IMPORT, [bytes(Import(PRIMARY, it.name, it.kind, of)) for it, of in self._shared()]
        )
        piece.extend(Section.GLOBAL, map(b"".join, self._globals[self._shared_global_count() :]))
        own = self._moved[number]
        self._add_code(piece, own, stubbed=possible_callees(self._bodies[index] for index in own))
        return piece

    def _shared_global_count(self) -> int:
        """Count the globals up to the last variable.

        A piece can have its own copy of the constants after it.
        """
        mutable = [count for count, (of, _) in enumerate(self._globals, 1) if of.endswith(b"\1")]
        return max(mutable, default=0)

    def _shared(self) -> list[tuple[Export, bytes]]:
        """List what pieces import from the primary, with its type. In this order, all keep their indices."""
        module = self._module
        types: Mapping[Kind, list[bytes]] = {
            Kind.GLOBAL: [of for of, _ in self._globals[: self._shared_global_count()]],
            Kind.MEMORY: module.entries(Section.MEMORY, lambda it: it.type_of(Kind.MEMORY)),
            Kind.TAG: module.entries(Section.TAG, lambda it: it.type_of(Kind.TAG)),
            Kind.TABLE: module.entries(Section.TABLE, lambda it: it.type_of(Kind.TABLE)),
        }
        shared = [
            (Export(b"%s%d.%d" % (PREFIX, kind, index), kind, index), of)
            for kind, listed in types.items()
            for index, of in enumerate(listed, len(module.imports(kind)))
        ]
        return [*shared, (Export(TABLE_NAME, Kind.TABLE, self._table), self._table_type)]

    def _add_code(self, target: Module, own: Sequence[int], stubbed: Collection[int]) -> None:
        """Give `target` a function at every index, and then a check and a flag for each piece."""
        bodies = {index: self._stub(index) for index in stubbed if index in self._bodies}
        bodies |= {index: self._bodies[index] for index in own}
        pieces = range(self._piece_count)
        # Those that are never called are all alike, so that they compress to nothing.
        types = [self._types[index] if index in bodies else 0 for index in self._bodies]
        target.extend(Section.TYPE, [LOADER_TYPE, b"\x60\0\0"])
        target.sections[Section.FUNCTION] = vector(
            map(unsigned, types + [self._loader_type + 1] * len(pieces))
        )
        target.set_bodies(
            [*(bodies.get(index, NEVER_CALLED) for index in self._bodies), *map(self._check, pieces)]
        )
        target.extend(Section.GLOBAL, [MUTABLE_INTEGER + constant(0) + Op.END for _ in pieces])
        if own:
            place = b"\2" + unsigned(self._table) + constant(self._slots[own[0]]) + Op.END
            target.extend(Section.ELEMENT, [place + b"\0" + vector(map(unsigned, own))])

    def _stub(self, index: int) -> bytes:
        code = NO_LOCALS
        if index in self._piece_of:
            code += Op.CALL + unsigned(self._first_check + self._piece_of[index])
        for parameter in range(self._parameter_counts[self._types[index]]):
            code += Op.LOCAL_GET + unsigned(parameter)
        return code + self._call_slot(self._slots[index], self._types[index]) + Op.END

    def _check(self, piece: int) -> bytes:
        """Make the function that loads a piece, unless its flag says that this module has asked before."""
        flag = unsigned(self._first_flag + piece)
        load = constant(piece) + self._call_slot(0, self._loader_type) + constant(1) + Op.GLOBAL_SET + flag
        return NO_LOCALS + Op.GLOBAL_GET + flag + Op.I32_EQZ + Op.IF + load + Op.END + Op.END

    def _call_slot(self, slot: int, function_type: int) -> bytes:
        return constant(slot) + Op.CALL_INDIRECT + unsigned(function_type) + unsigned(self._table)


def _count_parameters(reader: Reader) -> int:
    """Read a function's type, in which each parameter and each result is one byte."""
    reader.take(1)
    parameters, _results = reader.sized(), reader.sized()
    return len(parameters)
