"""`new` in a clone of BGC, where the game must pass the project's own checks."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.authoring.installed.worktree import CHECKOUT, copy_of_checkout

pytestmark = pytest.mark.extended


@pytest.mark.slow
def test_a_new_game_joins_the_others_and_passes_the_checkouts_checks(tmp_path):
    checkout = copy_of_checkout(tmp_path)
    before = set(checkout.rglob("*"))
    # This stands for the .venv that build.py would make.
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(["games", "web"])}

    def run(*command):
        result = subprocess.run(
            [sys.executable, "-B", "-P", "-m", *command], cwd=checkout, env=environment, capture_output=True
        )
        assert result.returncode == 0, (result.stdout + result.stderr).decode()
        return result.stdout.decode()

    assert " build.py test games/trial_dive" in run("bgc_build", "new", "trial-dive")
    game = checkout / "games/trial_dive"
    assert set(checkout.rglob("*")) - before == {game, *game.iterdir()}

    assert "5 passed" in run("bgc_build", "test", "games/trial_dive")
    assert "2 passed" in run("pytest", "-q", "tests/test_architecture.py", "-k", "trial")
    run("ruff", "check", game)
    run("ruff", "format", "--check", game)
    # Without its cache, mypy would read the whole engine and pygame again.
    if (CHECKOUT / ".mypy_cache").is_dir():
        shutil.copytree(CHECKOUT / ".mypy_cache", checkout / ".mypy_cache")
    run("mypy", "games/trial_dive")
