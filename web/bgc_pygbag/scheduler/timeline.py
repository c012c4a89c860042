"""Game time. A wait moves it ahead of the page's time, and the page then catches up."""

from collections.abc import Callable

from .stacks import NEEDS_JSPI

FRAME = 1 / 60
MAX_FRAME_RATE = 240

# A step is stuck when it keeps drawing, waiting or asking for input, and passes one of these.
STUCK_CALLS = 1000
STUCK_REAL_SECONDS = 5
STUCK_GAME_SECONDS = 60
STUCK_CALLS_ALONE = 200_000


class NeverAwaits(BaseException):
    """Stops a stuck loop. It is no Exception, so that the loop's own `except Exception` lets it by."""

    def __str__(self) -> str:
        return (
            f"this loop never awaits, so it {NEEDS_JSPI}. With `await asyncio.sleep(0)` in it, any will do."
        )


class Timeline:
    """Seconds since the game began. A step is one run of its code, between two turns of the page."""

    def __init__(self, stopwatch: Callable[[], float], unpaced_frame: float) -> None:
        self.unpaced_frame = unpaced_frame
        """The seconds that a round takes in a loop that sets no pace."""
        self._stopwatch = stopwatch
        self._base = 0.0
        self._started: float | None = None
        self._calls = 0
        self._worked = 0.0
        self.step = 0
        self.step_began = 0.0
        self.blocked = 0.0
        """How long this step would have kept a desktop window waiting, apart from its frame limit."""
        self.waited = 0.0
        """The same, with its frame limit."""
        self.paced = 0
        """How often this step has set its own frame rate."""

    @property
    def now(self) -> float:
        return self._base + self.spent()

    @property
    def worked(self) -> float:
        """The real seconds that all steps have taken, without their waits."""
        return self._worked + self.spent()

    def spent(self) -> float:
        """The real seconds that this step has taken so far."""
        return 0.0 if self._started is None else self._stopwatch() - self._started

    def begin_step(self, at: float) -> None:
        self.step += 1
        self._base = self.step_began = max(self._base, at)
        self._calls, self.blocked, self.waited, self.paced = 0, 0.0, 0.0, 0
        self._started = self._stopwatch()

    def end_step(self) -> float:
        """Gives the real seconds that the step took."""
        spent = self.spent()
        self._base += spent
        self._worked += spent
        self._started = None
        return spent

    def wait(self, seconds: float, *, is_pace: bool = False) -> None:
        self.check_stuck()
        seconds = max(0, seconds)
        self._base += seconds
        self.waited += seconds
        if not is_pace:
            self.blocked += seconds

    def check_stuck(self) -> None:
        if self._started is None:
            return
        self._calls += 1
        if self._calls > STUCK_CALLS and (
            self._calls > STUCK_CALLS_ALONE
            or self.spent() > STUCK_REAL_SECONDS
            or self.blocked > STUCK_GAME_SECONDS
        ):
            raise NeverAwaits
