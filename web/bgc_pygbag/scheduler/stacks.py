"""Defines the call stacks that let blocking code stop half-way, and go on later."""

import _thread
from collections.abc import Callable

NEEDS_JSPI = "needs a browser with JSPI, such as a current Chrome, Edge or Firefox, or Safari 27"


class Stacks:
    """Call stacks, of which one runs at a time. This base class is a browser without JSPI: none can stop."""

    def can_suspend(self) -> bool:
        return False

    def next_frame(self) -> float:
        """Let the page run until its next frame, and give that frame's time."""
        raise NotImplementedError

    def spawn(self, function: Callable[[], None]) -> None:
        """Run a function on a new stack, once the caller sleeps."""
        raise NotImplementedError

    def sleep(self, key: int) -> None:
        """Stop until another stack wakes this key."""
        raise NotImplementedError

    def wake(self, key: int) -> None:
        """Let the stack with this key go on, once the caller sleeps or ends."""
        raise NotImplementedError


class DesktopStacks(Stacks):
    """Stands in for JSPI in the build's trial run: each stack is a real thread."""

    def __init__(self, next_frame: Callable[[], float]) -> None:
        self._next_frame = next_frame
        self._gates: dict[int, _thread.LockType] = {}

    def can_suspend(self) -> bool:
        return True

    def next_frame(self) -> float:
        return self._next_frame()

    def spawn(self, function: Callable[[], None]) -> None:
        _thread.start_new_thread(function, ())

    def sleep(self, key: int) -> None:
        self._gate(key).acquire()

    def wake(self, key: int) -> None:
        self._gate(key).release()

    def _gate(self, key: int) -> _thread.LockType:
        closed = _thread.allocate_lock()
        closed.acquire()
        return self._gates.setdefault(key, closed)
