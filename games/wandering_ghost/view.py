"""Turns a run's events into sparks, sound and words."""

from collections.abc import Sequence

import pygame

from bgc_engine.effects import Effects
from bgc_engine.game import Stage, View
from bgc_engine.language import tr, tr_plural
from bgc_engine.menus import Stat
from bgc_engine.palette import PALETTE
from bgc_engine.rules import TICKS_PER_SECOND, Event
from bgc_engine.sound import Sound
from bgc_engine.text import write

from . import rules, sounds
from .backdrop import RoomLayout
from .draw import draw_run
from .furniture import theme_of
from .room import CAT
from .rules import BANISHED, ESCAPED, TIMED_OUT, GhostRun, seconds
from .tiles import lit_from, tile

_SCALE = 0, 2, 3, 5, 7, 8, 11
"""Each flame rings one step further up it."""
_FROZEN_BY_CAT = tr("Frozen by a cat for {seconds} seconds")
_FROZEN_BY_BUNNY = tr("Frozen by a dust bunny for {seconds} seconds")
_HINT_TICKS = 2 * TICKS_PER_SECOND
_BANNERS = {
    ESCAPED: (tr("Escaped!"), "y"),
    TIMED_OUT: (tr("Time's up"), "R"),
    BANISHED: (tr("Third catch"), "R"),
}


def _hint(run: GhostRun) -> str:
    """Choose level 1's hint. It teaches one thing at a time, when that matters."""
    room, light = run.room, lit_from(tile(run.ghost.cell))
    if not run.started:
        return tr("Move to begin. Find {quota} flames", quota=room.quota)
    if run.frozen:
        return tr("Frozen! The clock keeps running")
    if run.exit_open:
        return tr("The exit is open. Hurry there!")
    if light & room.secret_doors & ~run.found:
        return tr("Slip through the shimmering wall")
    if run.flames > 1 and light & room.patrolled:
        return tr("Cats and dust bunnies freeze you")
    return tr("Flames show only in your light")


class GhostView(View):
    """Shows a run, with the captions and hints that teach it."""

    def __init__(self, run: GhostRun, stage: Stage) -> None:
        self._run, self._stage = run, stage
        self._now = 0
        self.reset()

    def reset(self) -> None:
        self._effects = Effects(self._stage.calm)
        self._hint, self._hint_until = "", 0

    def _layout(self) -> RoomLayout:
        return RoomLayout(self._run.room, self._stage.upright, self._stage.small_screen)

    def canvas_size(self) -> tuple[int, int]:
        return self._layout().screen.size

    def tick(self, events: Sequence[Event]) -> None:
        self._now += 1
        self._effects.tick()
        if self._now == 1 and not self._run.started:
            self._enter()
        for event in events:
            self._show(event)

    def _enter(self) -> None:
        run = self._run
        self.reset()
        self._stage.play(sounds.ENTER)
        self._stage.say(
            tr(
                "Level {level}. Find {quota} flames in {seconds} seconds.",
                level=run.level,
                quota=run.room.quota,
                seconds=seconds(run.limit),
            )
        )

    def _cheer(self, sound: Sound, words: str, colours: str, spoken: str, semitones: int = 0) -> None:
        """Show sparks and a few words over the ghost, in the first of `colours`."""
        x, y = at = self._layout().centre(self._run.ghost.position)
        self._effects.burst(at, colours, 12, gravity=-0.02)
        if words:
            self._effects.popup(words, (x, y - 12), colours[0])
        self._stage.play(sound, semitones)
        if spoken:
            self._stage.say(spoken)

    def _show(self, event: Event) -> None:
        run, stage = self._run, self._stage
        quota = run.room.quota
        match event:
            case rules.Entered():
                self._enter()
            case rules.FlameTaken(points=points):
                pitch = _SCALE[min((run.flames - 1) * len(_SCALE) // quota, len(_SCALE) - 1)]
                self._cheer(
                    sounds.FLAME,
                    f"+{points}",
                    "Ccw",
                    tr("{found} of {quota} flames", found=run.flames, quota=quota),
                    pitch,
                )
            case rules.ExitOpened():
                door = self._layout().centre(run.room.exit)
                self._effects.burst(door, "yYw", 24, speed=1.8, ticks=45)
                self._effects.popup(tr("Exit open!"), door, "y")
                stage.play(sounds.EXIT_OPENS)
                stage.say(tr("The exit is open"))
            case rules.ExitTried():
                words = tr_plural("Need {count} more", "Need {count} more", quota - run.flames)
                self._cheer(sounds.RATTLE, words, "Ry", tr("Locked.") + " " + words)
            case rules.SecretFound():
                self._cheer(
                    sounds.SECRET,
                    tr("Secret! +{points}", points=rules.SECRET_POINTS),
                    "uVw",
                    tr("A secret room"),
                )
            case rules.TimeGained():
                self._cheer(sounds.MORE_TIME, tr("+5 seconds"), "yoY", tr("5 more seconds"))
            case rules.Vanished():
                self._cheer(sounds.VANISH, tr("Invisible!"), "Ppw", tr("Invisible for 5 seconds"))
            case rules.Reappeared():
                self._cheer(sounds.REAPPEAR, tr("Visible"), "Pw", tr("Visible again"))
            case rules.Caught(kind=kind, points_lost=lost):
                phrase = _FROZEN_BY_CAT if kind == CAT else _FROZEN_BY_BUNNY
                spoken = phrase.format(seconds=seconds(run.frozen))
                self._cheer(sounds.MIAOW if kind == CAT else sounds.SNEEZE, "", "BCw", spoken)
                if lost:
                    x, y = self._layout().centre(run.ghost.position)
                    self._effects.popup(f"-{lost}", (x + 22, y + 4), "R")
            case rules.Thawed():
                self._cheer(sounds.THAW, "", "BCw", tr("Free"))
            case rules.SecondPassed(left=left):
                if run.warning:
                    stage.play(sounds.TICK, 10 - left)
                if left in (20, 10, 5):
                    stage.say(tr_plural("{count} second left", "{count} seconds left", left))
            case rules.Ended(how=how):
                won = how == ESCAPED
                sound, colours = (sounds.ESCAPE, "yYwC") if won else (sounds.KNELL, "vV")
                banner = _BANNERS[how][0]
                self._cheer(
                    sound, "", colours, tr("Third catch. The room restarts") if how == BANISHED else banner
                )

    def draw(self, surface: pygame.Surface) -> None:
        run, stage = self._run, self._stage
        rival = stage.rival if isinstance(stage.rival, GhostRun) else None
        draw_run(surface, run, 0 if stage.calm else self._now, stage.upright, rival, stage.small_screen)
        self._effects.draw(surface)
        # The title screen draws a run that never ticks, and has words of its own.
        if self._now:
            self._captions(surface, self._layout().rect)

    def _captions(self, surface: pygame.Surface, room: pygame.Rect) -> None:
        run = self._run
        if run.ending:
            self._banner(surface, room)
            return
        if run.warning:
            pygame.draw.rect(surface, PALETTE["r"], room, 2)
            write(surface, str(seconds(run.ticks_left)), (room.centerx, room.top - 9), "R", 2)
        elif not run.started:
            name = tr("Level {level}: {room}", level=run.level, room=tr(theme_of(run.level).name))
            write(surface, name, (room.centerx, room.top - 7), "Y")
        if run.level == 1:
            if self._now >= self._hint_until and (latest := _hint(run)) != self._hint:
                self._hint, self._hint_until = latest, self._now + _HINT_TICKS if run.started else self._now
            write(surface, self._hint, (room.centerx, room.bottom + 10))
        elif not run.started:
            write(
                surface, tr("Find {quota} flames", quota=run.room.quota), (room.centerx, room.bottom + 8), "C"
            )

    def _banner(self, surface: pygame.Surface, room: pygame.Rect) -> None:
        """Write how the room ended in the half that the ghost is not in, so that the cause stays in view."""
        run = self._run
        if run.ending_age < rules.ENDING_TICKS:
            words, colour = _BANNERS[run.ending]
            below = self._layout().centre(run.ghost.position)[1] < room.centery
            write(surface, words, (room.centerx, room.centery + (36 if below else -36)), colour, 3)

    def stats(self) -> Sequence[Stat]:
        run = self._run
        quota, flames = run.room.quota, run.flames
        stats = [
            Stat(tr("Score"), run.score),
            Stat(
                tr("Time"),
                tr("{seconds}s", seconds=seconds(run.ticks_left)),
                run.warning,
                min(seconds(run.ticks_left) / seconds(run.limit), 1),
            ),
            Stat(tr("Flames"), f"{flames}/{quota}", meter=min(flames / quota, 1)),
            Stat(tr("Level"), run.level, below=True),
        ]
        if limit := run.difficulty.catch_limit:
            stats.append(Stat(tr("Caught"), f"{run.catches}/{limit}", run.catches >= limit - 1, below=True))
        if run.points_to_beat:
            stats.append(Stat(tr("This try"), run.points, below=True))
        else:
            stats.append(Stat(tr("High Score"), self._stage.record, below=True))
        return stats

    def music(self) -> Sound | None:
        run = self._run
        if run.ending:
            return None
        if run.warning:
            return sounds.waltz(sounds.HURRYING)
        return sounds.waltz(
            sounds.EXIT_OPEN if run.exit_open else sounds.EXPLORING if run.started else sounds.WAITING
        )
