"""The least game that uses every part of the engine: a point a step to the right, a level every ten."""

from bgc_engine._core.signals import Cue
from bgc_engine.game import Game, Mode, View
from bgc_engine.menus import Button, Menu, Stat, Text
from bgc_engine.rules import Direction, Input, Run
from bgc_engine.sound import Sound, Voice
from bgc_engine.testing import Player

STEP = Sound(Voice("square", "C4"))
GUARD_TICKS = 46
NEXT, STOP = 0, 1


class Walk(Run):
    penalty = 0
    """What a step down costs."""

    def __init__(self, setup):
        self.setup = setup
        self.level = setup.level
        self.ticks = 0
        self.moves = []

    def step(self, given):
        if self.waiting:
            self.waiting, self.over = given.pick is None, given.pick == STOP
            self.level += given.pick == NEXT
            return []
        self.ticks += 1
        self.over = given.fire
        if given.move:
            self.moves.append(given.move)
        if given.move == Direction.DOWN:
            self.score -= self.penalty
        if given.move == Direction.RIGHT:
            self.score += 1
            self.waiting = self.score % 10 == 0
            self.cleared += self.waiting
        return [given.move] if given.move else []


class WalkView(View):
    def __init__(self, run, stage):
        self.run, self.stage = run, stage

    def tick(self, events):
        if events:
            self.stage.play(STEP)

    def draw(self, surface):
        surface.fill((self.run.score % 256, 0, 0))

    def stats(self):
        run = self.run
        figures = {"Score": run.score, "Ticks": run.ticks, "Level": run.level, "Record": self.stage.record}
        return [Stat(*figure) for figure in figures.items()]

    def music(self):
        return STEP


class Toy(Game):
    modes = (Mode("one", "One"), Mode("two", "Two"))
    has_levels = saves = True

    def new_run(self, setup):
        self.latest = Walk(setup)
        return self.latest

    def new_view(self, run, stage):
        return WalkView(run, stage)

    def new_bot(self, seed):
        return lambda run: Input(Direction.RIGHT, pick=0)

    def interlude(self, run, shell):
        return Menu(
            "Clear", [Button("Next", lambda: shell.choose(NEXT)), Button("Stop", lambda: shell.choose(STOP))]
        )

    def finished(self, run, shell):
        shell.records.put("endings", {"id": f"{run.setup.seed} {run.ticks}", "rank": [int(run.score)]})


class UnsavedToy(Toy):
    saves = False


class HostedPlayer(Player):
    """A player that can also do what only a host can: lose the focus, hide the tab, or stall."""

    @property
    def host(self):
        return self._host

    @property
    def screen(self):
        return self.host.screen

    @property
    def sounds(self):
        return self.host.cues[Cue.SOUND]

    @property
    def words(self):
        return " ".join(item.text for item in self.menu.items if isinstance(item, Text))

    @property
    def buttons(self):
        return [item.label for item in self.menu.items if isinstance(item, Button)]

    def go(self, *labels):
        """Press each in turn, once its menu takes presses."""
        for label in labels:
            while self.screen.locked:
                self.wait()
            self.press(label)


class ToyPlayer(HostedPlayer):
    def __init__(self, game=None, game_id="toy", **options):
        self.game = game or Toy()
        super().__init__(self.game, (8, 4), game_id=game_id, **options)

    def walk(self, steps):
        self.hold(Direction.RIGHT)
        self.wait(steps)
        self.release(Direction.RIGHT)

    def next_level(self):
        self.wait(GUARD_TICKS)
        self.press("Next")

    def finish(self, score=0):
        """Walk to `score` and end the run. Gives the gameover event."""
        if score:
            self.walk(score)
        self.fire()
        self.wait(1 + GUARD_TICKS)
        return self.events[-1]

    def play(self, score):
        self.press("Start Game" if self.state == "menu" else "Play Again")
        return self.finish(score)

    def kinds(self):
        return [event["type"] for event in self.events]
