"""The key map, the gamepad map and the sound defaults, which the page's scripts read from the same file."""

import json
from pathlib import Path
from typing import Any

from ...game import Game
from ...language import tr
from ...rules import Direction

_SHARED = json.loads((Path(__file__).parents[1] / "bindings.json").read_bytes())

KEYS: dict[str, str] = _SHARED["keys"]
"""The action of each `KeyboardEvent.code` that cannot be rebound."""
USUAL_KEYS: dict[str, list[str]] = _SHARED["usual_keys"]
"""For each action that can be, the code and the name of the key that it has at first."""
KEY_RULES: list[list[str]] = _SHARED["key_rules"]
"""A pattern of codes, one of the actions that they may have, and why no other. The first match decides."""
CONFIRM_KEYS: list[str] = _SHARED["confirm_keys"]
GAMEPAD_BUTTONS: dict[str, list[int]] = _SHARED["gamepad_buttons"]
"""The buttons for each action, numbered as in a browser's standard mapping."""
DEAD_ZONE: float = _SHARED["dead_zone"]
STICK_SLACK: float = _SHARED["stick_slack"]
"""The way that a stick already leans counts for this much more, so that it cannot flutter."""
SOUND_DEFAULTS: dict[str, int] = _SHARED["sound"]
DIRECTION_OF = {direction.name.lower(): direction for direction in Direction}
"""The actions that steer."""


def own_keys_line(game: Game[Any]) -> str:
    """Return the title screen's line for rebound keys, with each action in braces in place of its key.

    `{usual}` stands for the game's own line, which still holds where the keys belong to targets.
    `{rebound}` lists the actions other than Pause whose key has been changed, unless a target has that key.
    """
    pause = tr("{pause} pauses.") if game.pausable else tr("{pause} gives up.")
    if game.targets:
        return "{usual}{rebound} " + pause
    fire = tr("{action}: {key}.", action=game.fire_label, key="{fire}") if game.fire_label else ""
    return " ".join(filter(None, [tr("Arrows or {up} {left} {down} {right} move."), fire, pause]))
