"""Writing a site into a folder that may hold an older one, and other people's files."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from ..project.publishing.build_output import FILE_LIST, written_files
from ..support.errors import UserError
from ..support.files import Files, replace_file

LOCK = ".bgc-lock"


def write_site(files: Files, out: Path) -> None:
    """Write a site that works throughout: pages go in after the files they name, and old files go last.

    Nothing is ever replaced or deleted unless the folder's list says that a build wrote it.
    """
    try:
        with _only_writer(out):
            ours = written_files(out)
            _refuse_to_replace_others(files, out, ours)
            _write_list(out, ours | set(files))
            for path in sorted(files, key=lambda path: (path == "sw.js", path.endswith((".html", ".js")))):
                _update(out / path, files[path])
            for path in ours - set(files):
                _remove(out, path)
            _write_list(out, set(files))
    except OSError as error:
        raise UserError(
            f"The site cannot be written to {out}: {error.strerror}. Choose another --out."
        ) from error


@contextmanager
def _only_writer(out: Path) -> Iterator[None]:
    """Wait for any other build that is writing there."""
    out.mkdir(parents=True, exist_ok=True)
    with FileLock(out / LOCK):
        try:
            yield
        finally:
            # It is no part of the site. filelock notices that it has gone, and on Windows removes it itself.
            with suppress(OSError):
                (out / LOCK).unlink()


def _refuse_to_replace_others(files: Files, out: Path, ours: set[str]) -> None:
    for path, data in files.items():
        if path not in ours and (out / path).exists() and not _holds(out / path, data):
            raise UserError(
                f"{out / path} was not written by a build. Move it away, or choose another --out."
            )


def _write_list(out: Path, paths: set[str]) -> None:
    _update(out / FILE_LIST, json.dumps(sorted(paths), indent=0).encode())


def _holds(file: Path, data: bytes) -> bool:
    return file.is_file() and file.read_bytes() == data


def _update(file: Path, data: bytes) -> None:
    if not _holds(file, data):
        replace_file(file, data)


def _remove(out: Path, path: str) -> None:
    file = out / path
    file.unlink(missing_ok=True)
    if file.parent != out and file.parent.is_dir() and not any(file.parent.iterdir()):
        file.parent.rmdir()
