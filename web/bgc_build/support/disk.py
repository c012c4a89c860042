"""Telling a full or read-only disk from a fault in a game."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import UserError

_FULL = (errno.ENOSPC, errno.EDQUOT)
_READ_ONLY = (errno.EROFS, errno.EACCES, errno.EPERM)


def raise_if_disk_full(output: str) -> None:
    """Raise OSError if the output of a failed program says that the disk is full."""
    for number in _FULL:
        if os.strerror(number).lower() in output.lower():
            raise OSError(number, os.strerror(number))


@contextmanager
def explaining_disk_errors(cache: Path) -> Iterator[None]:
    """Turn a failure to write to the cache or the temporary folder into a message with a remedy."""
    try:
        yield
    except OSError as error:
        # This is the one error of tempfile's, which tries every usual folder before it gives up.
        no_temporary_folder = str(error.strerror).startswith("No usable temporary directory")
        if not (no_temporary_folder or error.errno in (*_FULL, *_READ_ONLY)):
            raise
        cause = f"{error.strerror} ({error.filename})" if error.filename else error.strerror
        raise UserError(
            f"The build's own files cannot be written: {cause}. They go in the cache, {cache}, and in the "
            "temporary folder. Make both writable and free some space, or set BGC_CACHE or TMPDIR elsewhere."
        ) from error
