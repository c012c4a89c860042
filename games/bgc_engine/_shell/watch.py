"""Watching a replay. Nothing here touches records or dispatches a game's events."""

import time
from collections.abc import Sequence

from .._core.clock import Clock
from .._core.replay import Replay, encode
from .._core.session import SEEK_SECONDS, Session
from .._core.signals import Layout, Signal, SignalKind, State
from ..language import decimal, tr, tr_in
from ..menus import Button, Menu, Slider, Stat, Text
from ..rules import TICKS_PER_SECOND
from .context import Context
from .plans import RunKind, RunPlan
from .scene import Scene
from .share import share_button
from .stage import RunStage
from .transitions import StartRun

SEEK_STRIDE = 5 * TICKS_PER_SECOND
NEXT_SPEED = {1: 2, 2: 4, 4: 0.5, 0.5: 1}


class Watch(Scene):
    """Plays a replay under a bar that pauses it, changes its speed and seeks."""

    layout = Layout.BAR

    def __init__(self, context: Context, replay: Replay) -> None:
        self._session = Session(context.game, replay.setup, replay.codes, SEEK_STRIDE)
        super().__init__(context, RunStage(context, self._session))
        self._replay = replay
        self._heading = tr("Practice Replay") if replay.practice else tr("Replay")
        self.caption = context.planner.describe(replay.setup.mode, self._heading)
        self._clock = Clock()
        self._sought_tick: int | None = None
        self._dragging = False
        self._second = 0

    def signal(self, signal: Signal) -> None:
        kind = signal.kind
        if kind is SignalKind.DRAG:
            self._dragging = signal.value
        elif self.state is State.PLAYING and kind in (SignalKind.TOGGLE, SignalKind.PAUSE):
            self._enter(State.PAUSED)
        elif self.state is State.PAUSED and kind in (SignalKind.TOGGLE, SignalKind.RESUME):
            self._enter(State.PLAYING)

    def advance(self, now: float) -> float | None:
        session, stage = self._session, self.stage
        if self._sought_tick is not None:
            self._clock.restart()
            if not session.seek(self._sought_tick, SEEK_SECONDS):
                return 0
            self._sought_tick = None
            stage.view.reset()
            stage.stale = True
        # While the slider is held, the replay neither moves by itself nor ends.
        running = self.state is State.PLAYING and not (self._dragging or self.context.page.away)
        if running:
            self._play(now)
        else:
            self._clock.restart()
        if session.ended and not self._dragging and self.state is not State.OVER:
            self._enter(State.OVER)
        return 0 if running else None

    def _play(self, now: float) -> None:
        session, stage = self._session, self.stage
        stage.silent = self._clock.speed > 2
        first_tick = session.tick
        for _ in self._clock.ticks(now):
            if not session.ended:
                stage.view.tick(session.play_back())
        # The time that the player took to make a first move is skipped, in as many frames as that takes.
        deadline = time.monotonic() + SEEK_SECONDS
        while not (session.run.started or session.ended or time.monotonic() > deadline):
            if events := session.play_back():
                stage.view.tick(events)
        stage.stale |= session.run.started and session.tick != first_tick
        if self._second != session.tick // TICKS_PER_SECOND:
            self._second = session.tick // TICKS_PER_SECOND
            self.context.menus.refresh()

    def _enter(self, state: State) -> None:
        self.state = state
        self.layout = Layout.PANEL if state is State.OVER else Layout.BAR
        self.stage.stale = True
        self._clock.restart()
        self.context.menus.close_all()
        if state is State.OVER:
            self.context.menus.guard()

    def _seek(self, second: int) -> None:
        self._second = second
        self._sought_tick = min(second * TICKS_PER_SECOND, len(self._replay.codes))
        if self.state is State.OVER:
            self._enter(State.PLAYING)

    def _change_speed(self) -> None:
        self._clock.speed = NEXT_SPEED[self._clock.speed]

    def _challenge(self) -> None:
        self.go(StartRun(RunPlan(RunKind.CHALLENGE, self._replay.setup, rival=self._replay)))

    def menu(self) -> Menu:
        context, replay, run = self.context, self._replay, self._session.run
        if self.state is State.OVER:
            mode = context.planner.describe(replay.setup.mode)
            return Menu(
                self._heading,
                [
                    Text(str(run.score), "big"),
                    *([Text(mode, "note")] if mode else []),
                    *context.game.summary(run),
                    Button(tr("Beat this"), self._challenge),
                    Button(tr("Watch Again"), lambda: self._seek(0), minor=True),
                    share_button(context, encode(replay), len(replay.codes)),
                    self.title_button(),
                ],
            )
        seconds = -(-len(replay.codes) // TICKS_PER_SECOND)
        toggle, other = (
            (tr_in("replay", "Play"), State.PLAYING)
            if self.state is State.PAUSED
            else (tr("Pause"), State.PAUSED)
        )
        return Menu(
            "",
            [
                Slider(tr("Position in seconds"), self._second, 0, seconds, self._seek),
                Button(toggle, lambda: self._enter(other), minor=True),
                Button(
                    tr("Speed {speed}x", speed=decimal(self._clock.speed, int(self._clock.speed < 1))),
                    self._change_speed,
                    minor=True,
                ),
                Button(tr("Beat this"), self._challenge, minor=True),
                self.title_button(),
            ],
        )

    def stats(self) -> Sequence[Stat]:
        if self._sought_tick:
            done = self._session.tick / self._sought_tick
            position = Stat(tr("Seeking"), f"{int(done * 100)}%", meter=done, below=True)
        else:
            position = Stat(tr("Replay"), f"{self._second // 60}:{self._second % 60:02}", below=True)
        return [*super().stats(), position]
