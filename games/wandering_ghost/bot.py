"""A bot that plays from the screen as it was a quarter of a second ago."""

from bgc_engine.grid import heading
from bgc_engine.rng import Rng
from bgc_engine.rules import Direction, Input

from .explorer import goals
from .rules import END_RUN, ESCAPED, NEXT, GhostRun
from .tiles import Tiles, around, cell_of, lit_from, step_towards, tile

REACTION_TICKS = 15
_HESITATION_PERCENT = 60


class Bot:
    """A bot that knows the walls, the flames that its light has shown, and the mobs with their marks.

    It tries every shortcut, and goes round when a mob gets in its way. It looks for no secrets, and stops
    to think before each about-turn and at most corners.
    """

    def __init__(self, seed: int) -> None:
        self._rng = Rng(seed)
        self._forget()

    def _forget(self) -> None:
        self._trail: list[Tiles] = []
        self._seen = self._shunned = self._taken = self._thinking = 0
        self._facing: Direction | None = None

    def __call__(self, run: GhostRun) -> Input:
        if run.ending:
            self._forget()
            return Input(pick=NEXT if run.ending == ESCAPED else END_RUN) if run.waiting else Input()
        ghost = run.ghost
        self._trail.append(tile(ghost.origin if ghost.ticks_left else ghost.cell))
        if len(self._trail) <= REACTION_TICKS:
            return Input()
        self._seen |= lit_from(self._trail.pop(0))
        if not run.takes_move():
            # Holding the key through a step keeps a replay link short.
            return Input(self._facing)
        if self._thinking:
            self._thinking -= 1
            return Input()
        last, move = self._facing, self._choose(run)
        if last and move != last and (move == last.opposite or self._rng.chance(_HESITATION_PERCENT)):
            self._thinking = self._rng.between(REACTION_TICKS - 5, REACTION_TICKS + 5)
            move = None
        self._facing = move
        return Input(move)

    def _choose(self, run: GhostRun) -> Direction | None:
        room, here = run.room, tile(run.ghost.cell)
        if run.taken != self._taken:
            self._taken, self._shunned = run.taken, 0
        wanted = goals(room, self._seen | here, run.taken)
        passable = room.floor | wanted
        step = step_towards(here, wanted, passable & ~self._shunned)
        walked, danger = run.walked(REACTION_TICKS), 0
        for patrol in room.patrols:
            if patrol.tiles & (here | step | around(step)) and run.immune < 2 * REACTION_TICKS:
                marks = 0
                for ahead in range(3):
                    marks |= tile(patrol.cell(walked, ahead))
                danger |= marks
                if marks & (here | step):
                    self._shunned |= patrol.tiles
        if here & self._shunned:
            refuge = room.floor & ~room.patrolled
            step = step_towards(here, refuge, passable & ~danger) or step_towards(here, refuge, passable)
        elif step & self._shunned:
            step = step_towards(here, wanted, passable & ~self._shunned)
        return heading(run.ghost.cell, cell_of(step)) if step else None
