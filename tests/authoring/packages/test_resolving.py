"""Which releases a game gets, that it goes on getting them, and what is said of those it cannot have."""

import hashlib

import pytest

from bgc_build.packages import distribution, resolve_packages
from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from bgc_build.project.manifest import read_game
from bgc_build.project.source import read_source
from bgc_build.support.errors import UserError
from bgc_build.support.server import PagesHandler
from tests.authoring.packages.index import Index
from tests.authoring.plain.folders import SMALLEST_GAME, built, packed, write_folder
from tests.servers import serving

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("index")]
BROWSER = "cp313-cp313-pyodide_2025_0_wasm32"
LINUX = "cp313-cp313-manylinux_2_17_x86_64"


@pytest.fixture
def game(tmp_path):
    def write(code, **others):
        names = {"requirements": "requirements.txt", "toml": "game.toml"}
        files = {names[key]: text for key, text in others.items()}
        return write_folder(tmp_path / "game", {"main.py": f"{code}\n{SMALLEST_GAME}", **files})

    return write


def pins(folder, note=pytest.fail):
    packages = resolve_packages(read_source(read_game(folder)))
    for text in packages.notes:
        note(text)
    return [str(each.pin) for each in packages.served]


def test_a_game_gets_what_it_imports_and_what_that_needs_in_a_browser(index, game):
    index.add("tiles", needs=["pygame>=2", "grid", "absent; sys_platform != 'emscripten'"])
    index.add("grid")
    index.add("linter")
    index.add("python-words", files={"lexicon/__init__.py": ""})
    folder = game("import tiles, lexicon", requirements="pygame==2.6.1\ntiles\nlinter\nabsent\npython-words")
    assert pins(folder) == ["grid 1.0", "python-words 1.0", "tiles 1.0"]


def test_a_header_gives_all_that_it_lists_as_in_pygbag(index, game):
    index.add("plugin")
    index.add("pyyaml", files={"yaml/__init__.py": ""})
    notes = []
    folder = game('# /// script\n# dependencies = ["plugin", "yaml", "main", "absent"]\n# ///')
    assert pins(folder, notes.append) == ["plugin 1.0", "pyyaml 1.0"]
    assert [note.partition(",")[0] for note in notes] == ["main.py asks for absent"]


def test_a_pin_lasts_until_its_lock_is_deleted(index, game):
    index.add("tiles")
    index.add("grid")
    folder = game("import tiles", requirements="tiles\ngrid")
    assert pins(folder) == ["tiles 1.0"]
    index.add("tiles", "2.0")
    assert pins(folder) == ["tiles 1.0"]
    assert pins(game("import tiles, grid")) == ["grid 1.0", "tiles 1.0"]
    (folder / "bgc.lock").unlink()
    assert pins(folder) == ["grid 1.0", "tiles 2.0"]


def test_a_second_build_is_the_same_with_no_index(index, game, monkeypatch):
    index.add("tiles")
    folder = game("import tiles", toml='dependencies = ["tiles"]')
    site = built(folder)
    monkeypatch.setattr("bgc_build.support.uv.run_tool", pytest.fail)
    assert built(folder) == site
    assert list(packed(site)) == ["main.py"]
    assert any(b"<Copyright> of tiles" in data for path, data in site.items() if path.startswith("notices/"))


def test_a_file_that_has_changed_since_it_was_pinned_is_refused(index, game):
    index.add("tiles")
    folder = game("import tiles", requirements="tiles")
    pins(folder)
    lock = folder / "bgc.lock"
    lock.write_text(lock.read_text().rpartition("sha256")[0] + f'sha256 = "{0:064}"')
    with pytest.raises(UserError, match=r"(?s)tiles 1\.0 could not be fetched.*Hash mismatch"):
        pins(folder)


def test_an_index_that_fails_is_not_taken_for_a_missing_package(game, monkeypatch, tmp_path):
    class Broken(PagesHandler):
        def do_GET(self):
            self.send_error(503)

    folder = game("import tiles", requirements="tiles")
    with serving(tmp_path, handler=Broken) as server:
        monkeypatch.setenv("UV_DEFAULT_INDEX", server.url)
        monkeypatch.setenv("UV_HTTP_RETRIES", "0")
        with pytest.raises(UserError, match="tiles could not be looked up"):
            pins(folder)
    assert not (folder / "bgc.lock").exists()


def test_a_damaged_lock_is_named_and_kept(game):
    folder = game("import tiles", requirements="tiles")
    (folder / "bgc.lock").write_text("<<<<<<< HEAD")
    with pytest.raises(UserError, match=r"bgc\.lock is damaged"):
        pins(folder)
    assert (folder / "bgc.lock").read_text() == "<<<<<<< HEAD"


def test_another_major_version_is_taken_only_if_game_toml_accepts_it(index, game):
    index.add("physics", "1.0", tag=LINUX)
    index.add("physics", "2.0")
    with pytest.raises(UserError, match=r'physics==1\.0\. The browser can have physics 2\.0.*\["physics"\]'):
        built(game("import physics", requirements="physics==1.0"))
    assert pins(game("import physics", toml='dependencies = ["physics"]')) == ["physics 2.0"]


def test_a_version_for_the_desktop_gives_way_unless_game_toml_states_it(index, game):
    index.add("physics", "1.0", tag=LINUX)
    index.add("physics", "1.5")
    index.add("physics", "2.0")
    notes = []
    assert pins(game("import physics", requirements="physics==1.0"), notes.append) == ["physics 1.5"]
    assert "asks for physics==1.0, which has no build for the browser" in notes[0]
    with pytest.raises(UserError, match=r"game\.toml asks for physics==1\.0\. No release"):
        pins(game("import physics", toml='dependencies = ["physics==1.0"]'))


def test_a_package_with_only_a_source_archive_is_built_if_it_is_pure(index, game):
    index.add("old", source_only=True)
    assert pins(game("import old", requirements="old")) == ["old 1.0"]


@pytest.mark.parametrize(("files", "version"), [(None, "2.0"), ({"late.py": "", "_late.so": "ELF"}, "1.0")])
def test_a_newer_source_archive_wins_over_an_older_wheel_if_it_is_pure(index, game, files, version):
    index.add("late")
    index.add("late", "2.0", files=files, source_only=True)
    assert pins(game("import late", requirements="late")) == [f"late {version}"]


@pytest.mark.parametrize(
    ("requirement", "cause"),
    [
        ("", "name its package in game.toml"),
        ("fast", "fast has no wheel for the browser.*compiled code"),
        ("fast-unbuildable", "fast-unbuildable has no wheel for the browser.*compiled code"),
        ("fast-desktop", "no wheels with a matching platform tag"),
        ("fast-absent", "fast-absent was not found"),
        ("git+https://example.invalid/fast.git", "names fast by an address"),
    ],
)
def test_what_cannot_be_had_is_named_once_with_its_cause(index, game, requirement, cause):
    index.add("fast", files={"fast.py": "", "_fast.so": "ELF"}, source_only=True)
    index.add("fast-unbuildable", source_only=True)
    index.add("fast-desktop", tag=LINUX)
    with pytest.raises(UserError, match=rf"main\.py, line 1: .*{cause}") as refusal:
        built(game("import fast\nfrom fast import go", requirements=requirement))
    assert len(str(refusal.value).splitlines()) == 1


def test_two_modules_of_one_package_make_one_complaint(game, monkeypatch):
    monkeypatch.setitem(distribution.catalogue()["scipy"], "imports", ["scipy", "_scipy"])
    monkeypatch.setattr(distribution, "has_browser_build", lambda name: False)
    with pytest.raises(UserError, match="scipy is compiled code") as refusal:
        built(game("import scipy\nimport _scipy"))
    assert len(str(refusal.value).splitlines()) == 1


def test_a_name_is_never_guessed_from_an_import(index, game):
    index.add("helpers")
    folder = game("import helpers")
    assert pins(folder) == []
    assert not (folder / "bgc.lock").exists()


def test_a_well_known_import_needs_no_declaring_unless_it_is_optional(index, game):
    index.add("pyyaml", files={"yaml/__init__.py": ""})
    assert pins(game("try: import yaml\nexcept ImportError: pass")) == []
    assert pins(game("import yaml")) == ["pyyaml 1.0"]


def test_an_import_that_may_never_run_does_not_stop_the_build(game):
    code = "from importlib.util import find_spec\ndef add(): import yaml\nif find_spec('yaml'): add()"
    assert len(build_site(find_games(game(code))).findings) == 1


def test_a_package_of_pyodides_is_downloaded_and_must_match_its_hash(tmp_path, game, monkeypatch):
    wheel = Index(tmp_path / "cdn").add(
        "speedy",
        files={"speedy.so": "\0asm", "speedy.libs/libx.so.1": "\0asm", "linux.so": "\x7fELF"},
        tag=BROWSER,
    )
    entry = distribution.catalogue()["numpy"] | {"imports": ["speedy"], "file_name": wheel.name}
    info = read_game(game("import speedy"))

    def packages(sha256, choice):
        (info.folder / "bgc.lock").unlink(missing_ok=True)
        monkeypatch.setenv("BGC_PYGAME", choice)
        monkeypatch.setitem(distribution.catalogue(), "speedy", entry | {"sha256": sha256})
        return resolve_packages(read_source(info))

    right = hashlib.sha256(wheel.read_bytes()).hexdigest()
    assert "BGC_PYGAME=source rules out" in packages(right, "source").refused["speedy"]
    with serving(wheel.parent) as server:
        monkeypatch.setattr(distribution.download, "CDN", server.url)
        with pytest.raises(UserError, match="not the expected file"):
            packages("0" * 64, "official")
        assert [path.name for path in packages(right, "official").libraries] == ["libx.so.1", "speedy.so"]
