"""Turns frames of any length into ticks of a fixed one."""

from ..rules import TICKS_PER_SECOND

TICK_MS = 1000 / TICKS_PER_SECOND
MAX_CATCH_UP_TICKS = 15
MAX_REAL_TIME_CATCH_UP_TICKS = 600 * TICKS_PER_SECOND


class Clock:
    """Counts the ticks that have fallen due since the last frame."""

    def __init__(self, speed: float = 1, real_time: bool = False) -> None:
        """Make a clock. Unless `real_time` is set, it skips a long stall and does not catch it up."""
        self.speed = speed
        self._real_time = real_time
        self.restart()

    def restart(self, at: float | None = None) -> None:
        """Forget the time that has passed, and count again from `at`, or else from the next frame."""
        self._last = at
        # Starting half a tick in keeps a 60 Hz display's jitter away from the boundary between ticks.
        self._owed = 0.5

    def ticks(self, now: float) -> list[float]:
        """Return the end time, in milliseconds, of each tick that is now due.

        The last is infinite, so that it takes every press that is waiting.
        """
        length = TICK_MS / self.speed
        if self._last is not None:
            self._owed += max(0, now - self._last) / length
        self._last = now if self._last is None else max(now, self._last)
        due, self._owed = divmod(self._owed, 1)
        count = int(
            min(
                due,
                MAX_REAL_TIME_CATCH_UP_TICKS if self._real_time else MAX_CATCH_UP_TICKS * max(1, self.speed),
            )
        )
        return [
            now - (self._owed + left) * length if left else float("inf") for left in reversed(range(count))
        ]
