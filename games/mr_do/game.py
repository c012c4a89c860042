"""The game, as the engine sees it."""

from collections.abc import Sequence

import pygame

from bgc_engine.game import Game, Mode, Shell, Stage, View
from bgc_engine.language import tr
from bgc_engine.menus import Item, Menu, Table
from bgc_engine.rules import Setup

from . import art
from .arcade.den import Den
from .arcade.summary import summary_menu
from .arcade.view import ArcadeView
from .bot import Bot
from .medals import MEDALS
from .poster import draw_poster
from .rules import MrDoRun
from .view import MrDoView


class MrDo(Game[MrDoRun]):
    """The modes, cast, summaries and result screen of Mr. Do!"""

    modes = (
        Mode("standard", tr("Standard"), tr("Starts gently, and builds up.")),
        Mode("classic", tr("Classic"), tr("More monsters, and diggers from the start.")),
        Mode("arcade", tr("Arcade"), tr("A den, letters that spell EXTRA, and diamonds.")),
    )
    rules_version = 2
    medals = MEDALS
    cast = (
        (tr("You"), art.HEAD_FRONT + art.BODY_FRONT),
        (tr("Walker"), art.WALKER),
        (tr("Digger"), art.DIGGER + art.DIGGER_LEGS[0]),
        (tr("Cherry"), art.CHERRY),
        (tr("Apple"), art.APPLE),
    )
    fire_label = tr("Throw")
    has_levels = True
    restart_on_move = True

    def new_run(self, setup: Setup) -> MrDoRun:
        return MrDoRun(setup)

    def new_view(self, run: MrDoRun, stage: Stage) -> View:
        return (ArcadeView if run.has(Den) else MrDoView)(run, stage)

    def new_bot(self, seed: int) -> Bot:
        return Bot(seed, hunts=seed % 2 == 0)

    def draw_poster(self, surface: pygame.Surface, stage: Stage) -> bool:
        draw_poster(surface)
        return True

    def interlude(self, run: MrDoRun, shell: Shell) -> Menu:
        return summary_menu(run, shell)

    def summary(self, run: MrDoRun) -> Sequence[Item]:
        return [Table([(tr("Level"), run.level), (tr("Cherries"), run.picked), (tr("Monsters"), run.kills)])]
