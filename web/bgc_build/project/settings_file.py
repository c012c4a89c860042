"""Reading a file of settings, such as game.toml, however its author's editor has saved it."""

import re
from pathlib import Path

from ..support.errors import UserError
from ..support.text import decode_text

MAX_BYTES = 100_000


def read_settings(path: Path, errors: str = "strict") -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path} is over the limit of {MAX_BYTES // 1000} KB. Shorten it.")
        text = decode_text(path.read_bytes(), errors)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, line {line}: this is not UTF-8. Save the file as UTF-8.") from error
    return re.sub("\r*\n|\r", "\n", text)
