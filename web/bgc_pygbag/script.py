"""Running a game's first script as a program."""

import ast
import inspect
import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from .scheduler.loop import PendingRun
from .scheduler.recursion import with_decorators

BLOCKING_CALLS = ("run", "run_until_complete", "run_forever")
FINISH_RUN = "__bgc_finish_run__"


class Launch(NamedTuple):
    """How a game starts. Its paths are from the top of the game."""

    entry: str = "main.py"
    working_folder: str = "."
    pygame_zero: bool = False
    fps: int = 60
    """The pace of a loop that sets none."""
    encoding: str = "utf-8"
    deep_functions: Mapping[str, Sequence[int]] = {}
    """For each file, the lines of the functions that scheduler/recursion.py must help."""

    def enter(self) -> ModuleType:
        """From the top of the game, set the scene as `python ENTRY` would. Gives the empty main module."""
        top, path = Path.cwd(), Path(self.entry).absolute()
        sys.path[:0] = dict.fromkeys([str(path.parent), str(top)])
        os.chdir(self.working_folder)
        sys.argv = [os.path.relpath(path)]
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = str(path)
        # So that a script which is meant for `python -m` can import from its own package.
        module.__package__ = ".".join(Path(self.entry).parent.parts) or None
        if self.pygame_zero:
            # It copies its built-ins into the main module, with their own __name__ and __file__.
            own = dict(vars(module))
            import_module("pgzrun")
            vars(module).update(own)
        return module

    def finish(self) -> None:
        """Pygame Zero's loop starts after the script, unless the script has run it to its end."""
        if self.pygame_zero and not sys.modules["pgzero.game"].screen:
            sys.modules["pgzrun"].go()


class _AwaitRuns(ast.NodeTransformer):
    """Makes the module wait at `asyncio.run(...)`, so that what follows it runs when the game has ended."""

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if getattr(node.func, "attr", getattr(node.func, "id", "")) not in BLOCKING_CALLS:
            return node
        return ast.copy_location(ast.Await(ast.Call(ast.Name(FINISH_RUN, ast.Load()), [node], [])), node)

    def visit(self, node: ast.AST) -> Any:
        own_scope = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda | ast.GeneratorExp
        return node if isinstance(node, own_scope) else super().visit(node)


async def _finish_run(result: object) -> object:
    return await result if isinstance(result, PendingRun) else result


async def run_script(launch: Launch) -> None:
    path = Path(launch.entry).absolute()
    tree = with_decorators(ast.parse(path.read_bytes(), path), str(path))
    tree = ast.fix_missing_locations(_AwaitRuns().visit(tree))
    code = compile(tree, path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    module = launch.enter()
    vars(module)[FINISH_RUN] = _finish_run
    result = eval(code, vars(module))
    if code.co_flags & inspect.CO_COROUTINE:
        await result
    launch.finish()
