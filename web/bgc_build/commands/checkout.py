"""`test`, `fix` and `bench` work on BGC itself, so their code is in a clone's tests/runner."""

import subprocess
import sys
from pathlib import Path

from ..support.errors import UserError

CHECKOUT = Path(__file__).resolve().parents[3]


def in_checkout() -> bool:
    """Say whether this is a clone of BGC, and not an installed copy."""
    return (CHECKOUT / "build.py").is_file() and (CHECKOUT / "web" / "bgc_build").is_dir()


def run_in_checkout(command: str, *arguments: str) -> None:
    if not in_checkout():
        raise UserError("This command works on BGC itself, in a clone. To test your own game, run pytest.")
    if status := subprocess.call([sys.executable, "-m", "tests.runner", command, *arguments], cwd=CHECKOUT):
        sys.exit(status)
