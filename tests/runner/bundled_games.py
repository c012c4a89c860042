"""The games that come with BGC, and which tests a fork runs once it has removed any of them."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
NAMES = ("whack_a_mole", "wandering_ghost", "mr_do")
FOR_ANY_GAMES = (
    "games",
    "tests/browser/test_every_page.py",
    "tests/engine",
    "tests/games/test_every_game.py",
    "tests/test_architecture.py",
)
"""The tests that hold whichever games the checkout has. The rest use the bundled games as their examples."""


def present() -> list[Path]:
    """List the folders of the bundled games that this checkout still has."""
    return [folder for name in NAMES if (folder := CHECKOUT / "games" / name).joinpath("main.py").is_file()]


def can_run(test_file: Path) -> bool:
    """Say whether the checkout has the games that a test file may need."""
    folders = present()
    if len(folders) == len(NAMES):
        return True
    paths = [*FOR_ANY_GAMES, *(f"tests/games/{folder.name}" for folder in folders)]
    return any(test_file.is_relative_to(CHECKOUT / path) for path in paths)
