"""pygame.time, time.sleep and the event queue's waits, on game time."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from ..patching import call_before, replace
from ..scheduler.timeline import MAX_FRAME_RATE, Timeline
from ..scheduler.yield_policy import YieldPolicy

MAX_OVERDUE_EVENTS = 100
FRAMES_AVERAGED = 10
MAX_DRIFT_SECONDS = 0.25
MAX_LOADING_SECONDS = 0.05
"""A clock's first tick counts no more work than this. Many games make their clock and then load, which takes
longer here than on a desktop, and so long a first frame would drop the player through the floor."""


class Clock:
    """pygame.time.Clock, which moves the game's time on where the real one would sleep."""

    timeline: Timeline
    yield_policy: YieldPolicy

    def __init__(self) -> None:
        self._ticks = deque([self.timeline.now], FRAMES_AVERAGED + 1)
        self._step = self._time = self._raw_time = 0
        self._worked_when_made = self.timeline.worked

    def tick(self, framerate: float = 0) -> int:
        timeline = self.timeline
        if len(self._ticks) == 1:
            self._ticks[0] += max(0, timeline.worked - self._worked_when_made - MAX_LOADING_SECONDS)
        last = self._ticks[-1]
        timeline.check_stuck()
        now, step = timeline.now, timeline.step
        self._raw_time = round((now - last) * 1000)
        if framerate > 0:
            early = max(0, last + 1 / min(framerate, MAX_FRAME_RATE) - now)
            timeline.paced += 1
            # A second tick before any await is an animation that expects to block.
            self.yield_policy.wait(early, is_pace=self._step != step)
            now += early
        self._step = step
        self._ticks.append(now)
        # Rounding the moments rather than the gap keeps the sum of the answers true. The answer is never 0,
        # because games divide by it, and work that takes time on a desktop may take none on the game's clock.
        self._time = max(1, round(now * 1000) - round(last * 1000))
        return self._time

    tick_busy_loop = tick

    def get_time(self) -> int:
        return self._time

    def get_rawtime(self) -> int:
        return self._raw_time

    def get_fps(self) -> float:
        seconds = self._ticks[-1] - self._ticks[0]
        return (len(self._ticks) - 1) / seconds if seconds else 0.0


@dataclass
class _Timer:
    event: pygame.event.Event | int
    period: float
    due: float
    left: float


class Timers:
    """The events of pygame.time.set_timer, which SDL would post from a thread."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._timers: dict[int, _Timer] = {}

    def set_timer(self, event: pygame.event.Event | int, millis: int, loops: int = 0) -> None:
        if not isinstance(event, int | pygame.Event):
            raise TypeError("first argument must be an event type or event object")
        kind = event if isinstance(event, int) else event.type
        if not 0 <= kind < pygame.NUMEVENTS:
            raise ValueError("event type out of range")
        self._timers.pop(kind, None)
        if millis > 0:
            period = millis / 1000
            self._timers[kind] = _Timer(event, period, self._timeline.now + period, loops or math.inf)

    def next_due(self) -> float:
        return min((timer.due for timer in self._timers.values() if timer.left), default=math.inf)

    def post_due(self) -> None:
        now = self._timeline.now
        for timer in self._timers.values():
            timer.due = max(timer.due, now - MAX_OVERDUE_EVENTS * timer.period)
            while timer.left and timer.due <= now:
                pygame.event.post(pygame.Event(timer.event) if isinstance(timer.event, int) else timer.event)
                timer.due += timer.period
                timer.left -= 1

    def clear(self) -> None:
        self._timers.clear()


def _calendar_clock(timeline: Timeline) -> Callable[[], float]:
    """Make a `time.time` that keeps step with the game, and catches up on what a slow device has dropped.

    The interpreter's own calendar stands still during a pause: see js/plain/run.js.
    """
    real_time = time.time
    start = real_time()

    def read() -> float:
        nonlocal start
        if (behind := real_time() - start - timeline.now) > MAX_DRIFT_SECONDS:
            start += behind
        return start + timeline.now

    return read


def install(timeline: Timeline, yield_policy: YieldPolicy) -> Timers:
    timers = Timers(timeline)
    poll = pygame.event.poll

    def wait(milliseconds: int) -> int:
        yield_policy.wait(milliseconds / 1000)
        return max(0, int(milliseconds))

    def wait_for_event(timeout: int = 0) -> pygame.event.Event:
        """Wait for an event. Where the game cannot be suspended, an empty queue gives a timeout."""
        due = timeline.now + timeout / 1000 if timeout > 0 else math.inf
        while True:
            timeline.check_stuck()
            timers.post_due()
            event = poll()
            left = min(due, timers.next_due()) - timeline.now
            if event.type != pygame.NOEVENT or timeline.now >= due or not yield_policy.wait_for_input(left):
                return event

    Clock.timeline, Clock.yield_policy = timeline, yield_policy
    replace(pygame, Clock=Clock)
    replace(pygame.time, Clock=Clock, wait=wait, delay=wait, set_timer=timers.set_timer)
    replace(pygame.time, get_ticks=lambda: round(timeline.now * 1000))
    replace(time, sleep=yield_policy.wait, time=_calendar_clock(timeline))
    replace(time, monotonic=lambda: timeline.now, perf_counter=lambda: timeline.now)
    replace(time, **dict.fromkeys(("monotonic_ns", "perf_counter_ns"), lambda: int(timeline.now * 1e9)))
    replace(time, time_ns=lambda: int(time.time() * 1e9), process_time=lambda: timeline.now)
    call_before(time, "time monotonic perf_counter", yield_policy.before_reading_clock)
    call_before(pygame.time, "get_ticks", yield_policy.before_reading_clock)
    replace(pygame.event, wait=wait_for_event)
    call_before(pygame.event, "get poll peek clear", timers.post_due)
    call_before(pygame.event, "get poll peek pump", yield_policy.before_input)
    return timers
