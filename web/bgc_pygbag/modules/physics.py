"""pymunk, whose threaded solver cannot be built for a browser."""

from typing import Any

from ..patching import replace


def mend(module: Any) -> None:
    """Have `Space(threaded=True)` use one thread, as it does on Windows."""
    initialise = module.Space.__init__
    replace(module.Space, __init__=lambda space, threaded=False: initialise(space))
