"""A bot that swings at each mole once it has had time to notice it."""

from bgc_engine.rng import Rng
from bgc_engine.rules import Input

from .rules import Round


class Bot:
    """A bot that hits each mole after a random reaction time."""

    def __init__(self, seed: int, reaction_ticks: tuple[int, int] = (22, 68)) -> None:
        self._seed = seed
        self._reaction_ticks = reaction_ticks

    def __call__(self, game: Round) -> Input:
        for hole, since in game.moles.items():
            if game.tick - since >= Rng(self._seed, since).between(*self._reaction_ticks):
                return Input(pick=hole)
        return Input()
