"""One run on show."""

from .._core.session import Session
from .._core.signals import Cue
from ..rules import Run
from ..sound import Sound, playable
from .context import Context


class RunStage:
    """Holds a session and its view, and is the `Stage` through which that view reaches the player."""

    def __init__(
        self, context: Context, session: Session, rival: Session | None = None, silent: bool = False
    ) -> None:
        self._game, self._page = context.game, context.page
        self.session, self.rival_session = session, rival
        self.rival: Run | None = rival.run if rival else None
        self.record = context.scorebook.high_score(session.setup.mode)
        self.silent = silent
        self.new_view()

    def new_view(self) -> None:
        self.calm, self.upright, self.small_screen = self._page.display
        self.view = self._game.new_view(self.session.run, self)
        self.stale = True
        """Whether the picture must be drawn again."""

    def play(self, sound: Sound, semitones: int = 0, pan: float = 0) -> None:
        if not self.silent:
            self._page.cues.append((Cue.SOUND, (playable(sound), semitones, pan)))

    def say(self, text: str) -> None:
        if not self.silent:
            self._page.cues.append((Cue.SAY, text))
