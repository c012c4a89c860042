"""The download and build cache. An entry that is not whole is made again."""

import functools
import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from .disk import explaining_disk_errors
from .errors import UserError
from .files import rename_folder

CHECKSUMS = ".checksums.json"
RESULT = "result"


def cache_root() -> Path:
    root = Path(os.environ.get("BGC_CACHE") or user_cache_path("bgc")).expanduser().resolve()
    try:
        root.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"The cache folder {root} cannot be made: {error.strerror}. Set BGC_CACHE to a writable folder."
        ) from error
    return root


def digest(*parts: bytes | str | Path) -> str:
    """Give a short hash of some bytes, texts and files' contents."""
    whole = hashlib.sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else part
        whole.update(hashlib.sha256(data.encode() if isinstance(data, str) else data).digest())
    return whole.hexdigest()[:12]


def cached_folder(name: str, fill: Callable[[Path], object], *, checked: str = "*") -> Path:
    """Give the cache entry `name`, which `fill` writes on first use. The name must hash its inputs.

    The files that match `checked` are compared with their hashes on each use. By default those are the
    files at the top, as a compiler in a folder below would take too long to read.
    """
    folder = cache_root() / name
    if _is_whole(folder):
        return folder
    with explaining_disk_errors(folder.parent), FileLock(folder.with_name(f"{name}.lock")):
        if not _is_whole(folder):
            _make(folder, fill, checked)
    return folder


def cached_bytes(name: str, make: Callable[[], bytes]) -> bytes:
    """Give the cache entry `name`, which is the one result of `make`."""
    return (cached_folder(name, lambda folder: (folder / RESULT).write_bytes(make())) / RESULT).read_bytes()


def _make(folder: Path, fill: Callable[[Path], object], checked: str) -> None:
    partial = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        fill(partial)
        files = [path for path in partial.glob(checked) if path.is_file() and not path.is_symlink()]
        checksums = {path.relative_to(partial).as_posix(): _sha256(path) for path in files}
        (partial / CHECKSUMS).write_text(json.dumps(checksums), encoding="utf-8")
        if folder.exists():
            shutil.rmtree(folder)
        rename_folder(partial, folder)
    finally:
        # On a full disk, what is half made must not keep the space.
        shutil.rmtree(partial, ignore_errors=True)


def _is_whole(folder: Path) -> bool:
    try:
        checksums = json.loads((folder / CHECKSUMS).read_bytes())
        return all(_sha256(folder / name) == expected for name, expected in checksums.items())
    except (OSError, ValueError, AttributeError):
        return False


def _sha256(path: Path) -> str:
    status = path.stat()
    return _sha256_of_version(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@functools.lru_cache(maxsize=10_000)
def _sha256_of_version(path: Path, _version: object) -> str:
    """Hash a file once for each version of it, as one build asks for the same entries many times."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
