"""What pygbag packs is what ships."""

import io
import subprocess
import tarfile

import pytest

from bgc_build.packing import pack
from bgc_build.support.errors import UserError

FILES = {
    "main.py": "# coding: latin-1\nx   = 'été'".encode("latin-1"),
    "empty.py": b"",
    **dict.fromkeys(
        ["build/web/a.png", "static/a.png", "dist/a", "log", "a.bak", "a.wav", "a-pygbag"], b"data"
    ),
}


def contents(archive):
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {member.name.removeprefix("assets/"): tar.extractfile(member).read() for member in tar}


def test_pygbag_itself_packs_every_file_and_only_dates_and_order_change():
    assert contents(pack._run_pygbag(FILES)) == FILES
    shipped = pack.pack(FILES, for_release=False)
    assert contents(shipped) == FILES
    assert pack.pack(dict(reversed(FILES.items())), for_release=False) == shipped


@pytest.mark.parametrize(
    ("given", "named"),
    [({"main.py": b"1"}, "a.png"), ({"main.py": b"1", "a.png": b"3"}, "a.png")],
    ids=["left out", "other bytes"],
)
def test_what_pygbag_leaves_out_or_alters_stops_the_build(monkeypatch, given, named):
    run_pygbag = pack._run_pygbag
    monkeypatch.setattr(pack, "_run_pygbag", lambda files: run_pygbag(given))
    with pytest.raises(UserError, match=f"pygbag did not pack these files as it was given them: {named}\\."):
        pack.pack({"main.py": b"1", "a.png": b"2"}, for_release=False)


def test_pygbag_may_take_as_long_as_it_needs(monkeypatch):
    run = subprocess.run

    def slower_than_any_limit(command, *, timeout, **options):
        if timeout:
            raise subprocess.TimeoutExpired(command, timeout)
        return run(command, **options)

    monkeypatch.setattr(subprocess, "run", slower_than_any_limit)
    assert contents(pack.pack({"main.py": b""}, for_release=False)) == {"main.py": b""}
