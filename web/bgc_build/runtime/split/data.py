"""The interpreter's data. It is always loaded at one address, so the build can finish it and divide it."""

import re
import struct
from collections.abc import Iterable

from .binary import NUMBER, Kind, Module, Op, Reader, Section, constant, sized, unsigned, vector

BASES = {b"__memory_base": 1024, b"__table_base": 1}
"""Where Emscripten puts a main module's data and function pointers."""
RELOCATOR = b"__wasm_apply_data_relocs"
SUBTRACT = b"\x6b"
# memory[base + place] = global, perhaps plus or minus an offset.
RELOCATION = re.compile(
    rb"\x23%(n)s\x41(?P<place>%(n)s)\x6a\x23(?P<global>%(n)s)(?:\x41(?P<offset>%(n)s)(?P<op>[\x6a\x6b]))?\x36\x02\x00"
    % {b"n": NUMBER}
)


def relocated_data(module: Module) -> bytes:
    """Give the data with its pointers filled in, and take the code that would do so out of `module`.

    That code is the module's largest function. What stays of it are pointers that only the browser knows.
    """
    [data] = module.entries(Section.DATA, _read_segment)
    [relocator] = [export.number for export in module.exports() if export.name == RELOCATOR]
    bases = [BASES.get(entry.name) for entry in module.imports(Kind.GLOBAL)]
    known = {unsigned(index): base for index, base in enumerate(bases) if base is not None}

    bodies = module.bodies()
    code, at, kept = bodies[relocator], 1, [bodies[relocator][:1]]
    while found := RELOCATION.match(code, at):
        at = found.end()
        if found["global"] in known:
            offset = Reader(found["offset"] or b"\0").signed()
            pointer = known[found["global"]] + (-offset if found["op"] == SUBTRACT else offset)
            struct.pack_into("<i", data, Reader(found["place"]).signed(), pointer)
        else:
            kept.append(found[0])
    bodies[relocator] = b"".join(kept) + code[at:]
    module.set_bodies(bodies.values())
    return bytes(data)


def set_data(module: Module, data: bytes, spans: Iterable[range]) -> None:
    """Make `module` write these spans of `data`, and no others, when it is instantiated."""
    base = BASES[b"__memory_base"]
    segments = [b"\0" + constant(base + it.start) + Op.END + sized(data[it.start : it.stop]) for it in spans]
    module.sections[Section.DATA] = vector(segments)
    module.sections[Section.DATA_COUNT] = unsigned(len(segments))


def gaps(spans: Iterable[range], size: int) -> list[range]:
    """Give all of `range(size)` that is in none of the spans, which do not overlap."""
    edges = [0, *sorted(edge for span in spans for edge in (span.start, span.stop)), size]
    return [range(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]


def _read_segment(reader: Reader) -> bytearray:
    reader.unsigned()
    reader.expression()
    return bytearray(reader.sized())
