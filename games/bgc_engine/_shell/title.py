"""The title screen, its menus, and the bot that plays a demo when it is left alone."""

from collections.abc import Callable

from .._core.clock import Clock
from .._core.replay import MAX_LEVEL
from .._core.session import Session
from .._core.signals import Layout, Signal, SignalKind, State
from ..language import tr, tr_later, tr_plural
from ..menus import Button, Choice, HostControl, Item, Menu, Slider, Text
from ..rules import TICKS_PER_SECOND, Input, Run
from .context import Context
from .medals import medals_button
from .plans import RunKind, RunPlan, utc_day
from .scene import Scene
from .stage import RunStage
from .transitions import StartRun, WatchReplay

DEMO_AFTER_MS = 12_000
DEMO_TICKS = 45 * TICKS_PER_SECOND
BACKDROP_SEED = 1
SPEEDS = {tr_later("Half"): 0.5, "3/4": 0.75, tr_later("Full"): 1}


def _silent_stage(context: Context, seed: int) -> RunStage:
    return RunStage(context, Session(context.game, context.planner.setup(seed)), silent=True)


class Title(Scene):
    """Where the player chooses a mode and a kind of run."""

    state = State.MENU
    layout = Layout.TITLE

    def __init__(self, context: Context, warning: str = "") -> None:
        super().__init__(context, _silent_stage(context, BACKDROP_SEED))
        self.warning = warning
        self._clock = Clock()
        self._bot: Callable[[Run], Input] | None = None
        self._demo_at: float | None = context.menus.now + DEMO_AFTER_MS
        self._practice_speed = 0
        self._practice_level = 1

    def signal(self, signal: Signal) -> None:
        context = self.context
        self._demo_at = signal.at + DEMO_AFTER_MS
        if self._bot:
            self._show_demo(None)
        if signal.kind is SignalKind.DAILY:
            context.menus.close_all()
            context.menus.show(self._daily)
        elif signal.kind is SignalKind.STORED:
            context.menus.refresh()
        planner = context.planner
        mode = planner.default_mode if context.menus.is_showing(self._daily) else planner.mode
        self.stage.record = context.scorebook.high_score(mode.id)

    def advance(self, now: float) -> float | None:
        context = self.context
        if self.stage.calm or context.page.away or context.menus.has_submenu:
            return None
        if self._demo_at is not None:
            if now < self._demo_at:
                return self._demo_at - now
            # It is shown once only, so that a forgotten tab goes quiet.
            self._demo_at = None
            seed = context.planner.setup(None).seed
            if bot := context.game.new_bot(seed):
                self._show_demo(bot, seed)
        for _ in self._clock.ticks(now):
            session = self.stage.session
            if self._bot and (session.run.over or session.tick >= DEMO_TICKS):
                self._show_demo(None)
            if self._bot:
                self.stage.view.tick(session.step(self._bot(session.run)))
                self.stage.stale = True
        return 0 if self._bot else None

    def _show_demo(self, bot: Callable[[Run], Input] | None, seed: int = BACKDROP_SEED) -> None:
        """Start a bot's demo, with the menu as a bar under the board. With no bot, put the title back."""
        self._bot = bot
        self.stage = _silent_stage(self.context, seed)
        self.layout, self.caption = (Layout.BAR, tr("Demo")) if bot else (Layout.TITLE, "")
        self._clock.restart()
        self.context.menus.refresh()

    def start_buttons(self) -> list[Button]:
        return [Button(tr("Start Game"), self.restart)]

    def menu(self) -> Menu:
        menus, seed = self.context.menus, self.context.planner.seed
        buttons = [
            *self.start_buttons(),
            Button(tr("Settings"), lambda: menus.show(self._settings), minor=True),
            Button(tr("More"), lambda: menus.show(self._more), minor=True),
        ]
        if self._bot:
            return Menu("", [buttons[0], *buttons[-2:]])
        items: list[Item] = [Text(self.warning, "warning")] if self.warning else []
        items += *self._mode_choice(), *buttons
        if seed is not None:
            items.append(Text(tr("Seed {seed}: this run sets no record.", seed=seed), "note"))
        return Menu("", items)

    def _mode_choice(self) -> list[Item]:
        game, planner = self.context.game, self.context.planner

        def choose(index: int) -> None:
            planner.mode = game.modes[index]
            self.context.scorebook.prefer_mode(planner.mode.id)

        labels = [mode.label for mode in game.modes]
        choice = Choice(tr(game.mode_label), labels, game.modes.index(planner.mode), choose)
        return [choice, Text(planner.mode.blurb, "note")] if len(labels) > 1 else []

    def _settings(self) -> Menu:
        context = self.context
        devices = HostControl("sound"), HostControl("keys")
        own = context.game.settings(context.shell(context.planner.mode.id))
        return context.menus.with_back(tr("Settings"), *self._mode_choice(), *devices, *own)

    def _daily_items(self) -> list[Item]:
        game, planner = self.context.game, self.context.planner
        note = tr("One seed for everyone, new each day.")
        if len(game.modes) > 1:
            note += " " + tr("{label}: {mode}.", label=tr(game.mode_label), mode=planner.default_mode.label)
        if game.saves:
            note += " " + tr("It cannot be saved part-way.")
        start = Button(tr("Daily Run"), lambda: self.go(StartRun(planner.daily())))
        return [start, *self._daily_standing(), Text(note, "note")]

    def _daily_standing(self) -> list[Item]:
        scorebook, today = self.context.scorebook, utc_day()
        streak = scorebook.streak()
        has_played = scorebook.records.row("daily", today)
        best = (
            tr("Today's best: {score}", score=scorebook.rank_of("daily", today))
            if has_played
            else tr("Not played today")
        )
        return (
            [
                Text(
                    tr_plural(
                        "{today}. {count}-day streak.", "{today}. {count}-day streak.", streak, today=best
                    )
                )
            ]
            if streak
            else []
        )

    def _daily(self) -> Menu:
        return self.context.menus.with_back(tr("Today's Run"), *self._daily_items())

    def _more(self) -> Menu:
        context = self.context
        items = [*self._daily_items(), Button(tr("Practice"), lambda: context.menus.show(self._practice))]
        if best := context.scorebook.best_replay(context.planner.mode.id):
            items.append(Button(tr("Watch Best Run"), lambda: self.go(WatchReplay(best, own=True))))
        return context.menus.with_back(tr("More"), *items, *medals_button(context), HostControl("open"))

    def _practice(self) -> Menu:
        game, planner = self.context.game, self.context.planner
        reached = self.context.scorebook.rank_of("reached", planner.mode.id) if game.has_levels else 1
        top = max(1, min(reached, MAX_LEVEL))
        level = min(max(1, self._practice_level), top)
        items: list[Item] = [
            Text(tr("Speed")),
            Choice(tr("Speed"), list(map(tr, SPEEDS)), self._practice_speed, self._choose_speed),
        ]
        if top > 1:
            items += (
                Text(tr("Level {level}", level=level)),
                Slider(tr("Level"), level, 1, top, self._choose_level),
            )
        speed = list(SPEEDS.values())[self._practice_speed]
        plan = RunPlan(RunKind.PRACTICE, planner.setup(planner.seed, level=level), speed=speed)
        note = tr("Practice sets no record.")
        if game.has_levels:
            note = tr("Hold R, or Rewind, to go back up to 15 seconds.") + " " + note
        items += Text(note, "note"), Button(tr("Start Practice"), lambda: self.go(StartRun(plan)))
        return self.context.menus.with_back(tr("Practice"), *items)

    def _choose_speed(self, index: int) -> None:
        self._practice_speed = index

    def _choose_level(self, level: int) -> None:
        self._practice_level = level
