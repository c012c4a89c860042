"""Follows docs/tutorial.md from top to bottom."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from bgc_build import cli
from bgc_build.project.catalog import find_games, pick_game
from tests.browser.harness import Visitor
from tests.servers import serving

pytestmark = pytest.mark.extended

CHECKOUT = Path(__file__).parents[3]
BLOCKS = re.findall(
    r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", (CHECKOUT / "docs/tutorial.md").read_text(), re.M | re.S
)


def follow_command(line):
    program, *arguments = shlex.split(line)
    if program == "python":
        result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
        assert result.returncode == 0, result.stdout
    elif arguments[0] in ("dev", "play"):
        # These run until they are stopped, and have tests of their own.
        pick_game(cli._parser().parse_args(arguments).game, find_games(Path()))
    else:
        command = ["build" if word == "serve" else word for word in arguments]
        assert (program, cli.main([*command, "--games", "."])) == ("bgc", 0)


def follow_diff(file, diff):
    old, new = (line[1:] for line in diff.splitlines())
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for language, name, text in BLOCKS:
            if language == "sh":
                for line in text.splitlines():
                    follow_command(line)
            elif language == "diff":
                follow_diff(Path(name), text)
            else:
                Path(name).parent.mkdir(exist_ok=True)
                Path(name).with_name("__init__.py").touch()
                Path(name).write_text(text)
    return folder


def test_snake_is_on_the_home_page_and_keeps_a_record(project, chromium):
    with serving(project / "dist") as server:
        visitor = Visitor(chromium, server.url)
        try:
            game = visitor.open("snake", manual_clock=True, lucky_seed=1).start()
            game.advance_clock(120)
            assert game.wait_for("over").stored("bgc_snake_highscore") == "1"
            game.page.goto(server.url)
            assert game.page.locator("h2").all_text_contents() == ["Deep Dive", "Snake"]
        finally:
            visitor.close()
    assert visitor.complaints == []


def test_the_table_lists_the_files_that_new_writes(project):
    text = (CHECKOUT / "docs/tutorial.md").read_text()
    listed = re.findall(r"`(\S+)`", "".join(re.findall(r"^\|[^|]+", text, re.M)))
    assert {*listed, "__init__.py"} == {path.name for path in project.glob("deep_dive/*.*")}


def test_its_code_would_pass_in_a_checkout(project):
    for check in (["check"], ["format", "--check"]):
        command = [sys.executable, "-m", "ruff", *check, "--config", "pyproject.toml", project / "snake"]
        result = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout
