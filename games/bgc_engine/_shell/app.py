"""Wires a game to its host."""

from typing import Any

import pygame

from .._core.replay import OWN_HOURS, SHARED_HOURS, ReplayError, decode
from .._core.signals import Cue, Display, Layout, Signal, SignalKind, State
from .._hosts import Frame, Host, Screen
from ..game import Game
from .context import Context, Page
from .menu_stack import MenuStack
from .plans import Planner, RunKind
from .play import Play
from .result import Result
from .scene import Scene
from .scorebook import Scorebook
from .title import Title
from .transitions import LoadSavedRun, ShowResult, StartRun, ToTitle, Transition, WatchReplay
from .watch import Watch


class App:
    """Routes each frame's signals to the scene or its menu, makes the next scene, and says what to show."""

    def __init__(self, game: Game[Any], host: Host) -> None:
        self._host = host
        scorebook = Scorebook(host, host.config.id, game)
        planner = Planner(game, host.config, scorebook.records.preference("mode"))
        self.context = Context(game, host.config, Page(), MenuStack(), planner, scorebook)
        self._scene: Scene | None = None
        self._surface: pygame.Surface | None = None
        self._is_upright = False

    @property
    def scene(self) -> Scene:
        """The current scene.

        The title is made on first use, once the page has said what its screen is like.
        """
        if not self._scene:
            self._scene = self._scene_for(ToTitle(self.context.planner.warning))
        return self._scene

    def update(self, frame: Frame) -> Screen:
        """Run one frame, and return what the host should show."""
        page, menus = self.context.page, self.context.menus
        menus.now = frame.now
        for signal in frame.signals:
            self._route(signal)
            self._follow_transitions()
        sleep = self.scene.advance(frame.now)
        while self._follow_transitions():
            sleep = self.scene.advance(frame.now)
        guard = menus.locked_until - frame.now
        if guard > 0 and sleep != 0:
            sleep = guard
        scene, view = self.scene, self.scene.stage.view
        drawn, scene.stage.stale = scene.stage.stale, False
        if drawn:
            scene.draw(self._canvas(view.canvas_size()))
        playing = scene.state is State.PLAYING
        cues, page.cues = page.cues, []
        return Screen(
            state=scene.state,
            layout=Layout.PANEL if menus.has_submenu else scene.layout,
            menu=menus.current(scene.menu),
            locked=guard > 0,
            caption=scene.caption,
            stats=scene.stats(),
            labels=view.labels() if playing else (),
            music=view.music() if playing and not (page.away or scene.mutes_music) else None,
            cues=cues,
            drawn=drawn,
            sleep=sleep,
        )

    def _route(self, signal: Signal) -> None:
        at, kind, value = signal
        if kind is SignalKind.DISPLAY:
            self._adapt(Display(*value))
            return
        scene, menus = self.scene, self.context.menus
        if kind is SignalKind.AWAY:
            self.context.page.away = value
        if kind is SignalKind.REPLAY:
            scene.go(WatchReplay(value))
        elif kind is SignalKind.RESTART:
            scene.restart()
        elif kind in (SignalKind.ACTION, SignalKind.BACK) and at < menus.locked_until:
            pass
        elif kind is SignalKind.ACTION:
            menus.press(menus.current(scene.menu), *value)
            scene.signal(Signal(at, SignalKind.ACTIVITY))
        elif kind is SignalKind.BACK and menus.has_submenu:
            menus.back()
        else:
            scene.signal(Signal(at, SignalKind.TOGGLE) if kind is SignalKind.BACK else signal)

    def _adapt(self, display: Display) -> None:
        page, has_turned = self.context.page, display.upright != self._is_upright
        self._is_upright = display.upright
        display = display._replace(upright=display.upright and self.context.config.transpose)
        before, page.display = page.display, display
        if self._scene and before != display:
            self._scene.stage.new_view()
        # The controls have moved, or the picture has changed, under the player's hands.
        if self._scene and (has_turned or before.calm != display.calm):
            self._scene.signal(Signal(self.context.menus.now, SignalKind.BLUR))

    def _canvas(self, size: tuple[int, int] | None) -> pygame.Surface:
        width, height = self.context.config.size
        size = size or ((height, width) if self.context.page.display.upright else (width, height))
        if not self._surface or self._surface.size != size:
            self._surface = self._host.canvas(size)
        return self._surface

    def _follow_transitions(self) -> bool:
        """Switch to the scene that the current one asks for, and return whether the scene has changed."""
        first = self._scene
        while self._scene and (transition := self._scene.transition):
            self._scene.close()
            # A result keeps the menus that the game has opened over it.
            if not isinstance(transition, ShowResult):
                self.context.menus.close_all()
            self._scene = self._scene_for(transition)
        return self._scene is not first

    def _scene_for(self, transition: Transition) -> Scene:
        context = self.context
        if isinstance(transition, ShowResult):
            return Result(context, transition)
        if isinstance(transition, WatchReplay):
            try:
                replay = decode(transition.link, OWN_HOURS if transition.own else SHARED_HOURS)
                return Watch(context, replay.check(context.config.id, context.game))
            except ReplayError as error:
                context.page.cues.append((Cue.SAY, str(error)))
                return self._scene_for(ToTitle(str(error)))
        if isinstance(transition, ToTitle) and not context.game.saves:
            return Title(context, transition.warning)
        if isinstance(transition, StartRun) and not (
            context.game.saves and transition.plan.kind is RunKind.RANKED
        ):
            return Play(context, transition.plan)
        # The build leaves this package out of a game that does not save, which has no use for its bytes.
        from .saving import Loading, SavingPlay, SavingTitle

        if isinstance(transition, ToTitle):
            return SavingTitle(context, transition.warning)
        if isinstance(transition, StartRun):
            return SavingPlay(context, transition.plan)
        if isinstance(transition, LoadSavedRun):
            return Loading(context, transition)
        return SavingPlay.resumed(context, transition)
