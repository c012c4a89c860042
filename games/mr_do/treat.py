"""The treat in the centre."""

from bgc_engine.rules import Event

from . import events as ev
from .board import CENTRE
from .state import Part, RunState

TREAT_GAP_TICKS = (600, 900)
TREAT_TICKS = 300
TREAT_POINTS = 500


def take_treat(game: RunState, events: list[Event]) -> bool:
    """Award the treat if it is out and the player is on it, and return whether it was taken."""
    if not (game.treat and game.board.player.cell == CENTRE):
        return False
    game.treat = 0
    game.score += TREAT_POINTS
    events.append(ev.TreatTaken())
    return True


class TimedTreat(Part):
    """The treat comes and goes by a timer, which carries on across levels."""

    def begin_run(self, game: RunState) -> None:
        game.next_treat = game.rng.between(*TREAT_GAP_TICKS)

    def tick(self, game: RunState, events: list[Event]) -> None:
        if game.treat and not take_treat(game, events):
            game.treat -= 1
            if not game.treat:
                events.append(ev.TreatGone())
        game.next_treat -= 1
        if not game.next_treat:
            game.treat = TREAT_TICKS
            game.next_treat = game.rng.between(*TREAT_GAP_TICKS)
            events.append(ev.TreatShown())
