"""Runs `threading.Thread` on the browser's one real thread. Each runs until it waits, then another does."""

import _thread
import asyncio
import inspect
import math
import queue
import sys
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any

from ..patching import replace
from .stacks import NEEDS_JSPI, Stacks
from .timeline import FRAME, Timeline
from .yield_policy import YieldPolicy

MAIN = 0


class CannotWait(BaseException):
    """Stops the game. It is no Exception, so that the thread's own `except Exception` lets it by."""

    def __str__(self) -> str:
        return f"this thread waits for another, which {NEEDS_JSPI}."


class _OutOfWork(BaseException):
    """Unwinds a worker whose queue is empty, where it cannot be suspended."""


def _never_ready() -> bool:
    return False


@dataclass(eq=False)
class _Running:
    """A thread that has been started, and what it waits for: `is_ready`, or else the time `due`."""

    thread: threading.Thread
    due: float
    is_ready: Callable[[], object] = _never_ready
    has_stack: bool = False


class Threads:
    """Runs the game's threads between its own steps, and whenever it waits for one."""

    def __init__(self, timeline: Timeline, stacks: Stacks, yield_policy: YieldPolicy) -> None:
        self._timeline, self._stacks, self._yield_policy = timeline, stacks, yield_policy
        self._alive: dict[threading.Thread, _Running] = {}
        self._current: _Running | None = None
        self._error: BaseException | None = None

    def install(self) -> None:
        threads, get = self, queue.Queue.get

        def get_or_unwind(items: queue.Queue[Any], block: bool = True, timeout: float | None = None) -> Any:
            worker = self._current
            if worker and not worker.has_stack and block and items.empty():
                worker.is_ready, worker.due = items.qsize, math.inf
                raise _OutOfWork
            return get(items, block, timeout)

        class Lock(_Lock):
            wait_until = staticmethod(threads.wait_until)

        replace(
            threading.Thread,
            start=lambda thread: threads._start(thread),
            join=lambda thread, timeout=None: threads._join(thread, timeout),
            abandon=lambda thread: threads._alive.pop(thread, None),
            is_alive=lambda thread: thread in threads._alive or thread is threading.main_thread(),
        )
        replace(threading, Lock=Lock, _allocate_lock=Lock, current_thread=self._current_thread)
        replace(_thread, start_new_thread=_start_new_thread, start_new=_start_new_thread)
        replace(queue, SimpleQueue=vars(queue)["_PySimpleQueue"])
        replace(queue.Queue, get=get_or_unwind)
        # pygbag's own threads are these, under another name.
        green = sys.modules["aio.gthread"] = sys.modules["pygbag.aio.gthread"] = ModuleType("aio.gthread")
        vars(green).update({name: getattr(threading, name) for name in threading.__all__})
        replace(sys.modules["aio"], gthread=green)

    @property
    def have_work(self) -> bool:
        """Whether a thread that is no daemon still has something to do."""
        return any(not each.thread.daemon and each.due < math.inf for each in self._alive.values())

    def next_due(self) -> float:
        return min((each.due for each in self._alive.values()), default=math.inf)

    def run_ready(self) -> None:
        for each in list(self._alive.values()):
            if each.thread in self._alive and (each.due <= self._timeline.now or each.is_ready()):
                self._run(each)

    def wait_until(self, is_ready: Callable[[], object], timeout: float = math.inf) -> bool:
        """Run the other threads until `is_ready()`, and say whether that came within `timeout` seconds."""
        due = self._timeline.now + timeout
        if waiter := self._current:
            if waiter.has_stack:
                self._park(waiter, is_ready, due)
            elif due == math.inf:
                raise CannotWait
            else:
                self._timeline.wait(timeout)
            return bool(is_ready())
        self.run_ready()
        while not is_ready() and self._timeline.now < due:
            if not self._yield_policy.wait_for_input(insist=True):
                self._timeline.wait(FRAME)
            self.run_ready()
        return bool(is_ready())

    def _current_thread(self) -> threading.Thread:
        return self._current.thread if self._current else threading.main_thread()

    def _start(self, thread: threading.Thread) -> threading.Thread:
        if thread.ident is not None:
            raise RuntimeError("threads can only be started once")
        replace(thread, _ident=id(thread))
        delay = 0.0
        if isinstance(thread, threading.Timer):
            # It then waits without a stack of its own, so it needs no JSPI.
            delay, thread.interval = thread.interval, 0
        running = self._alive[thread] = _Running(thread, self._timeline.now + delay)
        target = vars(thread).get("_target") or thread.run
        if inspect.iscoroutinefunction(target) or inspect.isgeneratorfunction(target):
            running.due = math.inf
            work: Any = target(*vars(thread)["_args"], **vars(thread)["_kwargs"])
            task = asyncio.ensure_future(_frame_by_frame(work) if inspect.isgenerator(work) else work)
            task.add_done_callback(lambda _: self._alive.pop(thread))
        elif not delay and not self._current:
            self._run(running)
        # pygbag's start() gives the thread back.
        return thread

    def _join(self, thread: threading.Thread, timeout: float | None) -> None:
        if thread.ident is None:
            raise RuntimeError("cannot join thread before it is started")
        if thread in self._alive:
            self.wait_until(lambda: thread not in self._alive, math.inf if timeout is None else timeout)

    def _run(self, running: _Running) -> None:
        """Run a thread until it waits or ends. Call this from the main stack."""
        if running.has_stack and not self._stacks.can_suspend():
            return
        self._current = running
        if self._stacks.can_suspend():
            self._yield_policy.thread_sleep = partial(self._sleep, running)
            if running.has_stack:
                self._stacks.wake(id(running))
            else:
                running.has_stack = True
                self._stacks.spawn(lambda: self._call(running))
            self._stacks.sleep(MAIN)
        else:
            self._call(running)
        self._current = self._yield_policy.thread_sleep = None
        if error := self._error:
            self._error = None
            raise error

    def _call(self, running: _Running) -> None:
        fields = dict(vars(running.thread))
        try:
            running.thread.run()
        except _OutOfWork:
            # It starts again from the top when its queue has an item, and run() has deleted its target.
            vars(running.thread).update(fields | vars(running.thread))
            return
        except (Exception, SystemExit) as error:
            report = type(error), error, error.__traceback__, running.thread
            threading.excepthook(threading.ExceptHookArgs(report))
        except BaseException as error:
            self._error = error
        del self._alive[running.thread]
        if running.has_stack:
            self._stacks.wake(MAIN)

    def _sleep(self, running: _Running, seconds: float) -> None:
        self._park(running, _never_ready, self._timeline.now + seconds)

    def _park(self, running: _Running, is_ready: Callable[[], object], due: float) -> None:
        running.is_ready, running.due = is_ready, due
        self._stacks.wake(MAIN)
        self._stacks.sleep(id(running))


def _start_new_thread(function: Callable[..., object], args: tuple[Any, ...], kwargs: Any = None) -> int:
    thread = threading.Thread(target=function, args=args, kwargs=kwargs, daemon=True)
    thread.start()
    return id(thread)


async def _frame_by_frame(work: Iterable[object]) -> None:
    for _ in work:
        await asyncio.sleep(0)


class _Lock:
    """threading.Lock, on which Python builds its events, conditions and queues."""

    wait_until: Callable[[Callable[[], object], float], bool]

    def __init__(self) -> None:
        self._held = False

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        patience = math.inf if timeout < 0 else timeout
        if self._held and not (blocking and self.wait_until(lambda: not self._held, patience)):
            return False
        self._held = True
        return True

    def release(self) -> None:
        if not self._held:
            raise RuntimeError("release unlocked lock")
        self._held = False

    def locked(self) -> bool:
        return self._held

    def _at_fork_reinit(self) -> None:
        """The standard library asks for this when it is imported."""
        self._held = False

    __enter__ = acquire

    def __exit__(self, *_error: object) -> None:
        self.release()
