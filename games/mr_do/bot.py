"""A bot that knows where it is, but sees monsters and loose apples a quarter of a second late."""

from typing import NamedTuple

from bgc_engine.grid import Cell, ahead, flood, heading, manhattan, neighbours, shortest_path
from bgc_engine.rng import Rng
from bgc_engine.rules import DIRECTIONS, Direction, Input

from .arcade.parade import LetterMonster
from .arcade.scoring import Diamonds
from .ball import ways_on
from .board import CENTRE, Board, field
from .rules import NEXT_LEVEL, MrDoRun
from .state import STEP_TICKS

REACTION_TICKS = 15
SIGHT = 9
"""In steps. A monster that is further off is no worry."""
THROWING_RANGE = 8
TREAT_REACH = 6
"""It goes this far out of its way for a treat that will not wait."""


class _Glimpse(NamedTuple):
    """Where the bot saw things in one tick."""

    monsters: list[Cell]
    """Only those that can move."""
    diggers: list[Cell]
    loose_apples: list[Cell]
    letter: list[Cell]


class Bot:
    """A bot that gathers cherries, or hunts monsters whenever it has the ball."""

    def __init__(self, seed: int, hunts: bool = False) -> None:
        """Make a bot.

        One that `hunts` goes for the monsters whenever it has the ball, and any other for cherries.
        """
        self._rng = Rng(seed, 0)
        self._hunts = hunts
        self._seen: list[_Glimpse] = []
        self._move: Direction | None = None
        self._rest = 0

    def __call__(self, game: MrDoRun) -> Input:
        board = game.board
        if not game.playing:
            self._seen.clear()
            return Input(pick=NEXT_LEVEL if game.waiting else None)
        self._seen.append(
            _Glimpse(
                [monster.cell for monster in board.monsters if not monster.frozen],
                [monster.cell for monster in board.monsters if monster.digs and not monster.frozen],
                [cell for cell, apple in board.apples.items() if apple.wobble],
                [monster.cell for monster in board.monsters if isinstance(monster, LetterMonster)],
            )
        )
        del self._seen[: -REACTION_TICKS - 1]
        self._rest -= 1
        if not game.takes_move():
            return Input(self._move, game.has_ball and self._in_line(board))
        if self._rest > 0:
            return Input()
        if game.has_ball and self._in_line(board):
            return Input(fire=True)
        self._move = self._steer(game)
        self._rest = STEP_TICKS
        return Input(self._move)

    def _in_line(self, board: Board) -> bool:
        """Say whether a throw is sure to run into a monster, as far as the bot can tell."""
        cell, facing = board.player.cell, board.player.facing
        for step in range(THROWING_RANGE):
            ways = ways_on(board, cell, facing, step == 0)
            if len(ways) != 1:
                break
            facing = ways[0]
            cell = ahead(cell, facing)
            if cell in self._seen[0].monsters:
                return True
        return False

    def _threat(self, board: Board) -> dict[Cell, int]:
        """Count the moves that a monster needs to get to each cell near one. Under a loose apple it is 0."""
        monsters, diggers, loose, _ = self._seen[0]
        steps: dict[Cell, int] = {}
        for cell in flood(monsters, board.tunnels.difference(board.apples), steps):
            if steps[cell] >= SIGHT - 1:
                break
        here = board.player.cell
        for cell in here, *neighbours(here):
            beside = [steps.get(other, SIGHT) + 1 for other in neighbours(cell)]
            through_dirt = [2 * manhattan(cell, digger) - 1 for digger in diggers]
            steps[cell] = min(steps.get(cell, SIGHT), *beside, *through_dirt)
        steps |= {monster.cell: 0 for monster in board.monsters if monster.frozen}
        for cell in loose:
            while (cell := ahead(cell, Direction.DOWN)) in board.tunnels or manhattan(cell, here) == 1:
                steps[cell] = 0
        return steps

    def _steer(self, game: MrDoRun) -> Direction | None:
        board, here = game.board, game.board.player.cell
        threat = self._threat(board)
        # What it sees is stale, and a step takes time: the quicker the monsters, the further it keeps away.
        clearance = (REACTION_TICKS + 2 * STEP_TICKS) // game.tuning.interval + 1
        safe = field().difference(board.apples, [cell for cell in threat if threat[cell] <= clearance])
        path = None
        monsters, _, _, letter = self._seen[0]
        if game.has(Diamonds) and (diamond := game.part(Diamonds).cell):
            path = shortest_path(here, {diamond}, safe)
        elif game.has_ball and (letter or self._hunts):
            path = shortest_path(here, letter or monsters, board.tunnels.difference(board.apples))
        if not path or len(path) < 2 or path[1] not in safe:
            # A treat on a timer soon goes, so it is worth only a short detour.
            wants_treat = game.treat and (manhattan(here, CENTRE) < TREAT_REACH or not game.next_treat)
            path = shortest_path(here, {CENTRE} if wants_treat else board.cherries, safe)
        if path and len(path) > 1:
            return heading(here, path[1])

        def safety(way: Direction) -> tuple[int, int]:
            cell = ahead(here, way)
            return threat[cell], sum(beyond in safe for beyond in neighbours(cell))

        return max(filter(game.can_move, self._rng.shuffled(DIRECTIONS)), key=safety, default=None)
