"""What cannot work in a browser, and what must not be published. Each check returns its findings.

Only what is certain is an error. What might fail is a note, unless the game's trial run does fail on it.
"""

import contextlib
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from .analysis import Reachability, SourceFacts
from .kinds.trying import Trial
from .packages import Packages
from .packages.wants import SUPPLIED, top_level
from .project.media import unplayable_sounds
from .project.publishing.credentials import MAX_SEARCHED_BYTES, kind_of_secret
from .project.publishing.references import References
from .project.publishing.selection import UNUSED, is_within
from .project.source import GameSource
from .runtime import Runtime
from .support.findings import Finding

_FRAME = re.compile(r'(?<=File ")/game/[^"\n]+')
TK_WINDOWS = ("mainloop", "Toplevel", "askopenfilename", "asksaveasfilename", "askdirectory", "askcolor")
DESKTOP_ONLY = 'import it only if sys.platform != "emscripten"'


class _Problem(NamedTuple):
    path: str
    line: int
    text: str
    reachability: Reachability
    absent: str = ""
    """The module or file that the browser will not have."""

    def message(self, source: GameSource) -> str:
        line = f", line {self.line}" if self.line else ""
        return f"{source.game.folder / self.path}{line}: {self.text}"


def check_secrets(source: GameSource) -> list[Finding]:
    """Give an error for each private key or credentials file in the game's folder."""
    game, files = source.game, dict(source.files)
    # An unused document would be published as soon as the code seemed to refer to it.
    for name in (name for name, reason in source.left_out.items() if reason == UNUSED):
        with contextlib.suppress(OSError), (game.folder / name).open("rb") as file:
            files[name] = file.read(MAX_SEARCHED_BYTES)
    return [
        Finding(
            game.id,
            f"{game.folder / name} holds {secret}, and anyone can read what a site publishes. Move it out of "
            f'the game\'s folder, or list it in pygbag.ini. If it is not secret, add publish = ["{name}"] to '
            "game.toml.",
            is_error=True,
        )
        for name, data in files.items()
        if name not in game.publish and (secret := kind_of_secret(name, data))
    ]


def check_code(source: GameSource, packages: Packages, runtime: Runtime) -> list[Finding]:
    """Find syntax errors, and the modules and sounds that the browser lacks."""
    return [
        Finding(source.game.id, problem.message(source), problem.reachability == Reachability.CERTAIN)
        for problem in _problems(source, packages, runtime)
    ]


def check_encodings(trial: Trial) -> Iterator[Finding]:
    """Name each file that the game reads in the default encoding, and that is not in it."""
    source, game = trial.source, trial.source.game
    code = References(
        {path: SourceFacts(paths=source.facts[path].text_files) for path in source.graph.modules}
    )
    seen = set(map(trial.layout.name_of, trial.outcome.seen.get("text_files", ())))
    for name, data in source.files.items():
        try:
            if name in seen or code.names_file(name):
                data.decode(game.encoding)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            yield Finding(
                game.id,
                f"{game.folder / name}, line {line}: the game reads this as text, and it is not in "
                f"{game.encoding}. "
                'Save it as UTF-8, or name its encoding in game.toml, as in encoding = "cp1252" for '
                "Western Windows.",
                is_error=True,
            )


def check_ending(trial: Trial, packages: Packages, runtime: Runtime) -> list[Finding]:
    """Give an error if the game crashed, and a note if the run proves nothing."""
    game, crash, must_finish = trial.source.game, trial.outcome.crash, trial.kind.needs_trial
    if cause := trial.outcome.unfinished:
        text = f"{game.id} could not be tried: {cause}" if must_finish else f"It could not be tried: {cause}"
        return [Finding(game.id, text, must_finish)]
    if not crash:
        return []
    for problem in _problems(trial.source, packages, runtime):
        is_module = f"{crash.missing_module}.".startswith(f"{problem.absent}.")
        if problem.absent and (is_module or problem.absent in trial.missing):
            return [Finding(game.id, problem.message(trial.source), is_error=True)]
    traceback = _FRAME.sub(lambda path: str(trial.layout.on_disk(path[0], game.folder)), crash.traceback)
    if crash.doubt:
        return [
            Finding(game.id, f"Its trial run crashed {crash.doubt}, so try it in a browser:\n{traceback}")
        ]
    heading = f"{game.id} crashes as it starts on the browser's Python. Correct this and build again:"
    return [Finding(game.id, "\n".join([heading, traceback, *_hints(trial)]), is_error=True)]


def _hints(trial: Trial) -> Iterator[str]:
    missing = trial.missing
    for name, reason in trial.source.left_out.items():
        if any(is_within(other, name) for other in missing):
            yield f'It looked for {name}, which is left out, {reason}. Add publish = ["{name}"] to game.toml.'
    if trial.outcome.crash and (package := trial.outcome.crash.missing_module.partition(".")[0]):
        yield f'If {package} comes from PyPI, add dependencies = ["{package}"] to game.toml.'


def _problems(source: GameSource, packages: Packages, runtime: Runtime) -> list[_Problem]:
    found = {
        *_syntax_errors(source),
        *_missing_modules(source, packages, runtime),
        *_bad_sounds(source),
        *_tk_windows(source),
        *_beyond_webgl(source),
    }
    return sorted(found)


def _syntax_errors(source: GameSource) -> Iterator[_Problem]:
    for path, reachability in source.graph.modules.items():
        if reachability > Reachability.GUARDED and (fault := source.facts[path].syntax_fault):
            yield _Problem(path, fault.line, fault.message, reachability)


def _missing_modules(source: GameSource, packages: Packages, runtime: Runtime) -> Iterator[_Problem]:
    """Name each missing module once, at the line that is most likely to need it."""

    def provides(module: str) -> bool:
        return runtime.provides(module) or packages.provides(module)

    named = set()
    for path, line, module, reachability in sorted(source.graph.external, key=lambda use: -use.reachability):
        package = module.partition(".")[0]
        if reachability == Reachability.GUARDED or package in SUPPLIED or provides(module):
            continue
        absent = module if provides(package) else package
        cause = packages.refused.get(top_level(module))
        if (cause or absent) in named:
            continue
        named.add(cause or absent)
        if package == "OpenGL":
            line = source.facts[path].called.get("glBegin", line)
            text = (
                "a browser has only WebGL 2, which has no glBegin or other fixed functions, and "
                "PyOpenGL does "
                "not run on it. Draw with shaders, through moderngl or zengl."
            )
        elif cause:
            text = f"{module} is not available. {cause}"
        elif package in sys.stdlib_module_names or provides(package):
            text = f"the browser's Python has no module {module}. Do without it, or {DESKTOP_ONLY}."
        elif twin := _in_other_capitals(package, source.facts):
            text = f"there is no module {package}, but there is {twin}. Give both the same capitals."
        else:
            text = (
                f"the browser's Python has no module {module}. If it comes from PyPI, name its package in "
                f'game.toml, as in dependencies = ["{package}"]. Otherwise {DESKTOP_ONLY}.'
            )
        yield _Problem(path, line, text, reachability, absent)


def _in_other_capitals(module: str, paths: Iterable[str]) -> str | None:
    """Give the file that is this module but for its capitals. Git on Windows misses such a renaming."""
    stems = {PurePosixPath(path).stem: path for path in paths}
    return next((path for it, path in stems.items() if it != module and it.lower() == module.lower()), None)


def _tk_windows(source: GameSource) -> Iterator[_Problem]:
    """Find the parts of Tkinter that have no stand-in."""
    for path, reachability in source.graph.modules.items():
        facts = source.facts[path]
        imported = {
            it.module.partition(".")[0] for it in facts.imports if it.reachability > Reachability.GUARDED
        }
        calls = [(line, name) for name, line in facts.called.items() if name in TK_WINDOWS]
        if calls and reachability > Reachability.GUARDED and not imported.isdisjoint(("tkinter", "turtle")):
            line, name = min(calls)
            text = (
                f"{name} opens one of Tkinter's windows, and a browser can show only its message boxes and "
                f"simple dialogs. Draw this with pygame, or {DESKTOP_ONLY}."
            )
            yield _Problem(path, line, text, Reachability.CERTAIN)


def _beyond_webgl(source: GameSource) -> Iterator[_Problem]:
    """A library may offer such a stage that the game never uses, so only the trial run makes it an error."""
    text = (
        "a browser has only vertex and fragment shaders, and no compute, geometry or tessellation "
        "shaders. Do this work in those two, or with instancing."
    )
    for path, reachability in source.graph.modules.items():
        for line in source.facts[path].other_stages if reachability > Reachability.GUARDED else ():
            yield _Problem(path, line, text, Reachability.POSSIBLE)


def _bad_sounds(source: GameSource) -> Iterator[_Problem]:
    sounds = unplayable_sounds(source.left_out)
    mentions = {
        text.replace("\\", "/").rpartition("/")[2]: (path, line)
        for path in reversed(list(source.graph.modules) if sounds else [])
        for text, line in source.facts[path].strings.items()
    }
    for name in sounds:
        file = PurePosixPath(name)
        twin, kind = file.with_suffix(".ogg"), file.suffix[1:].upper()
        convert = "" if str(twin) in source.files else f'Convert it (ffmpeg -i "{file}" "{twin}"). '
        problem = f"pygame cannot load {kind} in the browser"
        if place := mentions.get(file.name):
            yield _Problem(
                *place, f"{problem}: {file}. {convert}Load {twin} instead.", Reachability.POSSIBLE, name
            )
        elif convert:
            text = f"{problem}, so this is left out. {convert}Load that instead."
            yield _Problem(name, 0, text, Reachability.POSSIBLE, name)
