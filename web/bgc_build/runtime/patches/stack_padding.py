"""Idle frames at the bottom of each stack that JSPI makes, which keep Chromium's tab from crashing.

On Linux, a few of Chromium's processes note a stack trace for some allocations (GWP-ASan). The tracer does
not know where a JSPI stack ends, and reads past it. It stops at 100 frames, so with this padding it never
gets there. The frames are WebAssembly's, as JSPI cannot suspend JavaScript's.
"""

from ..split.binary import NO_LOCALS, Export, Import, Kind, Module, Op, Section, constant, unsigned, vector

FRAMES = 128
MAX_INLINED_BYTES = 500
"""V8 would merge several calls of a function of up to this many bytes into one frame."""

I32, REFERENCE = b"\x7f", b"\x6f"
PARAMETERS = [REFERENCE, I32, REFERENCE, I32, REFERENCE, I32, I32]
"""Those of Pyodide's `_pyproxy_apply_promising`, with which each such stack begins."""
CALL, ENTER, DESCEND = range(3)
"""The functions' indices. The first is the import."""


def with_padding_frames(function: str) -> str:
    """Give JavaScript for a function that calls this one from FRAMES deeper."""
    module = f"new WebAssembly.Module(new Uint8Array({list(_module())}))"
    return f"new WebAssembly.Instance({module},{{floor:{{call:{function}}}}}).exports.enter"


def _module() -> bytes:
    arguments = b"".join(Op.LOCAL_GET + unsigned(index) for index in range(len(PARAMETERS)))
    frames_left = Op.LOCAL_GET + unsigned(len(PARAMETERS))
    enter = [arguments, constant(FRAMES), _call(DESCEND)]
    descend = [
        Op.NOP * MAX_INLINED_BYTES,
        frames_left + Op.I32_EQZ + Op.IF + arguments + _call(CALL) + Op.RETURN + Op.END,
        arguments + frames_left + constant(1) + Op.I32_SUB + _call(DESCEND),
    ]
    plain_type, counting_type = unsigned(0), unsigned(1)
    module = Module({})
    module.extend(Section.TYPE, [_type(PARAMETERS), _type([*PARAMETERS, I32])])
    module.extend(Section.IMPORT, [bytes(Import(b"floor", b"call", Kind.FUNCTION, plain_type))])
    module.extend(Section.FUNCTION, [plain_type, counting_type])
    module.extend(Section.EXPORT, [bytes(Export(b"enter", Kind.FUNCTION, ENTER))])
    module.set_bodies(NO_LOCALS + b"".join(code) + Op.END for code in (enter, descend))
    return bytes(module)


def _call(function: int) -> bytes:
    return Op.CALL + unsigned(function)


def _type(parameters: list[bytes]) -> bytes:
    return b"\x60" + vector(parameters) + vector([REFERENCE])
