"""Which files a game publishes, and why each other file stays out."""

import contextlib
import re
import stat
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ...support.errors import UserError
from ...support.files import CODE_ENDINGS
from ...support.text import normalize_nfc
from ..code import facts_of
from ..entry import CODE_FOLDERS
from ..manifest import PACKAGE_LOCK, GameInfo
from ..media import UNPLAYABLE, UNPLAYABLE_SUFFIXES
from ..never_published import is_clutter, is_environment, is_hidden
from ..site import SITE_SETTINGS
from .build_output import is_site_archive, written_files
from .documents import is_document, used_documents
from .ignore_list import IgnoreList
from .references import References

MAX_BYTES = 900_000_000
"""GitHub Pages takes a site of up to a gigabyte."""
MAX_FILES = 20_000

SETTINGS = ("game.toml", SITE_SETTINGS, "pygbag.ini", PACKAGE_LOCK)
TRANSLATIONS = "translations"
PYGBAG_OUTPUT = ("build/web", "build/web-cache", "build/web.zip", "build/version.txt")
SELDOM_USED_FOLDERS = ("build", "dist", "tests", "venv", "ignore", "ATTIC")
SELDOM_USED_FILES = re.compile(r"test_.*\.py|.*\.(lnk|pyx|pyd|pyi|exe|bak|log|blend1?|psd|xcf|kra)")

# Each reason ends the sentence "It is left out, ...".
HIDDEN = "as hidden files and tools' folders are"
IGNORED = "as pygbag.ini says"
UNUSED = "as the game never refers to it"
OUTSIDE_LINK = "as it is a link that leads out of the game's folder"
ONLY_A_WORD = "as the code has its name only as a word, and in no path"


@dataclass(frozen=True)
class Selection:
    """The files to publish. Names are paths from the game's folder, as in "../art/hero.png"."""

    files: Mapping[str, Path]
    empty_folders: tuple[str, ...]
    """Those with nothing to publish, in which the game may expect to save."""
    left_out: Mapping[str, str]
    """The reason for each file or folder that stays out."""
    notes: tuple[str, ...]


def select(game: GameInfo, opened: Collection[str] = ()) -> Selection:
    """Choose a game's files. `opened` has the names that its trial run has asked for."""
    return _Walk(game, opened).selection()


def is_within(name: str, folder: str) -> bool:
    """Say whether `name` is `folder`, or something in it."""
    return not name.startswith("../") if folder == "." else f"{name}/".startswith(f"{folder}/")


class _Walk:
    """Takes what is plainly the game's, reads its code, and then takes what that code refers to."""

    def __init__(self, game: GameInfo, opened: Collection[str]) -> None:
        self._game, self._root, self._opened = game, game.folder, opened
        self._files: dict[str, Path] = {}
        self._sizes: dict[str, int] = {}
        self._total = 0
        self._folders: list[str] = []
        self._left_out: dict[str, str] = {}
        self._documents: dict[str, Path] = {}
        self._seldom_used: dict[str, Path] = {}
        self._code: tuple[dict[str, Path], References] | None = None
        self._built = {self._root / path for path in PYGBAG_OUTPUT}
        self._ignored = IgnoreList(self._root)
        self._allowed = [self._root.resolve(), *((self._root / name).resolve() for name in game.publish)]
        """A link may lead into any of these."""

    def selection(self) -> Selection:
        self._visit(self._root, ())
        for name in self._game.publish:
            if not any(is_within(other, name) for other in self._files):
                self._visit(self._root / name, self._allowed[:1])
        self._add_seldom_used(self._references())
        # Each module that a loose script brings in may bring in more.
        while self._game.is_loose and self._add_seldom_used(self._references()):
            pass
        self._add_neighbours(self._references())
        code = self._references()
        self._add_seldom_used(code)
        for name in sorted(used_documents(self._documents, self._files, code)):
            self._add(name, self._documents.pop(name))
        unused = [
            name
            for name, path in self._seldom_used.items()
            if not (self._is_output(path) or self._belongs_to_the_site(path))
        ]
        self._left_out |= dict.fromkeys([*self._documents, *unused], UNUSED)
        # pygbag leaves its conversions beside the originals, and packs x-pygbag.ogg as x.ogg.
        for name in [name for name in self._files if "-pygbag." in name]:
            self._files.setdefault(name.replace("-pygbag.", "."), self._files.pop(name))
        left_out = {name: why for name, why in sorted(self._left_out.items()) if name not in self._files}
        notes = tuple(self._ignored.notes(self._files))
        return Selection(dict(sorted(self._files.items())), self._empty_folders(), left_out, notes)

    def _name(self, path: Path) -> str:
        return normalize_nfc(path.relative_to(self._root).as_posix())

    def _is_output(self, path: Path) -> bool:
        """Say whether a build of ours or of pygbag's has written into this folder."""
        return bool(written_files(path)) or any(it.parent == path and it.exists() for it in self._built)

    def _is_wanted(self, name: str) -> bool:
        """Say whether `publish` covers the file or folder, or the trial run has asked for it."""
        is_listed = any(is_within(name, listed) for listed in self._game.publish)
        return is_listed or any(is_within(asked, name) for asked in self._opened)

    def _entries(self, folder: Path) -> Iterator[Path]:
        self._built.update(folder / name for name in written_files(folder))
        for path in sorted(folder.iterdir()):
            name = self._name(path)
            is_settings = folder == self._root and name.lower() in SETTINGS
            if name in self._game.publish:
                yield path
            elif is_settings or is_clutter(path.name) or path in self._built or path.name.startswith(".bgc-"):
                continue
            elif is_hidden(path.name):
                self._left_out[name] = HIDDEN
            elif self._ignored.hides(name.removeprefix("../")):
                self._left_out[name] = IGNORED
            else:
                yield path

    def _visit(self, path: Path, parents: Collection[Path], *, referenced: bool = False) -> None:
        """Sort a file or a folder. `parents` has the real folders on the way, to notice a circle of links."""
        name = self._name(path)
        try:
            str(path.relative_to(self._root)).encode()
            mode = path.stat().st_mode
            if path.is_symlink() and not any(map(path.resolve().is_relative_to, self._allowed)):
                self._left_out[name] = OUTSIDE_LINK
            elif not (referenced or self._is_wanted(name)) and self._is_seldom_used(path, mode):
                self._seldom_used[name] = path
            elif stat.S_ISDIR(mode):
                self._visit_folder(path, parents)
            elif not stat.S_ISREG(mode):
                self._left_out[name] = "as it is not an ordinary file"
            elif path.suffix.lower() == ".zip" and is_site_archive(path):
                return
            elif path.suffix.lower() in UNPLAYABLE_SUFFIXES:
                self._left_out[name] = UNPLAYABLE
            elif is_document(name) and not (referenced or self._is_wanted(name)):
                self._documents[name] = path
            else:
                self._add(name, path)
        except OSError as error:
            self._left_out[name] = f"as it cannot be read ({error.strerror})"
        except UnicodeEncodeError:
            self._left_out[name] = "as its name is not UTF-8"

    def _belongs_to_the_site(self, path: Path) -> bool:
        """Say whether this is there for the pages, or lies beside a loose script and may be
        another game's.
        """
        game, site = self._game, self._game.site
        return (
            (game.is_loose and path.parent == self._root and path.name != game.entry)
            or (path.suffix == ".po" and path.parent == self._root / TRANSLATIONS)
            or any(path == site.path(name) for name in (site.head, site.static) if name)
        )

    def _is_seldom_used(self, path: Path, mode: int) -> bool:
        if self._belongs_to_the_site(path):
            return True
        if stat.S_ISDIR(mode):
            return path.parent == self._root and path.name in SELDOM_USED_FOLDERS and not is_environment(path)
        return bool(SELDOM_USED_FILES.fullmatch(path.name))

    def _visit_folder(self, folder: Path, parents: Collection[Path]) -> None:
        real = folder.resolve()
        if any(parent.is_relative_to(real) for parent in parents):
            self._left_out[self._name(folder)] = "as it is a link to a folder that holds it"
        elif parents and is_environment(folder):
            self._left_out[self._name(folder)] = HIDDEN
        else:
            entries = list(self._entries(folder))
            for path in entries:
                self._visit(path, (*parents, real))
            # A folder with others in it is made along with them, and one that a build made is not the game's.
            if parents and not any(map(Path.is_dir, entries)) and self._built.isdisjoint(folder.iterdir()):
                self._folders.append(self._name(folder))

    def _add(self, name: str, path: Path) -> None:
        size = path.stat().st_size
        self._total += size - self._sizes.get(name, 0)
        self._files[name], self._sizes[name] = path, size
        remedy = "Move what the game does not load out of its folder, or list it in pygbag.ini."
        if self._total > MAX_BYTES:
            largest = max(self._sizes, key=self._sizes.__getitem__)
            raise UserError(
                f"{self._root} is over the limit of {MAX_BYTES // 10**6} MB for a game: {largest} alone "
                f"has {self._sizes[largest] / 10**6:.1f} MB. {remedy}"
            )
        if len(self._sizes) > MAX_FILES:
            raise UserError(f"{self._root} is over the limit of {MAX_FILES:,} files for a game. {remedy}")

    def _references(self) -> References:
        """Give what the code that is published so far refers to."""
        paths = {name: path for name, path in self._files.items() if name.endswith(CODE_ENDINGS)}
        if self._code is None or self._code[0] != paths:
            code = {}
            for name, path in paths.items():
                with contextlib.suppress(OSError):
                    code[name] = path.read_bytes()
            self._code = paths, References(facts_of(code))
        return self._code[1]

    def _add_seldom_used(self, code: References) -> bool:
        """Add those that the code refers to, and say whether there were any."""
        used = [
            name
            for name, path in self._seldom_used.items()
            if (code.names_folder(name) if path.is_dir() else code.names_file(name))
            or (self._game.is_loose and code.lists_folder_of(f"{name}/*"))
        ]
        for name in used:
            self._visit(self._seldom_used.pop(name), self._allowed[:1], referenced=True)
        return bool(used)

    def _add_neighbours(self, code: References) -> None:
        """Add what paths lead to in the folder above, as in code/main.py loading ../graphics/hero.png."""
        above = self._root / ".."
        own = {path.name for path in self._root.iterdir()}
        named = code.neighbours(above, own) | {
            it.split("/")[1] for it in self._opened if it.startswith("../")
        }
        if "/" in self._game.entry:
            # From a script in a subfolder, ".." is the game's own folder.
            named -= own
        for path in sorted(above.glob("*")) if named or self._root.name.lower() in CODE_FOLDERS else ():
            name, is_new = self._name(path), path.name not in own and path.name != self._root.name
            if path.name == self._root.name or is_hidden(path.name) or name in self._game.publish:
                continue
            if self._ignored.hides(path.name):
                self._left_out[name] = IGNORED
            elif name.removeprefix("../") in named:
                self._allowed.append(above.resolve() / path.name)
                self._visit(path, self._allowed[:1], referenced=True)
            elif is_new and code.has_word(path.name) and path.is_dir():
                self._left_out[name] = ONLY_A_WORD

    def _empty_folders(self) -> tuple[str, ...]:
        """Give the folders with no published file. One that holds only unused documents stays private too."""
        occupied = {name.rpartition("/")[0] for name in self._files}
        private, code = {name.rpartition("/")[0] for name in self._documents}, self._references()
        return tuple(
            name
            for name in dict.fromkeys(self._folders)
            if name not in occupied
            and (name not in private or code.names_folder(Path(name).name) or code.has_word(Path(name).name))
        )
