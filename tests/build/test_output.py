"""Writing a site into --out."""

import json
import threading
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from bgc_build.project.publishing.build_output import FILE_LIST
from bgc_build.site.output import write_site
from bgc_build.support.errors import UserError

OLD = {"index.html": b"a.1.gz", "a.1.gz": b"1", "gone/index.html": b"a.1.gz"}
NEW = {"index.html": b"a.2.gz", "a.2.gz": b"2"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != FILE_LIST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_build_removes_its_own_old_files_and_no_others(tmp_path):
    write_site(OLD, tmp_path)
    theirs = {"CNAME": b"example.org", "gone/notes.txt": b"mine"}
    for path, data in theirs.items():
        (tmp_path / path).write_bytes(data)
    write_site(NEW, tmp_path)
    assert contents(tmp_path) == NEW | theirs


def test_someone_elses_file_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my page")
    with pytest.raises(UserError, match=r"index\.html was not written by a build"):
        write_site(NEW, tmp_path)
    assert contents(tmp_path) == {"index.html": b"my page"}


def test_the_list_of_files_cannot_reach_outside_the_site(tmp_path):
    (tmp_path / "precious").write_bytes(b"x")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / FILE_LIST).write_text(json.dumps(["../precious", str(tmp_path / "precious")]))
    write_site(NEW, tmp_path / "out")
    assert (tmp_path / "precious").exists()


def test_an_out_that_is_a_file_is_named(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(UserError, match="cannot be written"):
        write_site(NEW, tmp_path / "out")


@pytest.mark.parametrize("writes", range(4))
def test_an_interrupted_build_leaves_a_working_site_that_the_next_one_tidies(tmp_path, monkeypatch, writes):
    write_site(OLD, tmp_path)
    allowed = [Path.replace] * writes

    def replace(source, target):
        if not allowed:
            raise KeyboardInterrupt
        return allowed.pop()(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", replace)
        write_site(NEW, tmp_path)
    assert (tmp_path / (tmp_path / "index.html").read_text()).is_file()
    write_site(NEW, tmp_path)
    assert contents(tmp_path) == NEW


def test_two_builds_into_one_folder_take_turns(tmp_path, monkeypatch):
    """The second starts while the first is between two files, and the first waits to see if it gets in."""
    second = threading.Thread(target=write_site, args=(NEW, tmp_path))
    second_has_arrived = threading.Event()
    acquire, replace = FileLock.acquire, Path.replace

    def noting_arrival(lock, *arguments, **options):
        if threading.current_thread() is second:
            with pytest.raises(Timeout):
                acquire(lock, timeout=0)
            second_has_arrived.set()
        return acquire(lock, *arguments, **options)

    def letting_the_second_start(source, target):
        if target.name == "a.1.gz":
            second.start()
            while second.is_alive() and not second_has_arrived.wait(0.01):
                pass
        return replace(source, target)

    monkeypatch.setattr(FileLock, "acquire", noting_arrival)
    monkeypatch.setattr(Path, "replace", letting_the_second_start)
    write_site(OLD, tmp_path)
    second.join()
    assert contents(tmp_path) == NEW
