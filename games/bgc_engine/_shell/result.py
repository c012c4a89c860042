"""The result screen. The run is already in the records when it opens."""

import pygame

from .._core.clock import Clock
from .._core.session import SEEK_SECONDS
from .._core.signals import Layout, State
from ..effects import Effects
from ..language import tr, tr_plural
from ..menus import Button, Item, Menu, Text
from ..sound import Sound, Voice
from .context import Context
from .medals import medals_button, names_line
from .plans import RunKind
from .scene import Scene
from .share import share_button
from .transitions import ShowResult, StartRun

AFTERGLOW_TICKS = 200
FANFARE = Sound(
    Voice("square", ". . . . . . G4 C5 E5 G5 - E5 G5 - C6 - - -", 0.09, 0.3),
    Voice("triangle", ". . . . . . C3 - G3 - C4 - B3 - C4 - - -", 0.09),
)


class Result(Scene):
    """The score and what it means, over the run's last picture."""

    state = State.OVER

    def __init__(self, context: Context, outcome: ShowResult) -> None:
        super().__init__(context, outcome.stage)
        self._outcome = outcome
        self.caption = context.planner.describe(outcome.plan.setup.mode, outcome.plan.kind_name)
        self.layout = Layout.RESULT if context.game.restart_on_move else Layout.PANEL
        self._ticks = self._width = 0
        self._clock = Clock()
        self._confetti = Effects(self.stage.calm)
        announcement = tr("Game over. Score {score}.", score=self.stage.session.run.score)
        if outcome.new_record:
            self.stage.play(FANFARE)
            announcement += " " + tr("New record!")
        self.stage.say(announcement)

    def restart(self) -> None:
        self.go(StartRun(self.context.planner.again(self._outcome.plan)))

    def advance(self, now: float) -> float | None:
        """Let the picture settle, under confetti if it is a record, and then go still."""
        stage, menus = self.stage, self.context.menus
        if self._outcome.then_restart and not menus.has_submenu:
            self.restart()
        rival = stage.rival_session
        if rival and not rival.ended:
            rival.seek(len(rival.codes), SEEK_SECONDS)
            menus.refresh()
            return 0
        for _ in self._clock.ticks(now)[: AFTERGLOW_TICKS - self._ticks]:
            if self._outcome.new_record and self._ticks % 12 == 0 and self._ticks < AFTERGLOW_TICKS / 2:
                at = self._width * (self._ticks * 7 % 100) / 100, self._ticks % 36
                self._confetti.burst(at, "yPClRw", 24, speed=1.6, gravity=0.04, ticks=90)
            self._ticks += 1
            self._confetti.tick()
            stage.view.tick(())
            stage.stale = True
        return 0 if self._ticks < AFTERGLOW_TICKS else None

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        self._width = surface.width
        self._confetti.draw(surface)

    def menu(self) -> Menu:
        context, plan, session = self.context, self._outcome.plan, self.stage.session
        game, run = context.game, session.run
        items: list[Item] = [Text(str(run.score), "big"), self._verdict()]
        if plan.kind is RunKind.DAILY and (streak := context.scorebook.streak()):
            items.append(Text(tr_plural("{count}-day streak", "{count}-day streak", streak), "note"))
        if self.caption:
            items.append(Text(self.caption, "note"))
        earned = context.scorebook.earned() if plan.kind is RunKind.RANKED else {}
        won = [it.name for it in context.scorebook.medals if earned.get(it.id) == plan.setup.seed]
        items += names_line(
            lambda names: tr_plural("Medal: {names}", "Medals: {names}", len(won), names=names), won
        )
        items += *game.summary(run), Button(tr("Play Again"), self.restart)
        items += share_button(context, self._outcome.link, session.tick), self.title_button()
        items += medals_button(context)
        items += game.result_items(run, context.shell(plan.setup.mode), plan.kind is RunKind.RANKED)
        if game.restart_on_move:
            items.append(Text(tr("An arrow plays again. Tab goes to the other buttons."), "keys"))
        return Menu(tr("Game Over"), items)

    def _verdict(self) -> Text:
        """Say how the score compares with the record, the day's best or the rival's."""
        plan, stage = self._outcome.plan, self.stage
        if self._outcome.new_record:
            return Text(tr("New Record!"), "cheer")
        if rival := stage.rival_session:
            if not rival.ended:
                return Text(tr("Adding up your rival's score ..."))
            target = rival.run.score
            lead = stage.session.run.score - target
            if lead > 0:
                return Text(tr("You beat your rival's {score}", score=target), "cheer")
            if lead < 0:
                return Text(tr("You fell short of your rival's {score}", score=target))
            return Text(tr("You matched your rival's {score}", score=target))
        if plan.kind is RunKind.DAILY:
            return Text(
                tr("Best of the day: {score}", score=self.context.scorebook.rank_of("daily", plan.day))
            )
        if plan.kind is RunKind.RANKED:
            return Text(tr("High Score: {score}", score=stage.record))
        return Text(
            tr("Practice sets no record.") if plan.practice else tr("A chosen seed sets no record."), "note"
        )
