"""A game's needs are read from every place where people write them, as they write them."""

import pytest

from bgc_build.analysis import analyse
from bgc_build.packages.needs import game_toml_needs, header_needs, project_needs
from bgc_build.project.manifest import read_game
from bgc_build.support.errors import UserError
from tests.authoring.plain.folders import write_folder

FROZEN = """\
# Made by pip freeze
pygame==2.6.1
pygame-ce>=2.5
pygbag==0.9.2
PyInstaller
asyncio==3.4.3

--index-url https://example.invalid/simple
-e .
PyTMX==3.32  # maps
pygame_gui[extra] >= 0.6 \\
    --hash=sha256:00
colorama; sys_platform == "win32"
six @ file:///tmp/build/six/work
"""


def requirements(needs):
    return [need.requirement for need in needs]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_requirements_as_windows_and_pip_save_them(tmp_path, encoding, newline):
    (tmp_path / "requirements.txt").write_text(FROZEN, encoding, newline=newline)
    needs = project_needs(tmp_path, pytest.fail)
    assert requirements(needs) == ["pytmx==3.32", "pygame-gui[extra]>=0.6", "six"]


def test_included_files_are_read_once_and_a_bad_line_is_a_note(tmp_path):
    write_folder(
        tmp_path,
        {"requirements.txt": "-r more\\web.txt\npip install it", "more/web.txt": "-r web.txt\npytmx"},
    )
    notes = []
    assert requirements(project_needs(tmp_path, notes.append)) == ["pytmx"]
    assert notes == [f"{tmp_path / 'requirements.txt'}: 'pip install it' does not name a package."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[project]\ndependencies = ["pygame-ce", "pymunk>=7"]', ["pymunk>=7"]),
        (
            '[tool.poetry.dependencies]\npython = "^3.11"\na = "^1.2"\nb = {version = "~0.4.1"}\nc = "*"',
            ["a<2.0,>=1.2", "b<0.5.0,>=0.4.1", "c"],
        ),
        ("[tool.ruff]\nline-length = 100", []),
    ],
)
def test_a_pyproject_in_the_folder_above(tmp_path, text, expected):
    write_folder(tmp_path, {"pyproject.toml": text, "src/main.py": ""})
    assert requirements(project_needs(tmp_path / "src", pytest.fail)) == expected


@pytest.mark.parametrize(
    "header",
    [
        '# /// script\n# dependencies = ["pytmx"]\n# ///\n',
        '\ufeff# /// script\r\n# dependencies = [\r\n#  "pygame.base",\r\n#  "pytmx",\r\n# ]\r\n# ///\r\n',
        '# /// script\n# dependencies = ["pytmx"]\nimport asyncio',
        'import asyncio\n# /// pyproject\n# [project]\n# dependencies = ["pytmx"]\n# ///',
    ],
)
def test_the_header_of_a_script(tmp_path, header):
    assert requirements(header_needs(tmp_path / "main.py", analyse(header.encode()).header, pytest.fail)) == [
        "pytmx"
    ]


@pytest.mark.parametrize("value", ['["two words"]', "[3]", '"pytmx"'])
def test_a_mistake_in_game_toml_is_an_error(tmp_path, value):
    write_folder(tmp_path, {"main.py": "", "game.toml": f"dependencies = {value}"})
    with pytest.raises(UserError, match=r"game\.toml.*dependencies"):
        game_toml_needs(read_game(tmp_path))
