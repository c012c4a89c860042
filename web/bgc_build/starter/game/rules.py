"""The rules. They use no pygame, clock or `random`, so a seed and the inputs make a whole replay."""

from bgc_engine.rng import Rng
from bgc_engine.rules import TICKS_PER_SECOND, Event, Input, Run, Setup

WIDTH, HEIGHT = 192, 160
"""The same as `size` in game.toml."""
SEABED = HEIGHT - 14
LIVES = 3
PEARL_POINTS = 10
POP_POINTS = 5
PEARLS_PER_LEVEL = 5
SWIM_SPEED = 1.6
PUFF_TICKS = TICKS_PER_SECOND
BREATH_TICKS = 4 * TICKS_PER_SECOND
SAFE_TICKS = 2 * TICKS_PER_SECOND


class Collected(Event):
    """The fish has taken a pearl."""

    at: tuple[float, float]


class Popped(Event):
    """The puffed-up fish has popped a jellyfish."""

    at: tuple[float, float]
    points: int


class Puffed(Event):
    """The fish has puffed up."""


class Stung(Event):
    """A jellyfish has cost a life."""


class LevelUp(Event):
    """The jellyfish now come thicker and faster."""


class Body:
    """Something in the water: where its middle is, and how many pixels it moves in a tick."""

    def __init__(self, x: float, y: float, dx: float = 0, dy: float = 0) -> None:
        self.x, self.y, self.dx, self.dy = x, y, dx, dy

    def is_near(self, other: "Body", reach: float) -> bool:
        across, down = other.x - self.x, other.y - self.y
        return across * across + down * down < reach * reach


class Dive(Run):
    """The whole state of one run."""

    def __init__(self, setup: Setup) -> None:
        self.rng = Rng(setup.seed)
        self.level = setup.level
        self.lives = LIVES
        self.pearls = self.pops = self.chain = 0
        self.fish = Body(WIDTH / 2, SEABED / 2)
        self.jellies: list[Body] = []
        self.pearl = self._new_pearl()
        # These count down, in ticks.
        self.puffed = self.breathless = self.safe = self.next_jelly = 0

    def step(self, given: Input) -> list[Event]:
        """Advance one tick, and return what happened.

        The engine calls this 60 times a second, on any display.
        """
        if self.over:
            return []
        self.puffed = max(0, self.puffed - 1)
        self.breathless = max(0, self.breathless - 1)
        self.safe = max(0, self.safe - 1)
        self._swim(given)
        self._drift()
        return [*self._puff(given), *self._collect(), *self._meet_jellies()]

    def _swim(self, given: Input) -> None:
        fish = self.fish
        dx, dy = (given.move.dx, given.move.dy) if given.move else (0, 0)
        # The fish eases towards the speed that is asked for, so it glides round corners.
        fish.dx += (dx * SWIM_SPEED - fish.dx) / 6
        fish.dy += (dy * SWIM_SPEED - fish.dy) / 6
        fish.x = min(max(fish.x + fish.dx, 8), WIDTH - 8)
        fish.y = min(max(fish.y + fish.dy, 8), SEABED - 4)

    def _drift(self) -> None:
        for jelly in self.jellies:
            jelly.x += jelly.dx
            jelly.y += jelly.dy
            if not 4 <= jelly.y <= SEABED - 6:
                jelly.dy = -jelly.dy
        self.jellies = [jelly for jelly in self.jellies if -10 < jelly.x < WIDTH + 10]
        self.next_jelly -= 1
        if self.next_jelly < 0:
            self.next_jelly = 200 // (self.level + 2)
            speed = self.rng.between(35, 55 + 8 * self.level) / 100
            x, dx = self.rng.choice([(-8, speed), (WIDTH + 8, -speed)])
            y, dy = self.rng.between(6, SEABED - 8), self.rng.between(-15, 15) / 100
            self.jellies.append(Body(x, y, dx, dy))

    def _puff(self, given: Input) -> list[Event]:
        if not given.fire or self.breathless:
            return []
        self.puffed, self.breathless, self.chain = PUFF_TICKS, BREATH_TICKS, 0
        return [Puffed()]

    def _collect(self) -> list[Event]:
        if not self.fish.is_near(self.pearl, 12):
            return []
        events: list[Event] = [Collected((self.pearl.x, self.pearl.y))]
        self.score += PEARL_POINTS
        self.pearls += 1
        self.pearl = self._new_pearl()
        if self.pearls % PEARLS_PER_LEVEL == 0:
            self.level += 1
            self.cleared += 1
            events.append(LevelUp())
        return events

    def _meet_jellies(self) -> list[Event]:
        events: list[Event] = []
        for jelly in list(self.jellies):
            if self.puffed and self.fish.is_near(jelly, 16):
                self.jellies.remove(jelly)
                self.pops += 1
                self.chain += 1
                self.score += POP_POINTS * self.chain
                events.append(Popped((jelly.x, jelly.y), POP_POINTS * self.chain))
            elif not self.safe and self.fish.is_near(jelly, 9):
                self.lives -= 1
                self.safe = SAFE_TICKS
                self.over = self.lives == 0
                events.append(Stung())
        return events

    def _new_pearl(self) -> Body:
        while True:
            pearl = Body(self.rng.between(20, WIDTH - 20), self.rng.between(14, SEABED - 10))
            if not pearl.is_near(self.fish, 50):
                return pearl
