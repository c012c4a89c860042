"""A run in the player's hands: input, pausing, rewinding, and keeping its points however it is left."""

import pygame

from .._core.clock import MAX_CATCH_UP_TICKS, Clock
from .._core.controls import STEERING, Controls
from .._core.replay import Replay, encode
from .._core.session import Session
from .._core.signals import Layout, Signal, SignalKind, State
from ..language import tr
from ..menus import Button, HostControl, Item, Menu, Text
from ..rules import TICKS_PER_SECOND, Direction, Input
from ..sound import Sound, Voice
from ..text import write
from .context import Context
from .medals import MedalAwarder
from .open_records import ENDED, Score
from .plans import RunKind, RunPlan
from .scene import Scene
from .scorebook import points_of, run_id_of
from .stage import RunStage
from .transitions import ShowResult, StartRun

COUNT_IN_TICKS = 60
REWIND_TICKS = 15 * TICKS_PER_SECOND
REWIND_SPEED = 2
REWIND_STRIDE = 12
BEEP = Sound(Voice("square", "A4", 0.07, 0.25))


class Play(Scene):
    """The scene from a run's start to its end, with its pauses and the interludes between its levels."""

    def __init__(self, context: Context, plan: RunPlan, session: Session | None = None) -> None:
        """Start a run, or go on with `session` if there is one."""
        game, setup = context.game, plan.setup
        self._rewinds = plan.kind is RunKind.PRACTICE and game.has_levels
        self.session = session or Session(game, setup, stride=REWIND_STRIDE if self._rewinds else 0)
        rival = Session(game, setup, plan.rival.codes) if plan.rival else None
        super().__init__(context, RunStage(context, self.session, rival))
        self.plan = plan
        self.caption = context.planner.describe(setup.mode, plan.kind_name)
        self.shell = context.shell(setup.mode, self.choose)
        self.count_in = self._rewind_floor = 0
        self.own_record = 0
        """The high score that this run has set on its way, if any."""
        self.entered_as = ""
        """The run id under which its points last entered the records, which its next entry replaces."""
        self._clock = Clock(plan.speed, real_time=not game.pausable)
        self._controls = Controls()
        self._medals = MedalAwarder(context, self.stage, plan.kind is RunKind.RANKED)
        self._score, self._cleared = self.session.run.score, self.session.run.cleared
        self._counted = self.finished = False
        self._enter(State.PLAYING)
        context.page.emit("start", mode=setup.mode, seed=setup.seed, practice=plan.practice)

    def signal(self, signal: Signal) -> None:
        at, kind, value = signal
        if kind is SignalKind.BLUR:
            self._controls.release_all()
        if kind is SignalKind.TOGGLE:
            self._toggle()
        elif kind in (SignalKind.PAUSE, SignalKind.BLUR):
            self._pause()
        elif kind is SignalKind.RESUME:
            self._resume()
        elif kind is SignalKind.AWAY and value:
            # A phone may kill a hidden page without another word.
            self.checkpoint()
        elif kind is SignalKind.LEAVE:
            self.put_aside() if value else self.close()
        elif kind is SignalKind.SHOWN and not self.session.tick:
            # Making the first picture can take a slow device a good part of a second.
            self._clock.restart(at)
        elif self.state is not State.PLAYING:
            return
        elif kind in STEERING:
            direction = Direction(value)
            self._controls.add(Signal(at, kind, direction.transposed if self.stage.upright else direction))
        elif kind in (SignalKind.FIRE, SignalKind.PICK):
            self._controls.add(signal)
        elif kind is SignalKind.REWIND:
            self._rewinding = value and self._rewinds

    def _toggle(self) -> None:
        menus = self.context.menus
        if self.state is State.PAUSED:
            self._resume()
        elif self.context.game.pausable or self.state is State.OVER:
            self._pause()
        elif menus.has_submenu:
            menus.back()
        else:
            menus.show(self._give_up_menu)

    def _pause(self) -> None:
        if self.state is State.PLAYING and self.context.game.pausable:
            self._enter(State.PAUSED)
            self.checkpoint()
            self.context.page.emit("pause")

    def _resume(self) -> None:
        if self.state is State.PAUSED:
            self.count_in = COUNT_IN_TICKS
            self._enter(State.PLAYING)
            self.context.page.emit("resume")

    def choose(self, pick: int) -> None:
        """Play the answer to an interlude, or one of the game's own buttons in the pause menu."""
        if self.finished or self.state is State.PLAYING:
            return
        self._resume() if self.state is State.PAUSED else self._enter(State.PLAYING)
        self._step(Input(pick=pick))
        # A run that waits for a first move needs no warning that it is about to go on.
        if not self.session.run.started:
            self.count_in = 0

    def _enter(self, state: State) -> None:
        self.state = state
        playing = Layout.REWIND if self._rewinds else Layout.PLAY
        self.layout = playing if state is State.PLAYING else Layout.PANEL
        self._rewinding = False
        self._controls.release_all()
        self._clock.restart()
        self.stage.stale = True
        self.context.menus.close_all()
        if state is State.OVER:
            self.context.menus.guard()

    def advance(self, now: float) -> float | None:
        if self.context.page.away:
            self._pause()
        ticks = self._clock.ticks(now) if self.state is State.PLAYING else []
        for index, until in enumerate(ticks):
            # After a long catch-up, only the last moments are heard.
            self.stage.silent = len(ticks) - index > MAX_CATCH_UP_TICKS
            self._tick(self._controls.next_input(self.session.run, until))
            if self.state is not State.PLAYING:
                break
        return 0 if self.state is State.PLAYING else None

    def _tick(self, given: Input) -> None:
        self.stage.stale = True
        if self.count_in:
            if self.count_in % (COUNT_IN_TICKS // 3) == 0:
                self.stage.play(BEEP)
            self.count_in -= 1
        elif self._rewinding:
            self.session.seek(max(self._rewind_floor, self.session.tick - REWIND_SPEED))
            self._cleared = self.session.run.cleared
            self.stage.view.reset()
        elif self.session.run.waiting:
            self.interrupt()
        else:
            self._step(given)

    def _step(self, given: Input) -> None:
        page, session, run = self.context.page, self.session, self.session.run
        level = run.level
        events = session.step(given)
        self._step_rival()
        self.stage.view.tick(events)
        self._medals.tick(events)
        if self._rewinds:
            self._rewind_floor = max(self._rewind_floor, session.tick - REWIND_TICKS)
            session.forget_before(self._rewind_floor)
        if run.score != self._score:
            self._score = run.score
            page.emit("score", score=run.score)
        if run.level > level and not self.plan.practice:
            self.context.scorebook.keep_level(session.setup.mode, run.level)
        cleared, self._cleared = run.cleared > self._cleared, run.cleared
        if cleared:
            page.emit("level", level=level, score=run.score)
        if (cleared or run.waiting) and not run.over:
            self.checkpoint()
        self.interrupt()

    def _step_rival(self) -> None:
        """Advance the rival's replay by a tick.

        Time that either side spends before its first move does not count.
        """
        rival = self.stage.rival_session
        while rival and self.session.run.started and not rival.ended:
            rival.play_back()
            if rival.run.started:
                break

    def interrupt(self) -> None:
        """Bring up the screen that the run has come to, if any."""
        if self.session.run.over:
            self.end()
        elif self.session.run.waiting:
            self._enter(State.OVER)

    def link(self) -> str:
        """Encode the run so far as the fragment of a replay link."""
        session = self.session
        played = session.codes[: session.tick]
        return encode(Replay(self.context.config.id, session.setup, self.plan.practice, played))

    def keep_points(self, link: str = "") -> None:
        """Enter the points so far in the records. Passing `link` saves encoding the run again."""
        points = points_of(self.session.run)
        if points <= 0 and not self.finished and not self.entered_as:
            return
        link = link or self.link()
        entry = Score(points, link, ENDED if self.finished else run_id_of(self.plan.setup.mode, link))
        if self.context.scorebook.keep_points(self.plan, entry, self.entered_as):
            self.own_record = points
        self.entered_as = "" if self.finished else entry.run_id

    def checkpoint(self) -> None:
        """Store all that would be lost if the page went now."""
        self.keep_points()

    def put_aside(self) -> None:
        """Store the run as the page goes.

        The page may never be heard from again, or may come back and go on.
        """
        self.checkpoint()
        if self._has_begun:
            self._count_play()

    def close(self) -> None:
        if self._has_begun and not self.finished:
            self.finish(self.link())

    @property
    def _has_begun(self) -> bool:
        run = self.session.run
        return bool(self.session.tick and (run.started or run.score))

    def _count_play(self) -> None:
        if not (self._counted or self.plan.practice):
            self._counted = True
            self.context.scorebook.count_play()

    def finish(self, link: str) -> None:
        """Enter the run in the records as one that has ended."""
        self.finished = True
        self.keep_points(link)
        self._count_play()
        if self.plan.kind is RunKind.RANKED:
            self.context.game.finished(self.session.run, self.shell)

    def end(self, then_restart: bool = False) -> None:
        """Finish the run, and show its result."""
        context, session, stage = self.context, self.session, self.stage
        stage.silent = False
        self._enter(State.OVER)
        link = self.link()
        self.finish(link)
        stage.record = context.scorebook.high_score(session.setup.mode)
        new_record = 0 < self.own_record == stage.record == points_of(session.run)
        context.page.emit(
            "gameover",
            score=session.run.score,
            highScore=stage.record,
            newRecord=new_record,
            mode=session.setup.mode,
            level=session.ranked_level,
            seed=session.setup.seed,
            replay=context.config.url + link,
            practice=self.plan.practice,
        )
        self.go(ShowResult(self.plan, stage, link, new_record, then_restart))

    def restart(self) -> None:
        self.go(StartRun(self.context.planner.again(self.plan)))

    def menu(self) -> Menu | None:
        game, run = self.context.game, self.session.run
        if self.state is State.OVER:
            return game.interlude(run, self.shell)
        if self.state is State.PLAYING:
            return None
        buttons = Button(tr("Resume"), self._resume), *game.pause_buttons(run, self.shell)
        return Menu(tr("Paused"), [*buttons, *self.exit_buttons(), HostControl("sound")])

    def exit_buttons(self) -> list[Item]:
        return [Button(tr("Restart"), self.restart, minor=True), Button(tr("End Run"), self.end, minor=True)]

    def _give_up_menu(self) -> Menu:
        keep_playing = Button(tr("Keep Playing"), self.context.menus.back)
        return Menu(
            tr("Give Up?"),
            [Text(tr("The clock is running. Your points count.")), keep_playing, *self.exit_buttons()],
        )

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        if self.state is State.PLAYING:
            self._medals.draw(surface)
        centre = surface.get_rect().center
        if self._rewinding:
            write(surface, tr("Rewind"), (centre[0], 12), "y")
        elif self.state is State.PLAYING and self.count_in:
            write(surface, str((self.count_in * 3 - 1) // COUNT_IN_TICKS + 1), centre, "y", 5)
