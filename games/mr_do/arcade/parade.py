"""What the treat sets off: a letter monster with three apple-eaters, while all the others stand frozen."""

from bgc_engine.grid import Cell, distances, manhattan
from bgc_engine.rules import TICKS_PER_SECOND, Event

from .. import apples
from .. import events as ev
from ..board import Board, Monster
from ..state import Part, RunState, Win
from .layouts import GATE

WORD = "EXTRA"
EXTRA = Win(WORD, 2000)
EATERS = 3
PARADE_TICKS = 15 * TICKS_PER_SECOND
ENTRANCE_TICKS = 40
"""The visitors stand still for this long, so that the player sees them coming."""
MIN_ENTRANCE_STEPS = 4
THAW_TICKS = 30


class LetterMonster(Monster):
    """A monster that carries a letter of EXTRA."""

    visitor = True
    kind = "letter"


class AppleEater(Monster):
    """A monster that eats any apple that it meets or that falls on it, so only the ball can kill it."""

    visitor = eats_apples = True
    kind = "apple-eater"


def _killed_letter(events: list[Event]) -> bool:
    return any(isinstance(event, ev.Killed) and event.kind == LetterMonster.kind for event in events)


def _entrances(game: RunState) -> list[Cell]:
    """Choose the free cells nearest to the gate for the visitors, with the one that is furthest in first."""
    board, ball = game.board, game.ball and game.ball.cell
    free = [cell for cell in distances([GATE], board.tunnels) if board.is_free(cell) and cell != ball]
    clear_of_player = [cell for cell in free if manhattan(cell, board.player.cell) >= MIN_ENTRANCE_STEPS]
    return list(reversed(clear_of_player[: 1 + EATERS]))


def _eat_apples(board: Board, events: list[Event]) -> None:
    for monster in board.monsters:
        if monster.eats_apples and monster.cell in board.apples:
            del board.apples[monster.cell]
            events.append(ev.AppleEaten(monster.cell))


class Parade(Part):
    """Brings in the visitors when the treat is taken, and freezes the other monsters.

    It ends when the letter is killed, which turns the apple-eaters into apples, or when time is up.
    """

    ticks_left = 0

    def take_places(self, game: RunState) -> None:
        self.ticks_left = 0

    def tick(self, game: RunState, events: list[Event]) -> None:
        if self.ticks_left:
            self.ticks_left -= 1
            _eat_apples(game.board, events)
            if (won := _killed_letter(events)) or not self.ticks_left:
                self._end(game.board, won, events)
        elif ev.TreatTaken() in events:
            self._begin(game, events)

    def _begin(self, game: RunState, events: list[Event]) -> None:
        self.ticks_left = PARADE_TICKS
        for monster in game.board.monsters:
            monster.frozen = True
            monster.wait += PARADE_TICKS
        for index, cell in enumerate(_entrances(game)):
            visitor = (AppleEater if index else LetterMonster)(cell, digs=True)
            visitor.wait = ENTRANCE_TICKS + 2 * index
            game.board.monsters.append(visitor)
        events.append(ev.ParadeBegan())

    def _end(self, board: Board, won: bool, events: list[Event]) -> None:
        self.ticks_left = 0
        visitors = [monster.cell for monster in board.monsters if monster.visitor]
        board.monsters = [monster for monster in board.monsters if not monster.visitor]
        for index, monster in enumerate(board.monsters):
            monster.frozen, monster.wait = False, THAW_TICKS + index
        events.append(ev.ParadeEnded(tuple(visitors), won))
        for cell in visitors if won else ():
            if cell != board.player.cell:
                apples.place(board, cell, events)


class Letters(Part):
    """Gives each letter monster a letter that the player lacks. All five give a life and clear the level."""

    held = ""
    carried = ""
    """The letter of the last letter monster to come out."""

    def begin_level(self, game: RunState) -> None:
        if len(self.held) == len(WORD):
            self.held = ""

    def tick(self, game: RunState, events: list[Event]) -> None:
        if _killed_letter(events):
            self.held += self.carried
            events.append(ev.LetterWon(self.carried))
            if len(self.held) == len(WORD):
                game.lives += 1
                game.win = EXTRA
        elif ev.ParadeBegan() in events:
            self.carried = game.rng.choice([letter for letter in WORD if letter not in self.held])
