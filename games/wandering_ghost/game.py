"""The game as the engine sees it."""

from collections.abc import Sequence

import pygame

from bgc_engine.game import Game, Mode, Shell, Stage, View
from bgc_engine.language import tr
from bgc_engine.menus import Button, Item, Menu, Table, Text
from bgc_engine.rules import Setup

from . import art, leaderboard
from .backdrop import RoomLayout
from .bot import Bot
from .draw import draw_run
from .interludes import end_of_level
from .medals import MEDALS
from .rules import RETRY_NOW, GhostRun
from .view import GhostView

_POSTER_SEED, _POSTER_TICKS = 3, 240


class WanderingGhost(Game[GhostRun]):
    """Wandering Ghost's modes, menus and leaderboard."""

    modes = (
        Mode("easy", tr("Easy"), tr("More time, slower mobs.")),
        Mode("normal", tr("Normal"), tr("A catch costs 50 points.")),
        Mode("hard", tr("Hard"), tr("Less time. Three catches restart the room.")),
    )
    default_mode = "normal"
    mode_label = tr("Difficulty")
    medals = MEDALS
    cast = (
        (tr("You"), art.GHOST),
        (tr("Flame"), art.FLAMES[0]),
        (tr("Cat"), art.CAT_SIDE[0]),
        (tr("Dust bunny"), art.BUNNY),
    )
    has_levels = True
    saves = True

    def new_run(self, setup: Setup) -> GhostRun:
        return GhostRun(setup)

    def new_view(self, run: GhostRun, stage: Stage) -> View:
        return GhostView(run, stage)

    def new_bot(self, seed: int) -> Bot:
        return Bot(seed)

    def draw_poster(self, surface: pygame.Surface, stage: Stage) -> bool:
        run, bot = GhostRun(Setup(_POSTER_SEED, "normal")), Bot(_POSTER_SEED)
        for _ in range(_POSTER_TICKS):
            run.step(bot(run))
        draw_run(surface, run, 0, False)
        close_up = surface.get_rect().scale_by(0.5)
        close_up.center = RoomLayout(run.room, upright=False).centre(run.ghost.position)
        surface.blit(pygame.transform.scale_by(surface.subsurface(close_up.clamp(surface.get_rect())), 2))
        return True

    def interlude(self, run: GhostRun, shell: Shell) -> Menu:
        return end_of_level(run, shell)

    def pause_buttons(self, run: GhostRun, shell: Shell) -> Sequence[Button]:
        return [] if run.ending else [Button(tr("Retry Room"), lambda: shell.choose(RETRY_NOW), minor=True)]

    def result_items(self, run: GhostRun, shell: Shell, ranked: bool) -> Sequence[Item]:
        board = leaderboard.LeaderboardMenu(shell, run.mode, leaderboard.row_id(run))
        button = Button(tr("Leaderboard"), lambda: shell.show(board), minor=True)
        return [button, Text(leaderboard.standing(shell.records, run), "note")] if ranked else [button]

    def summary(self, run: GhostRun) -> Sequence[Item]:
        rows: list[tuple[str, str | int]] = [(tr("Highest level"), run.top_level)]
        if run.best_ticks:
            rows.append((tr("Fastest clear"), leaderboard.stopwatch(min(run.best_ticks.values()))))
        return [Table(rows)]

    def finished(self, run: GhostRun, shell: Shell) -> None:
        if row := leaderboard.enter(shell.records, run):
            shell.show(leaderboard.NameEntry(shell, row))

    def settings(self, shell: Shell) -> Sequence[Button]:
        return [
            Button(tr("Leaderboard"), lambda: shell.show(leaderboard.LeaderboardMenu(shell, shell.mode.id)))
        ]
