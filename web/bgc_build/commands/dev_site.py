"""The site that `dev` serves: one game, built again whenever its files have changed."""

import re
import sys
import threading
import traceback
import uuid
from pathlib import Path

from ..kinds import KINDS
from ..languages import catalogue_files
from ..pipeline import Build, build_site
from ..project.manifest import GameInfo, read_game
from ..project.publishing.selection import SETTINGS, select
from ..project.site import SITE_SETTINGS
from ..project.site.settings import read_site
from ..runtime import prepare_runtime
from ..runtime.library import SITE_PACKAGES
from ..site import pages
from ..site.output import write_site
from ..support import scripts
from ..support.errors import UserError
from ..support.findings import BuildStopped
from .report import print_notes

BROWSER_PATH = re.compile(rf'(?<=File ")/(?:game/|{SITE_PACKAGES}(?=bgc_))([^"\n]+)')
LIBRARIES = {kind.library.name: kind.library.parent for kind in KINDS}


class DevSite:
    """Keeps a folder up to date with one game, and tells waiting pages when to reload."""

    def __init__(self, game: GameInfo, root: Path) -> None:
        self.root = root
        self._game = game
        self._version = ""
        self._latest: Build | None = None
        self._building = threading.Lock()
        self._built = threading.Condition()
        # No edit to the game would mend a failure here, so it ends the command.
        prepare_runtime()
        self._state = self._snapshot()
        self._publish(self._build(announce=False))

    @property
    def page(self) -> str:
        return f"/{self._game.id}/"

    def version_after(self, known: str | None, timeout: float) -> str:
        with self._built:
            self._built.wait_for(lambda: self._version != known, timeout)
            return self._version

    def with_real_paths(self, text: str) -> str:
        def real(match: re.Match[str]) -> str:
            if library := LIBRARIES.get(match[1].partition("/")[0]):
                return str(library / match[1])
            layout = self._latest.games[0].trial.layout if self._latest else None
            return str(layout.on_disk(match[0], self._game.folder)) if layout else match[0]

        return BROWSER_PATH.sub(real, text)

    def refresh(self) -> None:
        """Build again if the game has changed. A failure is reported once, and never raised."""
        with self._building:
            state = self._snapshot()
            if state == self._state:
                return
            self._state = state
            try:
                self._publish(self._build(announce=True))
            except Exception as error:
                _report(error)

    def _publish(self, files: dict[str, bytes]) -> None:
        version = uuid.uuid4().hex
        script = f"<script>{scripts.script('dev', version)}</script></head>".encode()
        page = f"{self._game.id}/index.html"
        write_site(files | {page: files[page].replace(b"</head>", script, 1)}, self.root)
        with self._built:
            self._version = version
            self._built.notify_all()

    def _snapshot(self) -> object:
        """Give something that differs once a file of the game has been saved, added or removed."""
        folder = self._game.folder
        opened = self._latest.games[0].trial.source.opened if self._latest else ()
        try:
            paths = [*select(self._game, opened).files.values(), *(folder / name for name in SETTINGS)]
            paths += [self._game.site.path(SITE_SETTINGS), *catalogue_files(self._game)]
        except Exception as error:
            # The build will meet the same error, and show it.
            return repr(error)
        return [(path, _stamp(path)) for path in paths]

    def _build(self, *, announce: bool) -> dict[str, bytes]:
        try:
            site = self._game.site
            self._game = read_game(self._game.place, read_site(site.folder) if site.folder else site)
            earlier, self._latest = self._latest, build_site([self._game], dev=True, earlier=self._latest)
        except Exception as error:
            message = _report(error)
            page = pages.dev_error(self._game, message)
            return (self._latest.files if self._latest else {}) | {f"{self._game.id}/index.html": page}
        print_notes(note for note in self._latest.findings if not earlier or note not in earlier.findings)
        if announce:
            print(f"Reloading {self._game.id}", file=sys.stderr, flush=True)
        return self._latest.files


def _report(error: Exception) -> str:
    print_notes(error.findings if isinstance(error, BuildStopped) else ())
    message = str(error) if isinstance(error, UserError) else "".join(traceback.format_exception(error))
    print(f"error: {message}", file=sys.stderr, flush=True)
    return message


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
