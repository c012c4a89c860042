"""Turns a round's events into pictures, sound and words."""

from collections.abc import Sequence

import pygame

from bgc_engine.effects import Effects
from bgc_engine.game import Stage, Target, View
from bgc_engine.language import tr, tr_plural
from bgc_engine.menus import Stat
from bgc_engine.rules import TICKS_PER_SECOND, Event
from bgc_engine.sound import Sound
from bgc_engine.text import write

from . import draw, sounds
from .rules import Appeared, Escaped, Hit, Missed, Round

PLACES = [
    *(tr("Top left"), tr("Top middle"), tr("Top right")),
    *(tr("Middle left"), tr("Centre"), tr("Middle right")),
    *(tr("Bottom left"), tr("Bottom middle"), tr("Bottom right")),
]
TARGETS = [
    Target(tr("{place} hole", place=place), draw.cell_rect(hole), (f"Key{letter}", f"Numpad{digit}"))
    for hole, (place, letter, digit) in enumerate(zip(PLACES, "QWEASDZXC", "789456123", strict=True))
]


def _pan(hole: int) -> int:
    return hole % 3 - 1


class WhackView(View):
    """Shows a round, and tells a screen reader where each mole is."""

    def __init__(self, game: Round, stage: Stage) -> None:
        self._game = game
        self._stage = stage
        self.reset()

    def reset(self) -> None:
        self._effects = Effects(self._stage.calm)
        self._now = self._game.tick
        self._bonks: dict[int, int] = {}
        self._swing = 0, -draw.SWING_TICKS

    def tick(self, events: Sequence[Event]) -> None:
        self._now += 1
        self._effects.tick()
        for event in events:
            self._show(event)
        if self._now == self._game.tick:
            self._keep_time()

    def _show(self, event: Event) -> None:
        stage, effects = self._stage, self._effects
        match event:
            case Appeared(hole=hole):
                effects.burst(draw.mouth(hole), "mME", 8, ticks=16)
                stage.play(sounds.POP, sounds.PITCHES[hole], _pan(hole))
                stage.say(tr("Mole {place}", place=PLACES[hole].lower()))
            case Hit(hole=hole):
                x, y = draw.mouth(hole)
                self._bonks[hole] = self._now
                self._swing = hole, self._now
                effects.burst((x, y - 10), "yYw", 14, speed=1.8)
                effects.popup("+1", (x - 14, y - 20), "y")
                stage.play(sounds.BONK, self._game.score % 5, _pan(hole))
                stage.say(tr("Score {score}", score=self._game.score))
            case Missed(hole=hole):
                self._swing = hole, self._now
                effects.burst(draw.mouth(hole), "Mf", 5, ticks=14)
                stage.play(sounds.THUD, sounds.PITCHES[hole], _pan(hole))
            case Escaped(hole=hole):
                stage.play(sounds.GIGGLE, 0, _pan(hole))

    def _keep_time(self) -> None:
        game, stage = self._game, self._stage
        if game.tick == 1:
            stage.play(sounds.WHISTLE)
        elif game.over:
            stage.play(sounds.BUZZER)
        elif game.tick % TICKS_PER_SECOND == 0:
            if game.seconds_left <= 10:
                stage.play(sounds.TICK, 10 - game.seconds_left)
            if game.seconds_left in (20, 10, 5):
                stage.say(tr_plural("{count} second left", "{count} seconds left", game.seconds_left))

    def draw(self, surface: pygame.Surface) -> None:
        game = self._game
        surface.blit(draw.garden())
        for hole, since in self._bonks.items():
            if self._now - since < draw.BONK_TICKS:
                draw.bonked_mole(surface, hole, self._now - since)
        for hole, since in game.moles.items():
            draw.mole(surface, hole, game.tick - since)
        hole, since = self._swing
        if self._now - since < draw.SWING_TICKS:
            draw.mallet(surface, hole, self._now - since)
        self._effects.draw(surface)
        banner = surface.width / 2, 10
        if game.warning:
            write(surface, tr("Time!") if game.over else str(game.seconds_left), banner, "R", 2)
        elif 0 < game.tick < 30:
            write(surface, tr("Go!"), banner, "y", 2)

    def stats(self) -> Sequence[Stat]:
        game = self._game
        return (
            Stat(tr("Score"), game.score),
            Stat(
                tr("Time"),
                tr("{seconds}s", seconds=game.seconds_left),
                warn=game.warning,
                meter=game.seconds_left / 30,
            ),
            Stat(tr("High Score"), self._stage.record, below=True),
        )

    def labels(self) -> Sequence[str]:
        return [
            tr("{hole}, mole up", hole=target.label) if hole in self._game.moles else target.label
            for hole, target in enumerate(TARGETS)
        ]

    def music(self) -> Sound:
        return sounds.HURRY if self._game.warning else sounds.TUNE
