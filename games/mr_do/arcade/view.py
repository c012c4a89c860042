"""The sights, sounds and words of Arcade's own events."""

from bgc_engine.language import tr
from bgc_engine.rules import Event
from bgc_engine.sound import Sound

from .. import events as ev
from ..draw import middle
from ..view import FEEDBACK, Feedback, MrDoView, above
from . import sounds
from .draw import ArcadePainter
from .parade import EXTRA, WORD, Letters, Parade
from .scoring import DIAMOND, ROW_POINTS, CherryRows

_ARCADE_FEEDBACK: dict[type[Event], Feedback] = {
    ev.Emerged: Feedback(sounds.EMERGE, puff="Vu"),
    ev.Changed: Feedback(sounds.CHANGE, puff="lGR", words=tr("A walker has turned into a digger")),
    ev.RowPicked: Feedback(
        sounds.ROW, puff="yYR", words=tr("Eight in a row, {points} points", points=ROW_POINTS)
    ),
    ev.ParadeBegan: Feedback(sounds.FREEZE),
    ev.ParadeEnded: Feedback(sounds.THAW, words=tr("The monsters thaw")),
    ev.AppleEaten: Feedback(sounds.MUNCH, puff="yYo"),
    ev.LetterWon: Feedback(sounds.LETTER),
    ev.DiamondShown: Feedback(sounds.GLINT, puff="wCB", words=tr("A diamond")),
    ev.DiamondGone: Feedback(sounds.FADE, puff="Ss", words=tr("The diamond has gone")),
}


class ArcadeView(MrDoView):
    """Shows a run of Arcade."""

    feedback = FEEDBACK | _ARCADE_FEEDBACK
    painter = ArcadePainter

    def _show(self, event: Event) -> None:
        super()._show(event)
        game, stage, effects = self._game, self._stage, self._effects
        match event:
            case ev.RowPicked(cell=(x, y)):
                effects.popup(tr("Eight! {points}", points=ROW_POINTS), above((x, y - 0.7)), "y")
            case ev.ParadeBegan():
                for monster in game.board.monsters:
                    effects.burst(middle(monster.position), "wCB", 6, ticks=20)
                stage.say(
                    tr(
                        "The monsters freeze. Here comes the letter {letter}",
                        letter=game.part(Letters).carried,
                    )
                )
            case ev.ParadeEnded(cells=cells):
                for cell in cells:
                    effects.burst(middle(cell), "bBw", 8, ticks=20)
            case ev.LetterWon(letter=letter):
                effects.burst(middle((7, -1)), "yYr", 16, speed=1.6)
                effects.popup(f"{letter}!", above(game.board.player.position), "C")
                stage.say(
                    tr(
                        "Letter {letter}, {held} of {total}",
                        letter=letter,
                        held=len(game.part(Letters).held),
                        total=len(WORD),
                    )
                )
            case ev.Cleared() if game.win in (EXTRA, DIAMOND):
                stage.play(sounds.JACKPOT)
                if game.win == EXTRA:
                    stage.say(tr("One more life. Lives: {lives}", lives=game.lives))

    def _cherries_before(self) -> int:
        """Count by the row bonus, so that the scale climbs for exactly as long as that can still be won."""
        return self._game.part(CherryRows).row - 1

    def music(self) -> Sound | None:
        game = self._game
        return sounds.MARCH if game.playing and game.part(Parade).ticks_left else super().music()
