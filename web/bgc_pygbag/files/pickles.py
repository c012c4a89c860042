"""Keeps a pickle from running code, in a game whose saves have come from a records file.

A pickle can name any function and have it called. One that names only data and the game's own classes loads
as usual. For any other name the player decides, since it may be an unusual save of their own.
"""

import pickle
import sys
from _compat_pickle import IMPORT_MAPPING, NAME_MAPPING
from importlib import import_module
from importlib.util import find_spec

from .. import modules

GAME_FOLDER = "/game/"
DATA = {
    "builtins": "bool bytearray bytes complex dict float frozenset int list object range set slice str tuple",
    "_codecs": "encode",
    "array": "array _array_reconstructor",
    "collections": "Counter OrderedDict defaultdict deque",
    "copyreg": "_reconstructor",
    "datetime": "date datetime time timedelta timezone",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "numpy": "dtype ndarray",
    "numpy._core.multiarray": "_reconstruct scalar",
    "numpy._core.numeric": "_frombuffer",
    "pathlib._local": "PosixPath PurePosixPath",
    "pygame": "__color_constructor __rect_constructor",
    "pygame.color": "Color",
    "pygame.math": "Vector2 Vector3",
    "pygame.rect": "FRect Rect",
    "pygame.sprite": "Group GroupSingle Sprite",
    "random": "Random",
    "types": "SimpleNamespace",
    "uuid": "UUID",
}
"""For each module, the names that only make a value."""
REFUSE, ALLOW = "Refuse", "Allow"


def _is_games_own(module: str, name: str) -> bool:
    """Say whether the game defines this name itself, and has not merely imported it."""
    top = module.partition(".")[0]
    if top != "__main__":
        spec = find_spec(top)
        places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
        if not any(place and place.startswith(GAME_FOLDER) for place in places):
            return False
    found: object = import_module(module)
    for part in name.split("."):
        found = getattr(found, part)
        if getattr(found, "__module__", None) != module:
            return False
    return True


def install() -> None:
    answers: dict[str, str] = {}

    def check(event: str, arguments: tuple[str, ...]) -> None:
        if event != "pickle.find_class":
            return
        # The oldest protocols have Python 2's names.
        module, name = arguments
        module, name = NAME_MAPPING.get((module, name), (IMPORT_MAPPING.get(module, module), name))
        if name in DATA.get(module, "").split() or _is_games_own(module, name):
            return
        whole = f"{module}.{name}"
        if whole not in answers:
            question = (
                f"The saves that you imported want to run {whole}, which is not part of this game. "
                "Allow that only if you made them yourself."
            )
            # Enter presses the page's first button. The browser's own dialog calls its first one OK.
            buttons = [REFUSE, ALLOW] if modules.host.can_suspend() else [ALLOW, REFUSE]
            answers[whole] = modules.host.ask(question, None, buttons)[1]
        if answers[whole] != ALLOW:
            raise pickle.UnpicklingError(f"An imported save may not run {whole}.")

    sys.addaudithook(check)
