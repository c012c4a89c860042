"""What games relied on in the Pythons that they were written for."""

import operator
import random
from typing import Any

from ..patching import replace


def _whole_number(number: Any) -> int:
    return int(number) if isinstance(number, float) and number.is_integer() else operator.index(number)


def install() -> None:
    """Let `random.randint(0, WIDTH / 2)` work, as it did until Python 3.12."""
    replace(random, _index=_whole_number)
