"""Turns presses, which come at any time, into one `Input` a tick."""

from ..rules import Direction, Input, Run
from .signals import Signal, SignalKind

TURN_BUFFER_TICKS = 20
"""A press waits this long for its turn: longer than a step, too short to surprise."""
STEERING = SignalKind.PRESS, SignalKind.RELEASE, SignalKind.FLICK


class Controls:
    """Remembers what is held, the one turn that is waiting, and the way that a flick is carrying on."""

    def __init__(self) -> None:
        self.release_all()

    def release_all(self) -> None:
        self._queue: list[Signal] = []
        self._held: list[Direction] = []
        self._turn: Direction | None = None
        self._turn_age = self._ticks_since_move = 0
        self._move: Direction | None = None
        self._flicked: Direction | None = None
        self._coasting: Direction | None = None

    def add(self, signal: Signal) -> None:
        """Queue one of `STEERING`, whose value is a `Direction`, or a FIRE or a PICK."""
        self._queue.append(signal)

    def next_input(self, run: Run, until: float) -> Input:
        """Return the input for the tick that ends at `until`.

        It takes one press of each kind, and the rest wait.
        """
        taken: dict[SignalKind, int] = {}
        while self._queue and self._queue[0].at <= until and self._queue[0].kind not in taken:
            _, kind, value = self._queue.pop(0)
            if kind in STEERING:
                self._note_steering(kind, value)
            if kind is not SignalKind.RELEASE:
                taken[kind] = value
        self._turn_age += 1
        if self._turn_age > TURN_BUFFER_TICKS:
            self._turn = None
        # In mid-step the last move is repeated: the rules ignore it, and a replay link stays short.
        if run.takes_move():
            self._move = self._steer(run)
            self._ticks_since_move = 0
        self._ticks_since_move += 1
        # A wait that is longer than a step is a freeze, a lost life or a new level, and ends a flick.
        if self._ticks_since_move > TURN_BUFFER_TICKS:
            self._flicked = self._coasting = None
        return Input(self._move, SignalKind.FIRE in taken, taken.get(SignalKind.PICK))

    def _note_steering(self, kind: SignalKind, direction: Direction) -> None:
        self._held = [held for held in self._held if held != direction]
        if kind is SignalKind.PRESS:
            self._turn, self._turn_age, self._flicked = direction, 0, None
            self._held.insert(0, direction)
        elif kind is SignalKind.FLICK:
            self._flicked = direction
            if self._move == direction and not self._turn:
                self._coasting = direction

    def _steer(self, run: Run) -> Direction | None:
        wanted = [self._turn, *self._held] if self._turn else [*self._held]
        if self._coasting and run.carries_on(self._coasting):
            wanted.append(self._coasting)
        move = next(filter(run.can_move, wanted), wanted[0] if wanted else None)
        if move == self._turn:
            self._turn = None
        self._coasting = move if move in (self._flicked, self._coasting) else None
        return move
