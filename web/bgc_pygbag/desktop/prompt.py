"""input() and dialogs, as questions on the page."""

import builtins
import json
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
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


def install(
    stacks: Stacks, yield_policy: YieldPolicy, ask: Callable[[str, bool, str], Any]
) -> Callable[[str, str | None, Sequence[str]], tuple[str, str]]:
    """Replace `input`. Give the function that asks other questions, which `modules.Host.ask` describes.

    `ask` is that of js/plain/question.js.
    """
    printed: deque[str] = deque(maxlen=REMEMBERED_WRITES)
    write = sys.stdout.write

    def remember(text: str) -> int:
        printed.append(text)
        return write(text)

    def put_question(text: str, field: str | None, buttons: Sequence[str]) -> tuple[str, str]:
        question = ask(text, stacks.can_suspend(), json.dumps([field, buttons]))
        while question.answer is None:
            yield_policy.wait_for_input(insist=True)
        return question.answer, question.button

    def read_line(prompt: object = "") -> Answer:
        # Games print a menu and then ask for a choice, and a player sees no console.
        text = f"{''.join(printed)}{prompt}"
        printed.clear()
        return Answer(put_question(text, "", ["OK"])[0])

    replace(sys.stdout, write=remember)
    replace(builtins, input=read_line)
    return put_question
