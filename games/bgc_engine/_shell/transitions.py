"""How a scene says what should follow it. Only the app makes scenes, so none needs to know another."""

from typing import NamedTuple

from .._core.replay import Replay
from .._core.session import Session
from .plans import RunPlan
from .stage import RunStage


class ToTitle(NamedTuple):
    """Go to the title screen, perhaps with a word on what went wrong."""

    warning: str = ""


class StartRun(NamedTuple):
    """Start a new run."""

    plan: RunPlan


class WatchReplay(NamedTuple):
    """Watch the run in a link."""

    link: str
    own: bool = False
    """It comes from this device's records, which may hold a longer run than a link can."""


class ShowResult(NamedTuple):
    """Show the result of a run that has just been recorded."""

    plan: RunPlan
    stage: RunStage
    link: str
    new_record: bool
    then_restart: bool
    """The run was ended to make way for another, which starts as soon as the game's own menus close."""


class LoadSavedRun(NamedTuple):
    """Play a saved run back, to take it up or, with `give_up`, to enter it in the records."""

    row_id: str
    replay: Replay
    give_up: bool


class ResumeSavedRun(NamedTuple):
    """Go on with a saved run that has been played back."""

    loaded: LoadSavedRun
    session: Session


Transition = ToTitle | StartRun | WatchReplay | ShowResult | LoadSavedRun | ResumeSavedRun
