"""What reading one file of Python can tell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple


class Reachability(IntEnum):
    """Whether a failure in some code would stop the game."""

    GUARDED = 0
    """The author has thought of it: the code is under a `try`, or a test of the platform."""
    POSSIBLE = 1
    CERTAIN = 2
    """It runs as the game starts, with no condition on the way."""


class ImportStatement(NamedTuple):
    """`from ..a.b import c, d` has the module "a.b", the level 2 and the members "c" and "d"."""

    line: int
    module: str
    level: int = 0
    members: tuple[str, ...] = ()
    reachability: Reachability = Reachability.POSSIBLE
    only_as_main: bool = False
    """Whether it is under `if __name__ == "__main__"`."""
    flags: frozenset[str] = frozenset()
    """The names whose truth decides whether it runs. Another file may set one from the platform."""


class SyntaxFault(NamedTuple):
    """Why a file cannot be compiled, with the remedy."""

    line: int
    message: str


class Caption(NamedTuple):
    """The argument of a call of `set_caption`: a text, or else the name of a constant."""

    text: str = ""
    constant: str = ""


class FontRequest(NamedTuple):
    """A request for a system font, and whether it may be for the bold or the italic one."""

    names: str
    """With commas between them. A name that cannot be told is "*"."""
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True)
class SourceFacts:
    """The facts of one file. They do not depend on its path, or on any other file."""

    syntax_fault: SyntaxFault | None = None
    imports: tuple[ImportStatement, ...] = ()
    platform_flags: frozenset[str] = frozenset()
    """The variables and functions whose value comes from a test of the platform."""
    header: str = ""
    """The TOML of its `# /// script` header."""

    names: frozenset[str] = frozenset()
    """Every variable and attribute that it mentions."""
    called: Mapping[str, int] = field(default_factory=dict)
    """The last name of each thing that it calls, with the first line that does."""
    strings: Mapping[str, int] = field(default_factory=dict)
    """Each string that is short enough to be a path, with the first line that has it."""
    paths: frozenset[str] = frozenset()
    """The paths that it may build, as the patterns of paths.py."""
    listed_folders: frozenset[str] = frozenset()
    """The patterns of the folders whose every file it may load. One is "*" if it cannot be told."""
    text_files: frozenset[str] = frozenset()
    """The patterns of the files that it reads as text in the default encoding."""
    shaders: frozenset[str] = frozenset()
    """Its strings that look like a whole shader."""
    other_stages: frozenset[int] = frozenset()
    """The lines that ask for a shader that is neither for vertices nor for fragments."""
    font_requests: frozenset[FontRequest] = frozenset()
    characters: frozenset[str] = frozenset()
    """The characters beyond ASCII in its strings, apart from its docstrings."""
    features: frozenset[str] = frozenset()
    """The optional parts of pygame that it uses, by the names in features.py."""

    keys: Mapping[str, int] = field(default_factory=dict)
    """How often it names each key, as `K_LEFT` or in Pygame Zero's way."""
    key_groups: frozenset[frozenset[str]] = frozenset()
    """The keys that share a condition or a short list."""
    mouse_uses: frozenset[str] = frozenset()
    """What it uses of the mouse besides the left button, by the names in controls.py."""

    captions: tuple[Caption, ...] = ()
    constants: Mapping[str, str] = field(default_factory=dict)
    """The texts that it assigns at its top level."""

    opens_window: bool = False
    is_script: bool = False
    """Whether it does something when it is run, besides defining things."""
    is_pygame_zero: bool = False
    deep_functions: tuple[int, ...] = ()
    """The lines of the functions that call themselves through C."""
    has_loop: bool = False
    is_async: bool = False
