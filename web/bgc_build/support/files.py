"""Files held in memory, as the builder passes them from one step to the next."""

import io
import sys
import tarfile
import time
import uuid
from collections.abc import Mapping
from pathlib import Path

CODE_ENDINGS = (".py", ".pyw")
RENAME_SECONDS = 10

Files = Mapping[str, bytes]
"""Contents by path, with forward slashes."""


def write_files(files: Files, folder: Path) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def replace_file(file: Path, data: bytes) -> None:
    """Write a file so that a reader finds the old content or the new, and never a part."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".bgc-partial-{uuid.uuid4().hex}")
    try:
        partial.write_bytes(data)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def rename_folder(folder: Path, new: Path) -> None:
    """Rename a folder that has just been written. On Windows a virus scanner holds its files for a moment."""
    deadline = time.monotonic() + (RENAME_SECONDS if sys.platform == "win32" else 0)
    while True:
        try:
            folder.rename(new)
            return
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.1)


def package_files(package: Path) -> dict[str, bytes]:
    """Read a Python package's code and data, under the paths that they have when it is imported."""
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(package.rglob("[!.]*"))
        if path.is_file() and path.parent.name != "__pycache__"
    }


def names_and_contents(files: Files) -> list[str | bytes]:
    """List the files for a cache key. A file that is only renamed can change a result too."""
    return [part for name in sorted(files) for part in (name, files[name])]


def tar(files: Files) -> bytes:
    """Make an archive with the files in order and without dates, so that builds repeat."""
    output = io.BytesIO()
    with tarfile.open(fileobj=output, mode="w") as archive:
        for path, data in sorted(files.items()):
            member = tarfile.TarInfo(path)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return output.getvalue()
