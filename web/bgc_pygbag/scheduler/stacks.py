"""Defines the call stacks that let blocking code stop half-way, and go on later."""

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
