"""pygbag.ini as people type it: what it means to hide is hidden, or the build stops at the line."""

import pytest

from bgc_build.project.manifest import read_game
from bgc_build.project.publishing.selection import select
from bgc_build.support.errors import UserError
from tests.authoring.plain.folders import write_folder

FILES = {"main.py", "notes.txt", "raw/a.png", "art/raw/b.png", "art/né [1].png"}
HEADING = "[DEPENDENCIES]\n"


def selection(folder, settings, name="pygbag.ini"):
    return select(
        read_game(
            write_folder(
                folder, {**dict.fromkeys(FILES, b""), "main.py": "open('notes.txt')", name: settings}
            )
        )
    )


@pytest.mark.parametrize(
    ("line", "hidden"),
    [
        ('ignoreDirs = ["/raw"]', {"raw/a.png"}),
        ('ignoreDirs = ["raw", ""]', {"raw/a.png", "art/raw/b.png"}),
        ('ignoreDirs = "/raw"', {"raw/a.png"}),
        ('ignoreDirs = ["./raw/"]', {"raw/a.png"}),
        ('ignoreDirs = ["/raw/*"]', {"raw/a.png"}),
        ('ignoreDirs = ["notes.txt"]', {"notes.txt"}),
        ('ignoreFiles = "notes.txt" ; mine', {"notes.txt"}),
        ('ignoreFiles = ["*.txt"]', {"notes.txt"}),
        ('ignoreFiles = ["**/*.txt"]', {"notes.txt"}),
        ('ignoreFiles = ["/notes.txt"]', {"notes.txt"}),
        ('IGNOREFILES: [" Notes.TXT"]', {"notes.txt"}),
        ('ignoreFiles = ["raw/b.png"]', {"art/raw/b.png"}),
        (r'ignoreFiles = ["art\raw\\b.png"]', {"art/raw/b.png"}),
        ('ignoreFiles = ["né [1].png"]', {"art/né [1].png"}),
        ('ignoreFiles = ["notes.txt, a.png"]', {"notes.txt", "raw/a.png"}),
        ("ignoreFiles = [\n  'notes.txt',  # mine\n  'a.png',\n  ]", {"notes.txt", "raw/a.png"}),
        ('ignoreFiles =\n[dependency]\nignoreDirs = ["/raw"]', {"raw/a.png"}),
    ],
)
def test_what_a_line_plainly_means_is_hidden(tmp_path, line, hidden):
    chosen = selection(tmp_path, (HEADING + line).encode())
    assert (FILES - set(chosen.files), chosen.notes) == (hidden, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["pygbag.ini", "Pygbag.INI", "../pygbag.ini"])
def test_it_is_read_however_and_wherever_it_was_saved(tmp_path, encoding, name):
    settings = '; privé\r\n[dependencies]\r\nignoreFiles = ["notes.txt"]\r\n'.encode(encoding)
    assert set(selection(tmp_path / "game", settings, name).files) == FILES - {"notes.txt"}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (b'ignoreFile = ["a"]', 'unknown key "ignorefile". Did you mean "ignoreFiles"?'),
        (b'exclude = ["a"]', 'unknown key "exclude". Use one of: ignoreDirs, ignoreFiles.'),
        (b"ignoreFiles = notes.txt", "not a list of names in straight quotes"),
        ("ignoreFiles = [“notes.txt”]".encode(), "not a list of names in straight quotes"),
        (b"ignoreFiles = [1]", "not a list of names"),
        (b'ignoreFiles = ["notes.txt" "a.png"]', "a comma is missing"),
        ('ignoreFiles = ["né.png"]'.encode("cp1252"), "not UTF-8"),
        (b'ignoreDirs = ["."]', "would leave out main.py too"),
        (b'ignoreDirs = ["/"]', "would leave out main.py too"),
        (b'ignoreFiles = ["*.py"]', "would leave out main.py too"),
        (b'ignoreDirs = ["../game/raw"]', "not a path in the game"),
        (rb'ignoreDirs = ["C:\game\raw"]', "not a path in the game"),
        (b"notes.txt", "cannot be understood"),
        (b"[DEPENDENCIES]", "cannot be understood"),
    ],
)
def test_anything_else_stops_the_build_at_its_line(tmp_path, line, complaint):
    with pytest.raises(UserError) as refusal:
        selection(tmp_path, HEADING.encode() + b"\n" + line)
    assert str(refusal.value).startswith(f"{tmp_path / 'pygbag.ini'}, line 3: ")
    assert complaint in str(refusal.value)


def test_notepads_extra_ending_stops_the_build(tmp_path):
    with pytest.raises(UserError, match=r"Rename it to pygbag\.ini"):
        selection(tmp_path, HEADING, "pygbag.ini.txt")


def test_a_misspelt_name_and_a_key_that_does_nothing_get_a_note(tmp_path):
    notes = selection(tmp_path, HEADING + 'width = 640\nignoreFiles = ["note.txt", "absent.ogg"]').notes
    assert [note.partition(".ini, ")[2] for note in notes] == [
        'line 2: "width" has no effect.',
        'line 3: "note.txt" matches nothing, and notes.txt is published.',
    ]
