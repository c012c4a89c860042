"""Text as people type it."""

import unicodedata

import webencodings


def decode_text(data: bytes, errors: str = "strict") -> str:
    """Decode a file as a browser does: as UTF-8, unless a byte-order mark says that it is UTF-16."""
    text: str = webencodings.decode(data, "utf-8", errors)[0]
    return text


def normalize_nfc(name: str) -> str:
    """Give a file's name as it is typed. macOS may store an accent apart from its letter."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
