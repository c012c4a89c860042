"""What the title screen, a game in play, its result and a replay have in common."""

from collections.abc import Sequence

import pygame

from .._core.signals import Layout, Signal, State
from ..language import tr
from ..menus import Button, Menu, Stat
from .context import Context
from .stage import RunStage
from .transitions import StartRun, ToTitle, Transition


class Scene:
    """One screen of the game: a run on a stage, a menu, and what the controls do there."""

    state = State.PLAYING
    layout = Layout.PANEL
    caption = ""
    """The mode and the kind of run, for the bar above the game."""
    mutes_music = False
    transition: Transition | None = None
    """What should follow this scene, once it is finished."""

    def __init__(self, context: Context, stage: RunStage) -> None:
        self.context, self.stage = context, stage

    def go(self, transition: Transition) -> None:
        self.transition = transition

    def signal(self, signal: Signal) -> None:
        """Handle a press, a command or lost focus."""

    def advance(self, now: float) -> float | None:
        """Catch up with the time, and return `Screen.sleep`."""
        raise NotImplementedError

    def menu(self) -> Menu | None:
        raise NotImplementedError

    def draw(self, surface: pygame.Surface) -> None:
        self.stage.view.draw(surface)

    def stats(self) -> Sequence[Stat]:
        stats, rival = list(self.stage.view.stats()), self.stage.rival
        if rival:
            stats.insert(1, Stat(tr("Rival"), rival.score))
        return stats

    def restart(self) -> None:
        """Start a new run at once, as an embedding page may ask at any time."""
        self.go(StartRun(self.context.planner.ordinary()))

    def keep_points(self) -> None:
        """Store the points that have been earned so far."""

    def close(self) -> None:
        """Store what must outlast the scene. This is called however the scene is left."""

    def title_button(self) -> Button:
        return Button(tr("Title"), lambda: self.go(ToTitle()), minor=True)
