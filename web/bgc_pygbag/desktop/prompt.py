"""The console that a player does not have: input() and dialogs as questions, and the last lines printed."""

import builtins
import json
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import Any

from ..patching import replace
from ..scheduler.stacks import Stacks
from ..scheduler.timeline import Timeline
from ..scheduler.yield_policy import YieldPolicy

REMEMBERED_WRITES = 48
LAST_WORDS_SECONDS = 12
MAX_LAST_LINES = 6


class Answer(str):
    """pygbag's input() is awaited, and a desktop's is not. This serves both."""

    def __await__(self) -> Generator[Any, None, str]:
        yield from ()
        return str(self)


class Console:
    """Replaces `input`, and remembers what has been printed. `ask` is that of js/plain/question.js."""

    def __init__(
        self, timeline: Timeline, stacks: Stacks, policy: YieldPolicy, ask: Callable[[str, bool, str], Any]
    ) -> None:
        self._timeline, self._stacks, self._yield_policy, self._ask = timeline, stacks, policy, ask
        self._printed: deque[tuple[float, str]] = deque(maxlen=REMEMBERED_WRITES)
        write = sys.stdout.write

        def remember(text: str) -> int:
            self._printed.append((timeline.now, text))
            return write(text)

        replace(sys.stdout, write=remember)
        replace(builtins, input=self._read_line)

    def put_question(self, text: str, field: str | None, buttons: Sequence[str]) -> tuple[str, str]:
        """Ask as `modules.Host.ask` describes."""
        question = self._ask(text, self._stacks.can_suspend(), json.dumps([field, buttons]))
        while question.answer is None:
            self._yield_policy.wait_for_input(insist=True)
        return question.answer, question.button

    def last_words(self) -> str:
        """Give the lines that were printed as the game ended."""
        since = self._timeline.now - LAST_WORDS_SECONDS
        lines = "".join(text for time, text in self._printed if time >= since).strip().splitlines()
        return "\n".join(lines[-MAX_LAST_LINES:])

    def _read_line(self, prompt: object = "") -> Answer:
        # Games print a menu and then ask for a choice, and a player sees no console.
        text = "".join(text for _, text in self._printed) + str(prompt)
        self._printed.clear()
        return Answer(self.put_question(text, "", ["OK"])[0])
