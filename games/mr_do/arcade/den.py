"""The den in the centre, the treat that takes its place, and walkers that lose their patience."""

from bgc_engine.grid import manhattan
from bgc_engine.rules import Event

from .. import events as ev
from ..board import CENTRE, Monster
from ..monsters import steps_by_tunnel
from ..state import Part, RunState
from ..treat import TREAT_TICKS, take_treat

FIRST_OUT_TICKS = 45
GAP_MOVES = 7
"""The time between one monster and the next, in a monster's moves."""
STRETCH_TICKS = 24
"""A monster that has just come out stands still for this long, so that it catches nobody unawares."""
PATIENCE_MOVES = 10
DETOUR_STEPS = 6
"""A walker is thwarted while the tunnels' way to the player is longer than the straight one by this."""
CHANGING_TICKS = 40


class Den(Part):
    """Monsters come out one by one. After a lost life, those that are left go back in."""

    wait = 0

    def take_places(self, game: RunState) -> None:
        board = game.board
        board.den += len(board.monsters)
        board.monsters = []
        self.wait = FIRST_OUT_TICKS

    def tick(self, game: RunState, events: list[Event]) -> None:
        board = game.board
        self.wait = max(0, self.wait - 1)
        in_the_door = CENTRE in (board.player.cell, game.ball and game.ball.cell) or not board.is_free(CENTRE)
        if board.den and not (self.wait or in_the_door):
            monster = Monster(CENTRE, digs=False)
            monster.wait = STRETCH_TICKS
            board.monsters.append(monster)
            board.den -= 1
            self.wait = GAP_MOVES * game.tuning.interval
            events.append(ev.Emerged(CENTRE))


class DenTreat(Part):
    """Once in a level, the treat lies where the empty den was, until it is taken."""

    taken = False

    def begin_level(self, game: RunState) -> None:
        self.taken = False

    def take_places(self, game: RunState) -> None:
        game.treat = 0

    def tick(self, game: RunState, events: list[Event]) -> None:
        if take_treat(game, events):
            self.taken = True
        elif not (game.board.den or game.treat or self.taken):
            game.treat = TREAT_TICKS
            events.append(ev.TreatShown())


class Impatience(Part):
    """A walker that is cut off from the player, or has a long way round, turns into a digger."""

    def tick(self, game: RunState, events: list[Event]) -> None:
        board = game.board
        for monster in board.monsters:
            # It is judged once a move, on the tick before it makes one.
            if monster.digs or monster.wait != 1:
                continue
            steps = steps_by_tunnel(board, monster.cell)
            thwarted = steps is None or steps - manhattan(monster.cell, board.player.cell) >= DETOUR_STEPS
            monster.thwarted = monster.thwarted + 1 if thwarted else 0
            if monster.thwarted == PATIENCE_MOVES:
                monster.digs, monster.wait, monster.thwarted = True, CHANGING_TICKS, 0
                events.append(ev.Changed(monster.cell))
