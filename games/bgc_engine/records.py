"""What a game keeps between visits. docs/storage.md gives the formats."""

from ._store import Row, Storage, Store, is_row

__all__ = ["Records", "Row"]


def _field_for(preference: str) -> str:
    """Name the field that holds a preference. The field "v" is taken by the document's format."""
    return "preference v" if preference == "v" else preference


class Records:
    """One game's tables and preferences. Every change is merged with what another tab has written."""

    def __init__(self, storage: Storage, game_id: str) -> None:
        self._store = Store(storage, game_id)

    def rows(self, table: str) -> list[Row]:
        """Return the table's rows, best first.

        Fields other than `id` and `rank` are the caller's to check.
        """
        return sorted(self._store.rows(table), key=lambda row: row["rank"], reverse=True)

    def row(self, table: str, row_id: str) -> Row | None:
        return next((row for row in self.rows(table) if row["id"] == row_id), None)

    def put(self, table: str, row: Row) -> None:
        """Add `row`, in place of any with the same id. Raise `ValueError` if it is not a `Row`."""
        if not is_row(row):
            raise ValueError(f"{row} is not a row: it needs a text id and a rank of whole numbers.")
        self._store.replace_row(table, row["id"], row)

    def remove(self, table: str, row_id: str) -> None:
        self._store.replace_row(table, row_id)

    def preference(self, name: str) -> str:
        value = self._store.document("preferences").get(_field_for(name))
        return value if isinstance(value, str) else ""

    def set_preference(self, name: str, value: str) -> None:
        self._store.update("preferences", **{_field_for(name): value})
