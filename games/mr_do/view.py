"""Turns a run's events into particles, sound and words."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from bgc_engine.effects import Effects
from bgc_engine.game import Stage, View
from bgc_engine.language import tr, tr_plural
from bgc_engine.menus import Stat
from bgc_engine.rules import Direction, Event
from bgc_engine.sound import Sound

from . import draw, sounds
from . import events as ev
from .board import CENTRE
from .draw import Point, middle
from .rules import CHERRY_POINTS, MrDoRun
from .terrain import theme
from .treat import TREAT_POINTS

ROW_TICKS = 50
"""Cherries that are picked within this of each other are in a row."""
DEBRIS_TICKS = 20


class Feedback(NamedTuple):
    """What the player hears and sees of a simple event."""

    sound: Sound
    puff: str = ""
    """The palette letters of a puff where it happened, or else at the clown."""
    words: str = ""
    """What a screen reader says."""


FEEDBACK: dict[type[Event], Feedback] = {
    ev.Thrown: Feedback(sounds.THROW),
    ev.Fumbled: Feedback(sounds.FUMBLE),
    ev.Bounced: Feedback(sounds.BOUNCE, puff="wC"),
    ev.Missed: Feedback(sounds.MISS, puff="Ss"),
    ev.Recharged: Feedback(sounds.RECHARGED, puff="wC", words=tr("Ball ready")),
    ev.Pushed: Feedback(sounds.PUSH),
    ev.Wobbled: Feedback(sounds.WOBBLE),
    ev.Dropped: Feedback(sounds.DROP),
    ev.Landed: Feedback(sounds.THUD, puff="Mf"),
    ev.Broke: Feedback(sounds.SPLIT, puff="yYo"),
    ev.TreatShown: Feedback(sounds.BELL, words=tr("A treat is in the centre")),
    ev.TreatTaken: Feedback(
        sounds.TREAT, puff="PCYw", words=tr("Treat, {points} points", points=TREAT_POINTS)
    ),
    ev.TreatGone: Feedback(sounds.TREAT_GONE),
    ev.Respawned: Feedback(sounds.READY, puff="wyC"),
    ev.LevelBegan: Feedback(sounds.READY),
}


def above(position: Point) -> Point:
    return middle((position[0], position[1] - 0.7))


class MrDoView(View):
    """Shows a run, with the debris, sound and words of each event."""

    feedback = FEEDBACK
    painter = draw.Painter

    def __init__(self, game: MrDoRun, stage: Stage) -> None:
        self._game = game
        self._stage = stage
        self._painter = self.painter(game, stage.calm)
        self._now = 0
        self.reset()

    def reset(self) -> None:
        self._effects = Effects(self._stage.calm)
        self._debris: list[tuple[int, ev.Killed | ev.Broke]] = []
        self._row = 0
        self._last_cherry = -ROW_TICKS

    def tick(self, events: Sequence[Event]) -> None:
        game, effects = self._game, self._effects
        self._now += 1
        effects.tick()
        if self._debris and self._now - self._debris[0][0] >= DEBRIS_TICKS:
            del self._debris[0]
        for event in events:
            self._give_feedback(event)
            self._show(event)
        if game.ball and game.playing and self._now % 2:
            effects.burst(middle(game.ball.position), "CB", 1, speed=0.2, gravity=0, ticks=12)
        elif game.bonus and game.sequence % 10 == 1 and game.sequence < 90:
            effects.burst((30 + game.sequence * 7 % 180, 40 + game.sequence % 30), "yPClRw", 16, 2, ticks=40)
        elif game.culprit and game.sequence == draw.HOLD_TICKS and not game.over:
            self._stage.play(sounds.FAINT)
            effects.burst(self._clown(), "yYo", 10)

    def _clown(self) -> Point:
        return middle(self._game.board.player.position)

    def _give_feedback(self, event: Event) -> None:
        if feedback := self.feedback.get(type(event)):
            self._stage.play(feedback.sound)
            if feedback.puff:
                cell = getattr(event, "cell", None)
                self._effects.burst(middle(cell) if cell else self._clown(), feedback.puff, 5, ticks=16)
            if feedback.words:
                self._stage.say(feedback.words)

    def _show(self, event: Event) -> None:
        game, stage, effects = self._game, self._stage, self._effects
        board = game.board
        match event:
            case ev.Dug(cell=cell):
                colours = theme(game.level)
                effects.burst(middle(cell), colours.dirt + colours.seam + colours.highlight, 3, ticks=14)
                stage.play(sounds.DIG, sum(cell) % 2 * 4)
            case ev.Picked(cell=cell):
                self._pick(cell)
            case ev.Killed(position=position, kind=kind, points=points, by_apple=by_apple):
                self._debris.append((self._now, event))
                effects.burst(middle(position), "lGw" if kind == "digger" else "pPw", 10, speed=1.7, ticks=24)
                effects.popup(str(points), above(position), "y")
                stage.play(sounds.SQUASH if by_apple else sounds.POP)
                name = tr("Digger") if kind == "digger" else tr("Walker")
                stage.say(tr("{monster} down, {left} left", monster=name, left=self._monsters_left()))
            case ev.Broke():
                self._debris.append((self._now, event))
            case ev.TreatTaken():
                effects.popup(str(TREAT_POINTS), above(CENTRE), "P")
            case ev.Caught(by_apple=by_apple):
                stage.play(sounds.HONK)
                cause = tr("Crushed by an apple") if by_apple else tr("Caught by a monster")
                stage.say(tr("{cause}. Lives left: {lives}.", cause=cause, lives=game.lives))
            case ev.Cleared(bonus=bonus) if game.win:
                for monster in board.monsters:
                    effects.burst(middle(monster.position), "Sw", 3, ticks=20)
                stage.play(sounds.CLEARED)
                stage.say(
                    tr(
                        "Level {level} clear. {how}: {bonus} bonus points.",
                        level=game.level,
                        how=tr(game.win.name),
                        bonus=bonus,
                    )
                )
            case ev.LevelBegan():
                self.reset()
                stage.say(
                    tr_plural(
                        "Level {level}. {count} monster. Move to start.",
                        "Level {level}. {count} monsters. Move to start.",
                        self._monsters_left(),
                        level=game.level,
                    )
                )

    def _monsters_left(self) -> int:
        return len(self._game.board.monsters) + self._game.board.den

    def _cherries_before(self) -> int:
        """Count the cherries that were picked in a row before the one that has just been."""
        return self._row + 1 if self._now - self._last_cherry < ROW_TICKS else 0

    def _pick(self, cell: Point) -> None:
        self._row = self._cherries_before()
        self._last_cherry = self._now
        self._effects.burst(middle(cell), "rRw", 4, ticks=16)
        self._effects.popup(str(CHERRY_POINTS), above(cell))
        self._stage.play(sounds.CHERRY, sounds.SCALE[min(self._row, len(sounds.SCALE) - 1)])
        left = len(self._game.board.cherries)
        if left in (12, 4):
            self._stage.say(tr_plural("{count} cherry left", "{count} cherries left", left))

    def draw(self, surface: pygame.Surface) -> None:
        self._painter.ground(surface)
        for since, event in self._debris:
            if isinstance(event, ev.Broke):
                draw.split_apple(surface, middle(event.cell), self._now - since)
            else:
                image = self._painter.portrait(event.kind, Direction.RIGHT, False)
                draw.remains(surface, image, middle(event.position), self._now - since, event.by_apple)
        # Under the cast, so that no pop-up hides a danger.
        self._effects.draw(surface)
        self._painter.cast(surface, self._now)
        self._painter.words(surface)

    def stats(self) -> Sequence[Stat]:
        game = self._game
        charge = 1 - game.cooldown / game.full_cooldown if game.cooldown else game.has_ball
        return (
            Stat(tr("Score"), game.score),
            Stat(tr("Best"), self._stage.record),
            Stat(tr("Lives"), game.lives, warn=game.lives == 1),
            Stat(tr("Level"), game.level, below=True),
            Stat(tr("Cherries"), len(game.board.cherries), below=True),
            Stat(
                tr("Ball"),
                tr("Ready") if game.has_ball else tr("Out") if game.ball else tr("Wait"),
                meter=charge,
                below=True,
            ),
        )

    def music(self) -> Sound | None:
        game, board = self._game, self._game.board
        if not (game.started and game.playing):
            return None
        nearly_won = len(board.cherries) <= 4 or self._monsters_left() == 1
        return sounds.tune("treat" if game.treat else "hurry" if nearly_won else "stroll")
