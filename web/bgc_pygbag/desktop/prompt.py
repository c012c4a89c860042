"""input(), as a question on the page."""

import builtins
import sys
from collections import deque
from collections.abc import Callable, Generator
from typing import Any

from ..patching import replace
from ..scheduler.stacks import Stacks
from ..scheduler.yield_policy import YieldPolicy

REMEMBERED_WRITES = 24


class Answer(str):
    """pygbag's input() is awaited, and a desktop's is not. This serves both."""

    def __await__(self) -> Generator[Any, None, str]:
        yield from ()
        return str(self)


def install(stacks: Stacks, yield_policy: YieldPolicy, ask: Callable[[str, bool], Any]) -> None:
    """Replace `input`. `ask` shows a question, and its result gets an `answer` when there is one."""
    printed: deque[str] = deque(maxlen=REMEMBERED_WRITES)
    write = sys.stdout.write

    def remember(text: str) -> int:
        printed.append(text)
        return write(text)

    def read_line(prompt: object = "") -> Answer:
        # Games print a menu and then ask for a choice, and a player sees no console.
        question = ask(f"{''.join(printed)}{prompt}", stacks.can_suspend())
        printed.clear()
        while question.answer is None:
            yield_policy.wait_for_input(insist=True)
        return Answer(question.answer)

    replace(sys.stdout, write=remember)
    replace(builtins, input=read_line)
