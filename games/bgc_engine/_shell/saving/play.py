"""A ranked run of a game that saves."""

from collections.abc import Callable
from functools import partial

from ..._core.replay import OWN_HOURS, ReplayError, decode
from ..._core.session import Session
from ..._core.signals import State
from ...language import tr, tr_later
from ...menus import Button, Item, Menu, Text
from ...rules import Input
from ..context import Context
from ..plans import RunKind, RunPlan
from ..play import COUNT_IN_TICKS, Play
from ..scorebook import points_of
from ..transitions import ResumeSavedRun, ToTitle
from .saved_runs import SavedRuns

TOO_LONG = tr_later("A run of over {hours} hours cannot be saved any further. Its points still count.")


class SavingPlay(Play):
    """Saves the run at every checkpoint once it has points, and asks before anything ends it."""

    def __init__(self, context: Context, plan: RunPlan, session: Session | None = None) -> None:
        super().__init__(context, plan, session)
        self._saved_runs = SavedRuns(context)
        self._row_id = ""
        """The row that this tab has loaded or written last, which is the only one that it may replace."""
        self._saved_tick = self.session.tick
        self._too_long = False

    @classmethod
    def resumed(cls, context: Context, transition: ResumeSavedRun) -> "SavingPlay":
        loaded, session = transition
        play = cls(context, RunPlan(RunKind.RANKED, session.setup), session)
        play._row_id = play.entered_as = loaded.row_id
        if play._holds_the_best_run():
            play.own_record = points_of(session.run)
        play.keep_points()
        if loaded.give_up:
            play.end(then_restart=True)
        else:
            play.count_in = COUNT_IN_TICKS if session.run.started and not session.run.waiting else 0
            play.interrupt()
        return play

    def _holds_the_best_run(self) -> bool:
        """Say whether the record is one that this run set before it was saved."""
        best = self.context.scorebook.best_replay(self.session.setup.mode)
        try:
            return decode(best, OWN_HOURS).setup == self.session.setup
        except ReplayError:
            return False

    @property
    def _worth_saving(self) -> bool:
        return bool(self._row_id or self.session.run.cleared or self.session.run.score)

    def checkpoint(self) -> None:
        if self._worth_saving and self._saved_tick != self.session.tick and not self.finished:
            self._save()

    def _save(self) -> None:
        link = self.link()
        self.keep_points(link)
        row_id = self._saved_runs.write(self.session, link, in_place_of=self._row_id)
        self._row_id, self._too_long = row_id or self._row_id, not row_id
        self._saved_tick = self.session.tick

    def put_aside(self) -> None:
        self.checkpoint() if self._worth_saving else super().put_aside()

    def close(self) -> None:
        """Save the run as it is left. A run that is saved has not ended."""
        self.checkpoint() if self._worth_saving else super().close()

    def finish(self, link: str) -> None:
        super().finish(link)
        if self._row_id:
            self._saved_runs.remove(self._row_id)

    def choose(self, pick: int) -> None:
        play_it = partial(super().choose, pick)
        if self.state is not State.PLAYING and not self.finished and self.session.would_end(Input(pick=pick)):
            self._ask(tr("End Run"), play_it)
        else:
            play_it()

    def _ask(self, label: str, action: Callable[[], None]) -> None:
        """Ask before doing `action`, which ends the run, unless there is nothing to lose."""
        if not self._worth_saving:
            action()
            return
        menus, session = self.context.menus, self.session
        run = self._saved_runs.describe(session.setup.mode, session.ranked_level, points_of(session.run))
        items: list[Item] = [
            Text(tr("{run}. It goes to your records, and cannot be continued.", run=run)),
            Button(tr("Keep Playing"), menus.back),
            *self._save_and_quit_items(),
            Button(label, action, minor=True),
        ]
        menus.show(lambda: Menu(tr("End This Run?"), items))
        menus.guard()

    def _save_and_quit(self) -> None:
        self._save()
        if not self._too_long:
            self.go(ToTitle())

    def _save_and_quit_items(self) -> list[Item]:
        return [] if self._too_long else [Button(tr("Save and Quit"), self._save_and_quit, minor=True)]

    def exit_buttons(self) -> list[Item]:
        restart = partial(self.end, then_restart=True) if self._worth_saving else self.restart
        return [
            *self._save_and_quit_items(),
            Button(tr("Restart"), partial(self._ask, tr("Restart"), restart), minor=True),
            Button(tr("End Run"), partial(self._ask, tr("End Run"), self.end), minor=True),
        ]

    def menu(self) -> Menu | None:
        if not (menu := super().menu()):
            return None
        warning = [Text(tr(TOO_LONG, hours=OWN_HOURS), "warning")] if self._too_long else []
        # The pause menu has this among its exit buttons, and an interlude is the game's own.
        leave = self._save_and_quit_items() if self.state is State.OVER and self._worth_saving else []
        return menu._replace(items=[*warning, *menu.items, *leave])
