"""Decides where code that never awaits gives the page its turn."""

from collections.abc import Callable

from .stacks import Stacks
from .timeline import FRAME, MAX_FRAME_RATE, Timeline

LONG_WAIT = 0.1
"""A shorter wait only sets a loop's pace. It is taken at the next look at input, so it adds no lag."""
MAX_ROUND_SECONDS = 0.05
MAX_POLLS = 200
"""Code that asks this often, and neither draws nor waits, is waiting for the answer to change."""
MAX_CLOCK_READS = 5000
"""The same limit for reading the clock. It is higher, as every sprite may ask for the time."""
MAX_UNPACED_FLIPS = 3
"""A loop with a pace of its own may draw and poll this many more times in a round, at no cost in time."""
ASYNC_ROUNDS = 2
"""Async code is expected to await soon, so it is suspended only once it has gone round more than this."""
MAX_FREEZE_SECONDS = 0.25
"""Code that only computes gives the page a turn after this many seconds."""
MAX_COMPUTE_SECONDS = 60


class NeverYields(BaseException):
    """Stops an endless loop. It is no Exception, so that the loop's own `except Exception` lets it by."""

    def __str__(self) -> str:
        return (
            f"this code has run for {MAX_COMPUTE_SECONDS} seconds without drawing, waiting or reading input."
        )


class YieldPolicy:
    """Finds the end of each round of a blocking loop, and suspends the game there.

    A round reads input, draws and waits, in any order. It ends just before input is read again, so that a
    press is in the next picture.
    """

    _has_drawn: bool
    _polls: int
    _clock_reads: int
    _waited_when_drawn: float
    _computing_since: float | None

    def __init__(self, timeline: Timeline, stacks: Stacks, suspend_until: Callable[[float], None]) -> None:
        self._timeline, self._stacks, self._suspend_until = timeline, stacks, suspend_until
        self._rounds_to_pass = self._unpaced_rounds = 0
        self.input_yields = 0
        """How often the game has been suspended for input since it last awaited."""
        self.has_awaited = False
        self.is_computing = False
        """Whether the game is suspended in the middle of a computation, and not at the end of a round."""
        self.thread_sleep: Callable[[float], None] | None = None
        """While one of the game's threads runs: how that thread waits."""
        self._begin_round()

    def expect_await(self) -> None:
        self._rounds_to_pass, self.input_yields = ASYNC_ROUNDS, 0
        self.has_awaited = True
        self._begin_round()

    def before_input(self) -> None:
        self._timeline.check_stuck()
        self._polls += 1
        if self._has_waited():
            self._unpaced_rounds = 0
            self._end_round(1 / MAX_FRAME_RATE, for_input=True)
        elif self._has_drawn:
            self._has_drawn = False
            self._unpaced_rounds += 1
            if self._unpaced_rounds > MAX_UNPACED_FLIPS:
                self._end_round(self._timeline.unpaced_frame, for_input=True)
        elif self._polls > MAX_POLLS or self._is_long():
            self._end_round(FRAME, for_input=True)

    def before_polling(self) -> None:
        """Count a call such as `get_busy`, which a game may make at any point in its round."""
        self._timeline.check_stuck()
        self._polls += 1
        if self._polls > MAX_POLLS:
            self._end_round(FRAME, for_input=True)

    def before_reading_clock(self) -> None:
        self._clock_reads += 1
        if self._clock_reads > MAX_CLOCK_READS:
            self._end_round(FRAME)

    def before_flip(self) -> None:
        self._timeline.check_stuck()
        if self._has_drawn and (self._timeline.waited > self._waited_when_drawn or self._is_long()):
            self._end_round(1 / MAX_FRAME_RATE)
        if not self._has_drawn:
            self._has_drawn, self._waited_when_drawn = True, self._timeline.waited

    def while_computing(self) -> None:
        """Suspend code that has computed for too long. A signal calls this from anywhere in the game."""
        timeline = self._timeline
        if timeline.spent() - self._spent_before < (
            MAX_ROUND_SECONDS if self.thread_sleep else MAX_FREEZE_SECONDS
        ):
            return
        since = timeline.now if self._computing_since is None else self._computing_since
        if timeline.now - since > MAX_COMPUTE_SECONDS:
            raise NeverYields
        self.is_computing = True
        self._end_round(0)
        self.is_computing, self._computing_since = False, since

    def wait(self, seconds: float, *, is_pace: bool = False) -> None:
        """Let `seconds` of game time pass. `is_pace` marks the wait that keeps a loop to its frame rate."""
        is_long = self._timeline.waited - self._waited_before + seconds >= LONG_WAIT
        if self.thread_sleep:
            self.thread_sleep(seconds)
        elif is_long and self._may_suspend():
            self._suspend_until(self._timeline.now + seconds)
            self._unpaced_rounds = 0
            self._begin_round()
        else:
            self._timeline.wait(seconds, is_pace=is_pace)
            if is_long:
                self._end_round(0)

    def wait_for_input(self, at_most: float = FRAME, *, insist: bool = False) -> bool:
        """Let a frame pass, or `at_most` seconds, and say whether that could be done.

        Async code waits only if it `insist`s.
        """
        if insist:
            self._rounds_to_pass = 0
        return self._end_round(
            min(FRAME, self._timeline.now - self._timeline.step_began + at_most), for_input=True
        )

    def _may_suspend(self) -> bool:
        return not self._rounds_to_pass and self._stacks.can_suspend()

    def _has_waited(self) -> bool:
        return self._timeline.waited > self._waited_before or self._timeline.paced > self._paced_before

    def _is_long(self) -> bool:
        return self._timeline.spent() - self._spent_before > MAX_ROUND_SECONDS

    def _begin_round(self) -> None:
        timeline = self._timeline
        self._waited_before = self._waited_when_drawn = timeline.waited
        self._spent_before, self._paced_before = timeline.spent(), timeline.paced
        self._has_drawn, self._polls, self._clock_reads = False, 0, 0
        self._computing_since = None

    def _end_round(self, shortest: float, *, for_input: bool = False) -> bool:
        timeline = self._timeline
        suspends = self._may_suspend()
        if self.thread_sleep:
            self.thread_sleep(shortest)
        elif suspends:
            self.input_yields += for_input
            self._suspend_until(max(timeline.now, timeline.step_began + shortest))
        elif self._rounds_to_pass:
            self._rounds_to_pass -= 1
        self._begin_round()
        return suspends
