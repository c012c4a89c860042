"""`concurrent.futures.ProcessPoolExecutor`.

asyncio imports that package at every start, so this is kept small.
"""

from types import ModuleType

from ..patching import replace


def mend(module: ModuleType) -> None:
    missing = module.__getattr__

    def find(name: str) -> object:
        if name != "ProcessPoolExecutor":
            return missing(name)
        from .processes import Executor

        return Executor

    replace(module, __getattr__=find)
