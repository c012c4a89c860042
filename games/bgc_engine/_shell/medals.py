"""Winning a medal in play, and the menu that lists a game's medals."""

from collections.abc import Callable, Sequence

import pygame

from ..language import tr, tr_in
from ..menus import Button, Text
from ..palette import PALETTE
from ..rules import Event
from ..sound import Sound, Voice
from ..text import write
from .context import Context
from .stage import RunStage

RIBBON_TICKS = 150
CHIME = Sound(Voice("sine", "G5 C6 E6 G6 C7 - -", 0.07, 0.35))


class MedalAwarder:
    """Awards a ranked run's medals, and names each for a moment on a ribbon along the top of the picture."""

    def __init__(self, context: Context, stage: RunStage, ranked: bool) -> None:
        self._scorebook, self._stage = context.scorebook, stage
        earned = context.scorebook.earned()
        self._unearned = [medal for medal in context.scorebook.medals if ranked and medal.id not in earned]
        self._ribbon: list[str] = []
        """What it will say in each tick to come."""

    def tick(self, events: Sequence[Event]) -> None:
        session = self._stage.session
        del self._ribbon[:1]
        for medal in self._unearned[:] if events else ():
            if any(isinstance(event, medal.event) and medal.when(event, session.run) for event in events):
                self._unearned.remove(medal)
                self._scorebook.keep_medal(medal, session.setup.seed)
                self._ribbon += [tr("Medal: {name}", name=medal.name)] * RIBBON_TICKS
                self._stage.play(CHIME)
                self._stage.say(self._ribbon[-1])

    def draw(self, surface: pygame.Surface) -> None:
        if self._ribbon:
            surface.fill(PALETTE["y"], (0, 0, surface.width, 13))
            surface.fill(PALETTE["x"], (0, 1, surface.width, 11))
            write(surface, self._ribbon[0], (surface.width / 2, 6), "Y")


def names_line(phrase: Callable[[str], str], names: list[str]) -> list[Text]:
    """Make a line that lists medals.

    Many names in the pixel font would push a menu's buttons off a small phone, so a long list is plain text.
    """
    return (
        [
            Text(
                phrase(tr_in("between the items of a list", ", ").join(names)),
                "plain" if len(names) > 3 else "cheer",
            )
        ]
        if names
        else []
    )


def medals_button(context: Context) -> list[Button]:
    """Make the button that counts the medals and opens their list, if the game has any."""
    menus, medals, earned = context.menus, context.scorebook.medals, context.scorebook.earned()
    won = [it.name for it in medals if it.id in earned]
    items = names_line(lambda names: tr("Won: {names}", names=names), won)
    items += (
        Text(tr("{name}: {how}", name=it.name, how=it.how), "note") for it in medals if it.id not in earned
    )
    label = tr("Medals {won}/{total}", won=len(won), total=len(medals))
    button = Button(label, lambda: menus.show(lambda: menus.with_back(label, *items)), minor=True)
    return [button] if medals else []
