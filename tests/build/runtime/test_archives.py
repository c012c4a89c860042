"""Fetching the pinned sources from a Debian that moves on."""

import hashlib
import re

import pytest

from bgc_build.support.errors import ToolError, UserError
from bgc_build.toolchain import archives

TARBALLS = {"libsdl2": b"SDL 2.32", "freetype": b"FreeType 2.13"}
PINS = [archives.Archive(name, "1.0", hashlib.sha256(data).hexdigest()) for name, data in TARBALLS.items()]


@pytest.fixture
def debian(monkeypatch, tmp_path):
    """What `apt-get source` writes for each package, by file name. The cache is empty."""
    packages = {name: {f"{name}_1.0.orig.tar.gz": data} for name, data in TARBALLS.items()}

    def apt_get(command, *, failure, cwd=None):
        if "source" in command:
            names = command[command.index("--download-only") + 1 :]
            if not packages.keys() >= set(names):
                raise ToolError(failure)
            for name in names:
                for file, data in packages[name].items():
                    (cwd / file).write_bytes(data)

    monkeypatch.setenv("BGC_CACHE", str(tmp_path))
    monkeypatch.setattr(archives, "debian_mirror", lambda: "http://127.0.0.1/debian")
    monkeypatch.setattr(archives, "run_tool", apt_get)
    return packages


def fetched():
    return {package: path.read_bytes() for package, path in archives.source_archives((), PINS).items()}


def test_an_update_that_keeps_the_tarball_changes_nothing(debian):
    debian["libsdl2"] = {
        "libsdl2_1.0+dfsg-1+deb13u2.debian.tar.xz": b"Debian's patches",
        "libsdl2_1.0+dfsg.orig.tar.gz": TARBALLS["libsdl2"],
    }
    assert fetched() == TARBALLS


def test_what_was_fetched_once_outlasts_debian(debian):
    fetched()
    debian.clear()
    assert fetched() == TARBALLS


@pytest.mark.parametrize(
    "now", [{"libsdl2": {"libsdl2_1.1.orig.tar.gz": b"SDL 2.34"}}, {}], ids=["newer", "gone"]
)
def test_a_tarball_that_has_left_debian_can_be_supplied_by_hand(debian, now, tmp_path):
    del debian["libsdl2"]
    debian |= now
    folder = tmp_path / "pygame-archives"
    with pytest.raises(UserError, match=f"libsdl2 1.0, with sha256 .* in {re.escape(str(folder))} ") as error:
        fetched()
    assert "freetype" not in str(error.value)

    (folder / "any name").write_bytes(TARBALLS["libsdl2"])
    assert fetched() == TARBALLS
