"""Starting another of the game's scripts, as a menu starts a level. It runs here, and its caller waits."""

import contextlib
import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, Self

import pygame

from ..files.paths import real_path
from ..patching import replace
from . import nested_scripts

CONSOLE_COMMANDS = ("cls", "clear", "pause", "title", "color", "mode", "chcp")
NOT_FOUND = 127
_WORD = re.compile(r'"([^"]*)"|(\S+)')


def _words(command: Any) -> list[str]:
    """Split a command line. shlex would take the backslashes out of a Windows path."""
    if isinstance(command, str | os.PathLike):
        return [quoted or bare for quoted, bare in _WORD.findall(os.fspath(command))]
    return [os.fspath(word) for word in command]


def _run(command: Any, folder: Any = None, output: io.StringIO | None = None) -> int:
    """Run a command, and give its exit status. Raises FileNotFoundError unless it starts a script."""
    words = _words(command)
    if words and words[0].lower() in CONSOLE_COMMANDS:
        return 0
    start = next((at for at, word in enumerate(words) if word.endswith((".py", ".pyw"))), None)
    if start is None:
        raise FileNotFoundError(
            f"A browser cannot start {' '.join(words)}. It can only run the game's scripts."
        )
    with contextlib.chdir(folder or "."), contextlib.redirect_stdout(output or sys.stdout):
        path = Path(real_path(words[start])).absolute()
        code = compile(path.read_bytes(), path, "exec", dont_inherit=True)
        with _as_new_program(path, words[start:]) as module:
            try:
                exec(code, vars(module))
            except SystemExit as request:
                return request.code if isinstance(request.code, int) else int(request.code is not None)
    return 0


def _game_modules() -> dict[str, ModuleType]:
    files = {
        name: str(getattr(module, "__dict__", {}).get("__file__")) for name, module in sys.modules.items()
    }
    return {name: sys.modules[name] for name, file in files.items() if file.startswith("/game/")}


@contextlib.contextmanager
def _as_new_program(path: Path, arguments: list[str]) -> Iterator[ModuleType]:
    """Give a script modules and a window of its own, and afterwards give the caller back those that it
    had.
    """
    modules, argv, search_path = _game_modules(), sys.argv, sys.path.copy()
    screen = pygame.display.get_surface()
    picture = screen.copy() if screen else None
    for name in modules:
        del sys.modules[name]
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, sys.argv = str(path), arguments
    sys.path.insert(0, str(path.parent))
    nested_scripts.append(path)
    try:
        yield main
    finally:
        nested_scripts.pop()
        for name in _game_modules():
            del sys.modules[name]
        sys.modules.update(modules)
        sys.argv, sys.path[:] = argv, search_path
    if picture:
        pygame.display.set_mode(picture.size).blit(picture)


class Popen:
    """A script that has run to its end by the time that this is made."""

    pid = 2
    stdin = stdout = stderr = None

    def __init__(
        self, args: Any, *_: object, cwd: Any = None, stdout: object = None, **options: object
    ) -> None:
        self.args, self._output = args, io.StringIO() if stdout == sys.modules["subprocess"].PIPE else None
        self._is_text = any(options.get(name) for name in ("text", "encoding", "universal_newlines"))
        self.returncode = _run(args, cwd, self._output)

    def communicate(self, *_: object, **__: object) -> tuple[str | bytes | None, None]:
        text = self._output.getvalue() if self._output else None
        return text if text is None or self._is_text else text.encode(), None

    def wait(self, *_: object, **__: object) -> int:
        return self.returncode

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Do nothing, as the script has ended."""

    poll = kill = terminate = wait


def _system(command: str) -> int:
    is_known = any(
        word.endswith((".py", ".pyw")) or word.lower() in CONSOLE_COMMANDS for word in _words(command)
    )
    return _run(command) if is_known else NOT_FOUND


def _replace_program(_program: str, arguments: Sequence[str]) -> NoReturn:
    raise SystemExit(_run(arguments))


def mend(module: ModuleType) -> None:
    replace(module, Popen=Popen, CREATE_NEW_CONSOLE=0, CREATE_NO_WINDOW=0)
    replace(os, system=_system, execv=_replace_program, execvp=_replace_program)
    replace(os, execl=lambda program, *arguments: _replace_program(program, arguments))
