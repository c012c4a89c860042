"""The cache: what its keys cover, and what happens when it is damaged, full or read-only."""

import errno
import os
import sys
import tempfile
from pathlib import Path

import pytest

from bgc_build.kinds.trying import run_trial
from bgc_build.packing import pack
from bgc_build.project.manifest import read_game
from bgc_build.project.source import read_source
from bgc_build.runtime import prepare_runtime
from bgc_build.support.cache import CHECKSUMS, RESULT, cached_folder
from bgc_build.support.errors import UserError
from bgc_build.support.tools import run_tool
from bgc_build.trial import Sandbox
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder

DISK_FULL = f"raise OSError({errno.ENOSPC}, {os.strerror(errno.ENOSPC)!r})"


@pytest.fixture(scope="module")
def runtime():
    """It comes from the real cache, as its scope makes it before `cache`."""
    return prepare_runtime()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BGC_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def write_whole(folder):
    write_folder(folder, {"file": b"whole", "below/file": b"whole"})


def interrupted(folder):
    (folder / "half").touch()
    raise KeyboardInterrupt


def tried(folder, runtime):
    return run_trial(read_source(read_game(folder)), Sandbox(runtime, [])).outcome


def test_an_interrupted_entry_is_made_afresh_and_a_whole_one_is_not():
    with pytest.raises(KeyboardInterrupt):
        cached_folder("entry", interrupted)
    assert not (cached_folder("entry", write_whole) / "half").exists()
    assert (cached_folder("entry", interrupted) / "file").read_bytes() == b"whole"


@pytest.mark.parametrize("name", ["file", "below/file", CHECKSUMS])
@pytest.mark.parametrize("left", [b"who", b"", None], ids=["cut", "empty", "gone"])
def test_a_damaged_entry_is_made_again(name, left):
    damaged = cached_folder("entry", write_whole, checked="**/*") / name
    whole = damaged.read_bytes()
    damaged.unlink()
    if left is not None:
        damaged.write_bytes(left)
    cached_folder("entry", write_whole, checked="**/*")
    assert damaged.read_bytes() == whole


def test_a_cut_archive_is_not_published(cache):
    whole = pack.pack({"main.py": b""}, for_release=True)
    os.truncate(next(cache.glob(f"pack-*/{RESULT}")), 10)
    assert pack.pack({"main.py": b""}, for_release=True) == whole


def test_another_version_of_pygbag_packs_again(cache, monkeypatch):
    pack.pack({"main.py": b""}, for_release=True)
    version = pack.version
    monkeypatch.setattr(pack, "version", lambda name: "99" if name == "pygbag" else version(name))
    pack.pack({"main.py": b""}, for_release=True)
    assert len(list(cache.glob(f"pack-*/{RESULT}"))) == 2


@pytest.mark.extended
def test_renaming_a_file_runs_the_trial_again(tmp_path, runtime):
    main = "import glob, pygame; pygame.display.set_caption(*glob.glob('*.png'))"
    folder = write_folder(tmp_path / "game", {"main.py": main, "x.png": b""})
    assert tried(folder, runtime).seen["captions"] == [["x.png", 1]]
    (folder / "x.png").rename(folder / "y.png")
    assert tried(folder, runtime).seen["captions"] == [["y.png", 1]]


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_full_or_read_only_folder_is_named_and_the_game_is_not_blamed(
    tmp_path, cache, runtime, monkeypatch, number
):
    folder = write_folder(tmp_path / "game", {"main.py": SMALLEST_GAME})

    def refuse(path, data):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    for step in (
        lambda: tried(folder, runtime),
        lambda: pack.pack({"main.py": b""}, for_release=True),
        lambda: pack.pack({"main.py": b""}, for_release=False),
    ):
        with pytest.raises(UserError, match="set BGC_CACHE or TMPDIR") as refusal:
            step()
        assert f"{os.strerror(number)}. They go in the cache, {cache}," in str(refusal.value)
    assert [path for path in cache.iterdir() if path.is_dir()] == []


def test_another_program_that_fills_the_disk_is_not_blamed_either():
    with pytest.raises(UserError, match=r"^The build's own files cannot be written: No space"):
        cached_folder(
            "entry", lambda _: run_tool([sys.executable, "-c", DISK_FULL], failure="The game fails.")
        )


def test_having_no_temporary_folder_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.setattr(tempfile, "_candidate_tempdir_list", lambda: [str(tmp_path / "absent")])
    with pytest.raises(UserError, match=r"No usable temporary directory.*TMPDIR"):
        pack.pack({"main.py": b""}, for_release=True)
