"""A build publishes the game and nothing else, and says what it has done."""

import base64
import os

import pytest

from bgc_build.checks import check_secrets
from bgc_build.cli import main
from bgc_build.support.errors import UserError
from tests.authoring.plain.folders import SMALLEST_GAME, built, packed, source_of, write_folder

# These are put together here, so that no scanner takes this file for a leak.
BODY = base64.b64encode(bytes(range(48))).decode()
KEY = "\n".join(["-----BEGIN OPENSSH " + "PRIVATE KEY-----", BODY, "-----END OPENSSH PRIVATE KEY-----"])


def secrets_in(folder, files):
    source = source_of(write_folder(folder, {"main.py": "", **files}))
    return [finding.text for finding in check_secrets(source)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("id_ed25519", KEY),
        ("deploy/server.pem", KEY),
        ("notes.txt", KEY.encode("utf-16")),
        ("data/firebase.json", '{"private_key": "' + KEY.replace("\n", r"\n") + '"}'),
        ("android.keystore", b"\xfe\xed"),
        ("credentials.json", "{}"),
        ("client_secret_123.json", '{"installed": {"client_secret": "not-a-real-one"}}'),
        ("secrets.py", 'DB_PASSWORD = "correct-horse"\n'),
        ("prod.env", "API_KEY=abcdef123456\r\n"),
        ("upload.sh", "TOKEN=ghp_" + "a1" * 18),
    ],
)
def test_a_key_or_credentials_are_named(tmp_path, name, content):
    [error] = secrets_in(tmp_path, {name: content})
    assert error.startswith(f"{tmp_path / name} holds ")
    assert secrets_in(tmp_path, {"game.toml": f'publish = ["{name}"]'}) == []
    assert secrets_in(tmp_path, {"game.toml": 'publish = ["."]'}) == [error]
    assert secrets_in(tmp_path, {"pygbag.ini": f'[DEPENDENCIES]\nignoreFiles = ["{name}"]'}) == []


def test_a_games_own_secrets_and_keys_are_not_credentials(tmp_path):
    files = {
        "secrets.json": '{"secret": true, "rooms": [{"secret": 12}], "password": "OPEN"}',
        "art/key.png": b"\x89PNG",
        "art/credentials.png": b"\x89PNG",
        "token.py": "token = next_token(text)\nsecret = self.level.secret_door(1)\n",
        "login.py": 'HEADING = "-----BEGIN PRIVATE KEY-----"\n',
        "public.pem": f"-----BEGIN PUBLIC KEY-----\n{BODY}",
    }
    assert secrets_in(tmp_path, files) == []


def test_a_key_stops_the_command_before_anything_is_written(tmp_path, capsys):
    game = write_folder(tmp_path / "rocks", {"main.py": SMALLEST_GAME, "id_rsa": KEY})
    assert main(["build", "--games", str(game), "--out", str(tmp_path / "out")]) == 1
    assert f"error: {game / 'id_rsa'} holds a private key" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


PRIVATE = dict.fromkeys(["marks.xlsx", "marks.csv", "art/contract.pdf", "art/diary.txt", "backup.zip"], b"")


@pytest.mark.parametrize(
    ("code", "others"),
    [
        ("open('Levels\\\\ONE1.txt')", {}),
        ("open(f'levels/one{number}.txt')", {}),
        ("open(os.path.join(FOLDER, 'one%d.txt' % number))", {}),
        ("open('levels/one' + str(number) + SUFFIX)", {}),
        ("open('levels/{}.txt'.format(name))", {}),
        ("for name in os.listdir('levels'): pass", {}),
        ("FOLDER = Path(__file__).parent / 'levels'\nsorted(FOLDER.iterdir())", {}),
        ("def load_all(path): return os.listdir(path)\nload_all('levels')", {"art/diary.txt": ""}),
        ("glob.glob('levels/*.txt')", {}),
        ("", {"world.json": '{"first": "levels/one1.txt"}'}),
        ("open('index.txt')", {"index.txt": "one1.txt"}),
        ("", {"game.toml": 'publish = ["levels"]'}),
    ],
)
def test_a_document_is_published_only_if_the_game_uses_it(tmp_path, code, others):
    words = "\nprint('marks', f'{name}', f'm{name}'); load(os.path.join('art', name))"
    files = {"main.py": code + words, "levels/one1.txt": "", "art/OFL.txt": "", "LICENSE.md": ""}
    source = source_of(write_folder(tmp_path, files | PRIVATE | others))
    assert source.files.keys() == (files | others).keys() - {"game.toml"}
    assert source.left_out.keys() == PRIVATE.keys() - others.keys()


def test_the_trial_run_shows_which_documents_and_neighbours_the_game_opens(tmp_path):
    code = """
        import os
        def load(*parts): return open(os.path.join(*parts)).read()
        for folder in ["sounds"]:
            load(folder, "".join(reversed("vsc.paM")))
        MENU = ["play", "music"]
    """
    files = {"sounds/Map.csv": "", "sounds/hit.ogg": "", "music/album.mp3": "", "code/marks.csv": ""}
    write_folder(tmp_path, {"code/main.py": code, **files})
    assert sorted(packed(built(tmp_path))) == ["code/main.py", "sounds/Map.csv", "sounds/hit.ogg"]


def test_a_neighbour_that_only_matches_a_word_stays_out_unless_it_is_listed(tmp_path):
    code = "volume = settings['music']\nload('music/absent.ogg')"
    write_folder(tmp_path, {"src/main.py": code, "music/album.mp3": b""})
    source = source_of(tmp_path)
    assert (list(source.files), list(source.left_out)) == (["main.py"], ["../music"])
    write_folder(tmp_path, {"src/game.toml": r"publish = ['..\music\']"})
    assert list(source_of(tmp_path).files) == ["../music/album.mp3", "main.py"]


def test_listing_one_file_does_not_publish_its_folder(tmp_path):
    files = {
        "main.py": "",
        "ignore/logo.png": b"",
        "ignore/me.png": b"",
        "docs/a.pdf": b"",
        "docs/b.pdf": b"",
    }
    write_folder(tmp_path, files | {"game.toml": 'publish = ["ignore/logo.png", "docs/a.pdf"]'})
    assert list(source_of(tmp_path).files) == ["docs/a.pdf", "ignore/logo.png", "main.py"]


@pytest.mark.skipif(os.name == "nt", reason="Windows lets only an administrator make links.")
def test_a_link_that_leads_outside_stays_out_unless_it_is_listed(tmp_path):
    game = write_folder(tmp_path / "rocks", {"main.py": "open('photos/a.png')", "art/hero.png": b""})
    write_folder(tmp_path, {"home/photos/a.png": b"", "home/b.png": b""})
    for link, target in {
        "photos": "../home/photos",
        "art/b.png": "../../home/b.png",
        "c.png": "art/hero.png",
    }.items():
        (game / link).symlink_to(target)
    assert list(source_of(game).files) == ["art/hero.png", "c.png", "main.py"]
    with pytest.raises(UserError, match=r'looked for photos, which is left out.*publish = \["photos"\]'):
        built(game)
    write_folder(game, {"game.toml": 'publish = ["photos", "art"]'})
    assert list(source_of(game).files) == ["art/hero.png", "c.png", "main.py", "photos/a.png"]


@pytest.mark.parametrize(
    ("value", "complaint"),
    [
        ('["manaul.pdf"]', 'which is not there. Did you mean "manual.pdf"'),
        ('["/etc"]', "in the game's folder or beside it"),
        ('["../../x"]', "in the game's folder or beside it"),
        ('[".."]', "in the game's folder or beside it"),
        ("[3]", "takes paths in quotes"),
        ('"manual.pdf"', "must be a list"),
    ],
)
def test_a_mistake_in_publish_is_named(tmp_path, value, complaint):
    with pytest.raises(UserError, match=complaint):
        source_of(
            write_folder(tmp_path, {"main.py": "", "manual.pdf": "", "game.toml": f"publish = {value}"})
        )


def test_the_build_gives_an_account(tmp_path, capsys):
    files = {"main.py": SMALLEST_GAME, "art/a.png": b"", "art/b.png": b"", "marks.xlsx": b"", ".env": b""}
    game = write_folder(tmp_path / "rocks", files)
    assert main(["build", "--games", str(game), "--out", str(tmp_path / "out")]) == 0
    assert capsys.readouterr().err.splitlines()[-5:-1] == [
        "rocks publishes 3 files, 1 KB: art/ (2 files), main.py",
        "  Left out, as hidden files and tools' folders are: .env",
        "  Left out, as the game never refers to it: marks.xlsx",
        '  If the game needs one of these, name it in game.toml, as in publish = ["marks.xlsx"].',
    ]
