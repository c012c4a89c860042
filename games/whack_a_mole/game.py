"""The game, as the engine sees it."""

from collections.abc import Sequence

import pygame

from bgc_engine.game import Game, Medal, Mode, Stage, View
from bgc_engine.language import tr
from bgc_engine.menus import Item, Table
from bgc_engine.rules import Setup

from . import art, draw
from .bot import Bot
from .rules import HOLES, Buzzed, Hit, Round
from .view import TARGETS, WhackView

MEDALS = (
    Medal("quick", tr("Quick Draw"), tr("Hit a mole within 0.4s."), Hit, lambda _, run: run.reaction <= 24),
    Medal(
        "late", tr("Just in Time"), tr("Hit a mole in its last 0.1s."), Hit, lambda _, run: run.reaction > 54
    ),
    Medal("streak", tr("On a Roll"), tr("Hit ten in a row."), Hit, lambda _, run: run.streak == 10),
    Medal(
        "tour",
        tr("Grand Tour"),
        tr("Hit a mole in every hole."),
        Hit,
        lambda _, run: len(run.holes_hit) == HOLES,
    ),
    Medal(
        "aim",
        tr("Steady Hand"),
        tr("Score 10 or more, and never swing at nothing."),
        Buzzed,
        lambda _, run: run.score >= 10 and not run.misses,
    ),
    Medal("sweep", tr("Clean Sweep"), tr("Let no mole get away."), Buzzed, lambda _, run: not run.escaped),
    Medal(
        "expert",
        tr("Expert"),
        tr("Score 18 in Classic."),
        Hit,
        lambda _, run: run.score == 18 and not run.frenzy,
    ),
    Medal(
        "frenzy",
        tr("Frenzied"),
        tr("Score 25 in Frenzy."),
        Hit,
        lambda _, run: run.score == 25 and run.frenzy,
    ),
)


class WhackAMole(Game[Round]):
    """Whack-a-Mole's modes, holes and result screen."""

    modes = (
        Mode("classic", tr("Classic"), tr("One mole at a time.")),
        Mode("frenzy", tr("Frenzy"), tr("Moles overlap.")),
    )
    medals = MEDALS
    cast = ((tr("Mole"), art.MOLE), (tr("Mallet"), art.MALLET))
    targets = TARGETS
    pausable = False

    def new_run(self, setup: Setup) -> Round:
        return Round(setup)

    def new_view(self, run: Round, stage: Stage) -> View:
        return WhackView(run, stage)

    def new_bot(self, seed: int) -> Bot:
        return Bot(seed)

    def draw_poster(self, surface: pygame.Surface, stage: Stage) -> bool:
        surface.blit(draw.garden())
        for hole, age in ((0, 20), (2, 50), (3, 8), (8, 20)):
            draw.mole(surface, hole, age)
        draw.bonked_mole(surface, 4, 5)
        draw.mallet(surface, 4, 8)
        return True

    def summary(self, run: Round) -> Sequence[Item]:
        return [Table([(tr("Moles bonked"), run.score), (tr("Got away"), run.escaped)])]
