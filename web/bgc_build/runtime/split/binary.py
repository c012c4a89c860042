"""Reads and writes WebAssembly's binary format, down to a function's body but not into its instructions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, TypeVar

T = TypeVar("T")

HEADER = b"\0asm\1\0\0\0"
NO_LOCALS = b"\0"
NUMBER = rb"[\x80-\xff]*[\x00-\x7f]"
"""The pattern of a number in LEB128, which is how the format writes them all."""


class Section(IntEnum):
    """The sections' codes, in the order that a module must have them. `dylink.0` has to come first."""

    CUSTOM = 0
    TYPE = 1
    IMPORT = 2
    FUNCTION = 3
    TABLE = 4
    MEMORY = 5
    TAG = 13
    GLOBAL = 6
    EXPORT = 7
    START = 8
    ELEMENT = 9
    DATA_COUNT = 12
    CODE = 10
    DATA = 11


class Kind(IntEnum):
    """What can be imported or exported. Each kind has indices of its own, in which imports come first."""

    FUNCTION = 0
    TABLE = 1
    MEMORY = 2
    GLOBAL = 3
    TAG = 4


class Op:
    """The few instructions that are written here."""

    UNREACHABLE = b"\x00"
    NOP = b"\x01"
    IF = b"\x04\x40"
    END = b"\x0b"
    RETURN = b"\x0f"
    CALL = b"\x10"
    CALL_INDIRECT = b"\x11"
    LOCAL_GET = b"\x20"
    GLOBAL_GET = b"\x23"
    GLOBAL_SET = b"\x24"
    I32_CONST = b"\x41"
    I32_EQZ = b"\x45"
    I32_SUB = b"\x6b"


def unsigned(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + unsigned(value >> 7)


def signed(value: int) -> bytes:
    return (
        bytes([value & 0x7F]) if -0x40 <= value < 0x40 else bytes([value & 0x7F | 0x80]) + signed(value >> 7)
    )


def constant(value: int) -> bytes:
    return Op.I32_CONST + signed(value)


def sized(data: bytes) -> bytes:
    return unsigned(len(data)) + data


def vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return unsigned(len(listed)) + b"".join(listed)


class Reader:
    """A position in some bytes."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def take(self, count: int) -> bytes:
        self.at += count
        return self.data[self.at - count : self.at]

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.at)

    def unsigned(self) -> int:
        value = shift = 0
        while True:
            byte = self.data[self.at]
            self.at += 1
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return value

    def signed(self) -> int:
        start, value = self.at, self.unsigned()
        negative = self.data[self.at - 1] & 0x40
        return value - (1 << 7 * (self.at - start)) if negative else value

    def sized(self) -> bytes:
        return self.take(self.unsigned())

    def vector(self, read: Callable[["Reader"], T]) -> list[T]:
        return [read(self) for _ in range(self.unsigned())]

    def type_of(self, kind: Kind) -> bytes:
        """Read the description of a function, table, memory, global or tag, as an import has it."""
        start = self.at
        if kind in (Kind.TABLE, Kind.GLOBAL, Kind.TAG):
            self.take(1)
        has_maximum = self.unsigned() & 1
        if kind in (Kind.TABLE, Kind.MEMORY):
            self.unsigned()
            if has_maximum:
                self.unsigned()
        return self.data[start : self.at]

    def expression(self) -> bytes:
        """Read an initial value, which a linker writes as one integer or one global."""
        start = self.at
        self.take(1)
        self.unsigned()
        if self.take(1) != Op.END:
            raise ValueError("An initial value is neither one integer nor one global.")
        return self.data[start : self.at]


class Import(NamedTuple):
    """An entry of the import section."""

    module: bytes
    name: bytes
    kind: Kind
    type: bytes

    @classmethod
    def read(cls, reader: Reader) -> "Import":
        module, name, kind = reader.sized(), reader.sized(), Kind(reader.unsigned())
        return cls(module, name, kind, reader.type_of(kind))

    def __bytes__(self) -> bytes:
        return sized(self.module) + sized(self.name) + unsigned(self.kind) + self.type


class Export(NamedTuple):
    """An entry of the export section."""

    name: bytes
    kind: Kind
    number: int

    @classmethod
    def read(cls, reader: Reader) -> "Export":
        return cls(reader.sized(), Kind(reader.unsigned()), reader.unsigned())

    def __bytes__(self) -> bytes:
        return sized(self.name) + unsigned(self.kind) + unsigned(self.number)


@dataclass
class Module:
    """A module as its sections. Of the custom ones, it keeps only a `dylink.0`."""

    sections: dict[Section, bytes]

    @classmethod
    def read(cls, wasm: bytes) -> "Module":
        reader, sections = Reader(wasm), {}
        reader.take(len(HEADER))
        while reader.at < len(wasm):
            section, content = Section(reader.unsigned()), reader.sized()
            if section != Section.CUSTOM or content.startswith(sized(b"dylink.0")):
                sections[section] = content
        return cls(sections)

    def __bytes__(self) -> bytes:
        present = [section for section in Section if section in self.sections]
        return HEADER + b"".join(unsigned(section) + sized(self.sections[section]) for section in present)

    def entries(self, section: Section, read: Callable[[Reader], T]) -> list[T]:
        return Reader(self.sections.get(section, vector([]))).vector(read)

    def count(self, section: Section) -> int:
        return Reader(self.sections.get(section, vector([]))).unsigned()

    def extend(self, section: Section, entries: Iterable[bytes]) -> None:
        reader, added = Reader(self.sections.get(section, vector([]))), list(entries)
        self.sections[section] = unsigned(reader.unsigned() + len(added)) + reader.rest() + b"".join(added)

    def imports(self, kind: Kind) -> list[Import]:
        return [entry for entry in self.entries(Section.IMPORT, Import.read) if entry.kind == kind]

    def exports(self) -> list[Export]:
        return self.entries(Section.EXPORT, Export.read)

    def bodies(self) -> dict[int, bytes]:
        """Give the code of each function that the module defines, by the function's index."""
        return dict(enumerate(self.entries(Section.CODE, Reader.sized), len(self.imports(Kind.FUNCTION))))

    def set_bodies(self, bodies: Iterable[bytes]) -> None:
        self.sections[Section.CODE] = vector(map(sized, bodies))
