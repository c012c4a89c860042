"""One run: three lives, and as many levels as they last."""

from typing import TypeVar

from bgc_engine.grid import ahead, manhattan, neighbours, runs_straight_on
from bgc_engine.rng import Rng
from bgc_engine.rules import Direction, Event, Input, Setup

from . import apples, monsters
from . import events as ev
from .ball import Ball
from .board import START, Actor, Apple, Monster, field
from .levels import STUN_TICKS, tuning_of
from .modes import RECIPES
from .state import ALL_CHERRIES, ALL_MONSTERS, STEP_TICKS, Part, RunState

LIVES = 3
MISS_TICKS = 120
DYING_TICKS = 110
CHEERING_TICKS = 120
_FLICK_CLEARANCE = 3
"""A flick stops this many cells short of a monster."""

CHERRY_POINTS = 50
BALL_POINTS = 200
APPLE_POINTS = 300

NEXT_LEVEL, END_RUN = range(2)
"""The picks between levels."""

_P = TypeVar("_P", bound=Part)


class MrDoRun(RunState):
    """The rules that every mode shares, and the calls to the parts that this one switches on."""

    def __init__(self, setup: Setup) -> None:
        self.level = setup.level
        self.lives = LIVES
        self.picked = self.kills = 0
        self.bounces = 0
        """How often the last ball to hit a monster had bounced."""
        self._setup = setup
        self.rng = Rng(setup.seed)
        self.parts = [kind() for kind in RECIPES[setup.mode].parts]
        for part in self.parts:
            part.begin_run(self)
        self._begin_level()

    def has(self, kind: type[Part]) -> bool:
        """Say whether this mode switches a part on."""
        return kind in RECIPES[self._setup.mode].parts

    def part(self, kind: type[_P]) -> _P:
        return next(part for part in self.parts if isinstance(part, kind))

    @property
    def bonus(self) -> int:
        """What the level's clearing has paid, while the victory sequence runs."""
        return self.win.bonus if self.win else 0

    @property
    def playing(self) -> bool:
        return not (self.culprit or self.win)

    @property
    def has_ball(self) -> bool:
        return not (self.ball or self.cooldown)

    def takes_move(self) -> bool:
        return self.playing and self.board.player.ticks_left <= 1

    def can_move(self, direction: Direction) -> bool:
        cell = ahead(self.board.player.cell, direction)
        return apples.can_push(self.board, cell, direction) if cell in self.board.apples else cell in field()

    def carries_on(self, direction: Direction) -> bool:
        """Carry a flick on only along a tunnel. Digging by itself would loosen apples and let monsters in."""
        board, here = self.board, self.board.player.cell
        onward = ahead(here, direction)
        tunnels = list(filter(board.is_open, (*neighbours(here), *neighbours(board.player.origin))))
        monster_ahead = any(
            manhattan(onward, monster.cell) < min(_FLICK_CLEARANCE, manhattan(here, monster.cell))
            for monster in board.monsters
        )
        apple_above = any(
            x == onward[0] and y < onward[1] and (it.wobble or it.fallen)
            for (x, y), it in board.apples.items()
        )
        return runs_straight_on(here, direction, tunnels) and not (monster_ahead or apple_above)

    def step(self, given: Input) -> list[Event]:
        events: list[Event] = []
        if self.playing:
            self.started = self.started or bool(given.move or given.fire)
            if self.started:
                self._play(given, events)
        elif self.waiting:
            self._answer(given.pick, events)
        elif not self.over:
            self._run_sequence(events)
        return events

    def _begin_level(self) -> None:
        self.tuning = tuning_of(self._setup, self.level)
        self.board = RECIPES[self._setup.mode].generate(self._setup.seed, self.level, self.tuning)
        self.started = False
        self.kills_before_level = self.kills
        for part in self.parts:
            part.begin_level(self)
        self._take_places(self.tuning.opening_stun)

    def _take_places(self, stun: int) -> None:
        board = self.board
        board.player = Actor(START, Direction.UP)
        board.apples = {cell: apple for cell, apple in board.apples.items() if not apple.fallen}
        monsters.send_home(board, self.tuning.interval)
        self.stun = stun
        self.put_ball_away(0)
        self.culprit: Monster | Apple | None = None
        """What has caught the player, while the death sequence runs."""
        self.win = None
        self.sequence = 0
        """How many ticks either sequence has run."""
        for part in self.parts:
            part.take_places(self)

    def _run_sequence(self, events: list[Event]) -> None:
        self.sequence += 1
        if self.sequence < (CHEERING_TICKS if self.win else DYING_TICKS):
            return
        if self.win:
            for part in self.parts:
                part.end_level(self)
            if not self.waiting:
                self._next_level(events)
        elif self.lives:
            self._take_places(STUN_TICKS)
            events.append(ev.Respawned())
        else:
            self.over = True

    def _answer(self, pick: int | None, events: list[Event]) -> None:
        self.waiting = pick not in (NEXT_LEVEL, END_RUN)
        self.over = pick == END_RUN
        if pick == NEXT_LEVEL:
            self._next_level(events)

    def _next_level(self, events: list[Event]) -> None:
        self.level += 1
        self._begin_level()
        events.append(ev.LevelBegan())

    def _play(self, given: Input, events: list[Event]) -> None:
        """Play one tick.

        Things move one at a time, and each move is checked, so that nothing passes through anything.
        """
        self._move_player(given.move, events)
        self._move_ball(given.fire, events)
        self._move_apples(events)
        self._move_monsters(events)
        for part in self.parts:
            part.tick(self, events)
        board = self.board
        if not (board.monsters or board.den):
            self.win = self.win or ALL_MONSTERS
        elif not board.cherries:
            self.win = self.win or ALL_CHERRIES
        if self.win:
            self.culprit = None
            self.score += self.bonus
            self.cleared += 1
            events.append(ev.Cleared(self.bonus))
        elif self.culprit:
            self.lives -= 1
            events.append(ev.Caught(isinstance(self.culprit, Apple)))

    def _move_player(self, move: Direction | None, events: list[Event]) -> None:
        board, player = self.board, self.board.player
        player.tick()
        if player.ticks_left or not move or not self.can_move(move):
            return
        player.move(move, STEP_TICKS)
        cell = player.cell
        if cell in board.apples:
            apples.push(board, cell, move, STEP_TICKS, events)
        player.digging = board.dig(cell)
        if cell in board.cherries:
            board.cherries -= {cell}
            self.score += CHERRY_POINTS
            self.picked += 1
            events.append(ev.Picked(cell))
        elif player.digging:
            events.append(ev.Dug(cell))
        self.culprit = next((monster for monster in board.monsters if monster.cell == cell), None)

    def _move_ball(self, fire: bool, events: list[Event]) -> None:
        if self.cooldown:
            self.cooldown -= 1
            if not self.cooldown:
                events.append(ev.Recharged())
        if fire and self.has_ball and not self.culprit:
            self.ball = Ball(self.board.player.cell, self.board.player.facing)
            events.append(ev.Thrown())
        elif fire:
            events.append(ev.Fumbled())
        self._lose_squashed_ball(events)
        if ball := self.ball:
            leaving = ball.cell
            if ball.fly(self.board, self.rng):
                events.append(ev.Bounced(leaving))
            if ball.spent:
                self.put_ball_away(MISS_TICKS)
                events.append(ev.Missed(ball.cell))
            for monster in self.board.monsters:
                if self._ball_hits(monster, events):
                    break

    def _ball_hits(self, monster: Monster, events: list[Event]) -> bool:
        if not (self.ball and monster.covers(self.ball.cell)):
            return False
        self.bounces = self.ball.bounces
        self.put_ball_away(self.tuning.recharge)
        self._kill(monster, events)
        return True

    def _lose_squashed_ball(self, events: list[Event]) -> None:
        if self.ball and self.ball.cell in self.board.apples:
            events.append(ev.Missed(self.ball.cell))
            self.put_ball_away(MISS_TICKS)

    def _move_apples(self, events: list[Event]) -> None:
        board = self.board
        for apple in list(board.apples.values()):
            if apples.settle(board, apple, events):
                for monster in [it for it in board.monsters if it.covers(apple.cell) and not it.eats_apples]:
                    apple.crushed += 1
                    self._kill(monster, events, apple.crushed)
                if apple.cell == board.player.cell:
                    self.culprit = apple
                self._lose_squashed_ball(events)

    def _move_monsters(self, events: list[Event]) -> None:
        if self.stun:
            self.stun -= 1
            return
        board = self.board
        for monster in list(board.monsters):
            monster.tick()
            monster.wait -= 1
            if monster.wait or monster is self.culprit:
                continue
            monsters.take_turn(board, monster, self.tuning, self.rng)
            if not self._ball_hits(monster, events) and monster.cell == board.player.cell:
                self.culprit = self.culprit or monster

    def _kill(self, monster: Monster, events: list[Event], crushed: int = 0) -> None:
        """Remove a monster and score it. Each further monster under one apple is worth twice the last."""
        points = APPLE_POINTS * 2 ** (crushed - 1) if crushed else BALL_POINTS
        self.board.monsters.remove(monster)
        self.score += points
        self.kills += 1
        events.append(ev.Killed(monster.position, monster.kind, points, crushed))
