"""The title screen of a game that saves."""

from ..._core.session import SEEK_SECONDS, Session
from ...language import tr
from ...menus import Button, Menu, Text
from ..context import Context
from ..title import Title
from ..transitions import LoadSavedRun
from .saved_runs import SavedRun, SavedRuns


class SavingTitle(Title):
    """Leads with Continue, and asks before Start Game ends a saved run."""

    def __init__(self, context: Context, warning: str = "") -> None:
        super().__init__(context, warning)
        self._saved_runs = SavedRuns(context)
        self._unscored = [
            (saved, Session(context.game, saved.replay.setup, saved.replay.codes))
            for saved in self._saved_runs.newest_first()[::-1]
            if saved.score is None
        ]
        """Runs that release 0.1.0 saved, each with the session that is working out its score."""

    def advance(self, now: float) -> float | None:
        if not self._unscored:
            return super().advance(now)
        saved, session = self._unscored[0]
        if session.seek(len(session.codes), SEEK_SECONDS):
            del self._unscored[0]
            # Another tab may have ended it meanwhile.
            if saved in self._saved_runs.newest_first():
                self._saved_runs.write(session, saved.link, in_place_of=saved.id)
            self.context.menus.refresh()
        return 0

    def _run_to_replace(self) -> SavedRun | None:
        """Find the saved run that a new one would replace. A run on a chosen seed is never saved."""
        planner = self.context.planner
        runs = self._saved_runs.newest_first() if planner.seed is None else []
        return next((saved for saved in runs if saved.replay.setup.mode == planner.mode.id), None)

    def start_buttons(self) -> list[Button]:
        runs, leading = self._saved_runs.newest_first(), self._run_to_replace()
        buttons = [Button(tr("Start Game"), self._start_or_ask, minor=bool(leading))]
        if leading:
            buttons.insert(0, self._continue_button(leading))
        elif runs:
            buttons.append(self._continue_button(runs[0], minor=True))
        if len(runs) > 1:
            buttons.append(Button(tr("Saved Runs"), lambda: self.context.menus.show(self._list), minor=True))
        return buttons

    def _describe(self, saved: SavedRun) -> str:
        return self._saved_runs.describe(saved.replay.setup.mode, saved.level, saved.score)

    def _continue_button(self, saved: SavedRun, minor: bool = False) -> Button:
        return Button(tr("Continue") + "\n" + self._describe(saved), lambda: self._continue(saved), minor)

    def _list(self) -> Menu:
        buttons = map(self._continue_button, self._saved_runs.newest_first())
        return self.context.menus.with_back(tr("Saved Runs"), *buttons)

    def _continue(self, shown: SavedRun) -> None:
        """Load a saved run.

        Another tab may have taken it further, or ended it, since its button was shown.
        """
        if latest := next(filter(shown.is_part_of, self._saved_runs.newest_first()), None):
            self.go(LoadSavedRun(latest.id, latest.replay, give_up=False))
        else:
            self.warning = tr("That run has been ended in another tab.")
            self.context.menus.close_all()

    def _start_or_ask(self) -> None:
        menus, saved = self.context.menus, self._run_to_replace()
        if not saved:
            self.restart()
            return
        at_stake = tr(
            "A new game ends it: {run}. It goes to your records, and cannot be continued.",
            run=self._describe(saved),
        )
        give_up = Button(tr("End It and Start"), lambda: self._give_up(saved), minor=True)
        menu = menus.with_back(
            tr("You Have a Saved Run"), Text(at_stake), self._continue_button(saved), give_up
        )
        menus.show(lambda: menu)
        menus.guard()

    def _give_up(self, asked_about: SavedRun) -> None:
        if asked_about == self._run_to_replace():
            self.go(LoadSavedRun(asked_about.id, asked_about.replay, give_up=True))
        else:
            # Another tab has changed what is at stake, so the answer no longer holds.
            self.context.menus.back()
            self._start_or_ask()
