"""A fork that removes games can still pass the tests, which it must do to deploy."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.authoring.installed.worktree import copy_of_checkout
from tests.runner import bundled_games


@pytest.mark.extended
def test_with_only_a_game_of_its_own_no_test_of_a_removed_game_is_run(tmp_path):
    fork = copy_of_checkout(tmp_path)
    for folder in bundled_games.present():
        shutil.rmtree(fork / "games" / folder.name)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(["games", "web"])}

    def run(*command):
        result = subprocess.run(
            [sys.executable, "-m", *command], cwd=fork, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    run("bgc_build", "new", "trial-pond")
    collected = run("pytest", "--collect-only", "-q")
    assert "test_every_page.py::test_it_starts[trial-pond]" in collected
    assert [name for name in bundled_games.NAMES if name in collected] == []
    result = run("pytest", "-q", "-k", "not test_it_starts")
    assert "These files need all three of the games" in result
