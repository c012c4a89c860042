"""Playing a saved run back, unseen, to the point where it was left."""

from collections.abc import Sequence

import pygame

from ..._core.session import Session
from ..._core.signals import Signal, SignalKind
from ...language import tr
from ...menus import Menu, Stat, Text
from ...palette import PALETTE
from ..context import Context
from ..scene import Scene
from ..stage import RunStage
from ..transitions import LoadSavedRun, ResumeSavedRun, ToTitle

SECONDS_PER_FRAME = 0.05
"""Nothing else moves meanwhile, so loading may take most of the time and still leave the page responsive."""


class Loading(Scene):
    """Shows how far the run has loaded. It writes nothing, so leaving it costs nothing."""

    mutes_music = True

    def __init__(self, context: Context, saved: LoadSavedRun) -> None:
        self._saved = saved
        self._session = Session(context.game, saved.replay.setup, saved.replay.codes)
        super().__init__(context, RunStage(context, self._session, silent=True))
        self.caption = context.planner.describe(saved.replay.setup.mode)

    def signal(self, signal: Signal) -> None:
        if signal.kind is SignalKind.TOGGLE:
            self.go(ToTitle())

    def advance(self, now: float) -> float | None:
        if self._session.seek(len(self._session.codes), SECONDS_PER_FRAME):
            self.go(ResumeSavedRun(self._saved, self._session))
        self.context.menus.refresh()
        return 0

    def menu(self) -> Menu:
        percent = 100 * self._session.tick // max(1, len(self._session.codes))
        return Menu(tr("Loading Your Run"), [Text(f"{percent}%", "big"), self.title_button()])

    def draw(self, surface: pygame.Surface) -> None:
        surface.fill(PALETTE["k"])

    def stats(self) -> Sequence[Stat]:
        return ()
