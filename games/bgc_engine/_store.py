"""How values are written to a host's storage and read back. docs/storage.md gives the formats."""

import json
from typing import Any, Protocol

FORMAT = 1

Row = dict[str, Any]
"""A JSON object with a text `id` and a `rank`: a list of integers, where greater is better."""


class Storage(Protocol):
    """Texts by key, such as a browser's LocalStorage."""

    def read(self, key: str) -> str | None: ...
    def write(self, key: str, value: str) -> None: ...


def parse_document(text: str | None) -> dict[str, Any]:
    """Parse a stored JSON object of any format version. Anything else gives an empty one."""
    try:
        value = json.loads(text or "")
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) and type(value.get("v")) is int else {}


def is_row(row: object) -> bool:
    """Say whether a value is a `Row`.

    A rank may hold a float such as 100.0, which is the same number to JSON.
    """
    if not (isinstance(row, dict) and isinstance(row.get("id"), str)):
        return False
    rank = row.get("rank")
    return (
        isinstance(rank, list | tuple)
        and bool(rank)
        and all(type(number) in (int, float) and number % 1 == 0 for number in rank)
    )


class Store:
    """One game's keys. Every change reads, merges and then writes, so a second tab's are never lost."""

    def __init__(self, storage: Storage, game_id: str) -> None:
        self._storage = storage
        self._prefix = f"bgc_{game_id}_"

    def number(self, name: str) -> int:
        """Read a whole number, or 0 if there is none.

        Release 0.1.0 stored a float score with its fraction, which is dropped.
        """
        whole, _, fraction = (self._storage.read(self._prefix + name) or "").partition(".")
        digits = whole + fraction
        return int(whole) if digits.isascii() and digits.isdigit() and 0 < len(whole) < 16 else 0

    def rows(self, table: str) -> list[Row]:
        """Read a table's undamaged rows, in the order in which they were written."""
        rows = self.document(table).get("rows")
        valid = filter(is_row, rows if isinstance(rows, list) else [])
        return [{**row, "rank": [int(number) for number in row["rank"]]} for row in valid]

    def replace_row(self, table: str, row_id: str, *new_rows: Row) -> None:
        """Take out the row with `row_id` and any with the id of a new one, and add those, in one write."""
        gone = [row_id, *(row["id"] for row in new_rows)]
        self.update(table, rows=[*(row for row in self.rows(table) if row["id"] not in gone), *new_rows])

    def document(self, name: str) -> dict[str, Any]:
        document = parse_document(self._storage.read(self._prefix + name))
        return document if document.get("v") == FORMAT else {}

    def update(self, name: str, /, **fields: object) -> None:
        self.write(name, json.dumps({**self.document(name), "v": FORMAT, **fields}, separators=(",", ":")))

    def write(self, name: str, value: str | int) -> None:
        """Write a value, unless the key holds one in a newer format."""
        key = self._prefix + name
        if parse_document(self._storage.read(key)).get("v", 0) <= FORMAT:
            self._storage.write(key, str(value))
