"""How apples are pushed, wobble, fall and break."""

from bgc_engine.grid import Cell, ahead, distances
from bgc_engine.rules import Direction, Event

from .board import START, Apple, Board, field
from .events import Broke, Dropped, Landed, Pushed, Wobbled

WOBBLE_TICKS = 30
FALL_TICKS = 4
BREAKING_FALL = 2


def can_push(board: Board, cell: Cell, direction: Direction) -> bool:
    return not direction.dy and not board.apples[cell].fallen and board.is_free(ahead(cell, direction))


def push(board: Board, cell: Cell, direction: Direction, ticks: int, events: list[Event]) -> None:
    apple = board.apples[cell]
    apple.wobble = 0
    _move(board, apple, direction, ticks)
    events.append(Pushed(apple.cell))
    if _obstructs(board, apple):
        _smash(board, apple, events)


def place(board: Board, cell: Cell, events: list[Event]) -> None:
    """Put a new apple in a free cell."""
    apple = board.apples[cell] = Apple(cell)
    if _obstructs(board, apple):
        _smash(board, apple, events)


def settle(board: Board, apple: Apple, events: list[Event]) -> bool:
    """Advance one tick, and say whether it fell into another cell."""
    apple.tick()
    if apple.ticks_left:
        return False
    below = ahead(apple.cell, Direction.DOWN)
    if not apple.fallen:
        if not board.is_open(below) or below == board.player.cell:
            apple.wobble = 0
            return False
        apple.wobble += 1
        if apple.wobble == 1:
            events.append(Wobbled(apple.cell))
        if apple.wobble <= WOBBLE_TICKS:
            return False
        events.append(Dropped(apple.cell))
    if board.is_open(below):
        apple.fallen += 1
        _move(board, apple, Direction.DOWN, FALL_TICKS)
        return True
    if below not in board.apples or not board.apples[below].fallen:
        _land(board, apple, events)
    return False


def _land(board: Board, apple: Apple, events: list[Event]) -> None:
    fallen = apple.fallen
    apple.fallen = apple.wobble = apple.crushed = 0
    if fallen >= BREAKING_FALL or _obstructs(board, apple):
        _smash(board, apple, events)
    else:
        events.append(Landed(apple.cell))


def _move(board: Board, apple: Apple, direction: Direction, ticks: int) -> None:
    del board.apples[apple.cell]
    if apple.fallen:
        board.dig(apple.cell)
    apple.move(direction, ticks)
    board.apples[apple.cell] = apple


def _obstructs(board: Board, apple: Apple) -> bool:
    """Say whether an apple is on a cell that is kept clear, or walls in a part of the field."""
    rest = field().difference(cell for cell, other in board.apples.items() if not other.fallen)
    return apple.cell in board.kept_clear or len(distances([START], rest)) < len(rest)


def _smash(board: Board, apple: Apple, events: list[Event]) -> None:
    del board.apples[apple.cell]
    events.append(Broke(apple.cell))
