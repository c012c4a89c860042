"""An asyncio event loop that runs on game time, and only when it is stepped."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from ..patching import replace
from ..pygbag_names.javascript import Promise
from .timeline import FRAME, Timeline

MAX_ROUNDS = 1000
"""Tasks that only ever wake each other must still let the page draw."""
UNCLAIMED_SECONDS = 1
"""A task's exception is the game's, unless its code has taken it within this time."""


@dataclass(eq=False)
class PendingRun:
    """The result of `asyncio.run`, which cannot block without JSPI. Unless awaited, it becomes a task."""

    coroutine: Coroutine[Any, Any, Any]
    start: asyncio.Handle

    def __await__(self) -> Generator[Any, None, Any]:
        self.start.cancel()
        return self.coroutine.__await__()


class FrameLoop(asyncio.BaseEventLoop):
    """Runs the game's tasks when the page asks for a step, and never waits."""

    _ready: deque[asyncio.Handle]
    _scheduled: list[asyncio.TimerHandle]
    _run_once: Callable[[], None]

    def __init__(self, timeline: Timeline, on_async: Callable[[], None]) -> None:
        """`on_async` is called when the game starts a coroutine."""
        super().__init__()
        self._timeline, self._on_async = timeline, on_async
        self._selector = SimpleNamespace(select=lambda timeout: [])
        self._frame_waiters: list[asyncio.Future[None]] = []
        self._frame_due = math.inf
        self._sleep = asyncio.sleep
        self._tasks: set[asyncio.Task[Any]] = set()
        self._failed: list[tuple[float, asyncio.Task[Any]]] = []
        self._error: BaseException | None = None
        self._last_run: PendingRun | None = None
        self._run_began = False

    def install(self) -> None:
        asyncio._set_running_loop(self)
        replace(asyncio, run=self.run, sleep=self.sleep, new_event_loop=lambda: self)
        replace(asyncio.tasks, sleep=self.sleep)

    @property
    def run_is_waiting(self) -> bool:
        """Whether asyncio.run has returned before its coroutine has begun."""
        return bool(self._last_run and not self._run_began and not self._last_run.start.cancelled())

    @property
    def idle(self) -> bool:
        return not self._tasks and self.next_due() == math.inf

    def next_due(self) -> float:
        """The game time at which there is next something to run."""
        due = min(self._frame_due, self._scheduled[0].when() if self._scheduled else math.inf)
        if self._ready:
            due = min(due, self._timeline.step_began + FRAME)
        return max(due, self._timeline.now)

    def step(self) -> None:
        """Run until every task waits again. Raises what the game has left uncaught."""
        timeline = self._timeline
        if self._frame_due <= timeline.now:
            waiters, self._frame_waiters, self._frame_due = self._frame_waiters, [], math.inf
            for waiter in waiters:
                if not waiter.done():
                    waiter.set_result(None)
        for _ in range(MAX_ROUNDS):
            self._run_once()
            if not self._ready:
                break
        if self._frame_waiters and self._frame_due == math.inf:
            self._frame_due = timeline.now if timeline.paced else timeline.step_began + timeline.unpaced_frame
        self.raise_unclaimed(timeline.now - UNCLAIMED_SECONDS if self._tasks else math.inf)

    def raise_unclaimed(self, failed_before: float) -> None:
        # asyncio clears this flag once something has asked for the task's result.
        self._failed = [(at, task) for at, task in self._failed if task._log_traceback]
        if self._failed and self._failed[0][0] <= failed_before:
            self._failed[0][1].result()
        if self._error:
            raise self._error

    def start(self, coroutine: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Start a task that nobody will await, so that its exception stops the game at once."""
        task = self.create_task(coroutine)
        task.add_done_callback(lambda task: task.cancelled() or task.result())
        return task

    def run(self, main: Any, **_options: Any) -> Any:
        return self.run_until_complete(main)

    async def sleep(self, delay: float, result: Any = None) -> Any:
        """Sleep on game time. A sleep of a frame or less lasts until the next frame."""
        if round(delay, 3) > round(FRAME, 3):
            return await self._sleep(delay, result)
        self._frame_waiters.append(self.create_future())
        await self._frame_waiters[-1]
        return result

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        self._failed.append((self.time(), task))

    # The rest is asyncio's interface.

    def create_future(self) -> asyncio.Future[Any]:
        return Promise(loop=self)

    def create_task(self, coro: Any, **options: Any) -> asyncio.Task[Any]:
        task = super().create_task(coro, **options)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def run_until_complete(self, future: Any) -> Any:
        async def outcome() -> Any:
            return await future

        def begin() -> None:
            self._run_began = True
            self.start(coroutine)

        self._on_async()
        coroutine = future if asyncio.iscoroutine(future) else outcome()
        self._last_run, self._run_began = PendingRun(coroutine, self.call_soon(begin)), False
        return self._last_run

    def run_forever(self) -> Any:
        return self.run_until_complete(self.create_future())

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> Any:  # type: ignore[override]
        """Run the function in a task, as the browser has no threads."""

        async def call() -> Any:
            return func(*args)

        return self.create_task(call())

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        self._error = self._error or context.get("exception")

    def time(self) -> float:
        return self._timeline.now

    def is_running(self) -> bool:
        return True

    def close(self) -> None:
        """Do nothing, as the page owns the loop."""

    def __del__(self) -> None:
        """Give no warning that the loop was never closed."""

    def _process_events(self, events: object) -> None:
        """Do nothing, as there are no sockets."""

    def _write_to_self(self) -> None:
        """Do nothing, as there is no thread to wake."""
