"""`build` and `serve`: the static site, written to a folder."""

import itertools
import threading
from pathlib import Path

from ..pipeline import Build, build_site
from ..project.catalog import Catalog
from ..project.identity import pin
from ..project.manifest import GameInfo
from ..site.archive import check_destination, write_archive
from ..site.output import write_site
from ..studio.shelf import Shelf, has_been_stocked, stock_shelf
from ..support.console import console
from ..support.errors import UserError
from ..support.findings import BuildStopped, Finding
from .listening import listening, print_other_addresses
from .report import print_account, print_notes, print_table

MAX_GAMES_WITHOUT_PROGRESS = 3


def build(catalog: Catalog, out: Path, archive: Path | None = None, *, keep_going: bool = False) -> None:
    if archive:
        check_destination(archive)
    site = _built(catalog, _shelf(catalog), keep_going=keep_going)
    errors = [finding for finding in (*catalog.unreadable, *site.findings) if finding.is_error]
    if site.games:
        _write(site, out, archive)
    if keep_going:
        print_table(catalog, site)
    if failed := len({error.game for error in errors}):
        raise UserError(f"{failed} of {failed + len(site.games)} games could not be built.")


def _has_studio(catalog: Catalog) -> bool:
    return any(game.site.studio for game in catalog.games)


def _shelf(catalog: Catalog) -> Shelf | None:
    if not _has_studio(catalog):
        return None
    shelf = stock_shelf()
    print_notes(Finding("studio", note) for note in shelf.notes)
    return shelf


def _built(catalog: Catalog, shelf: Shelf | None, *, keep_going: bool) -> Build:
    numbers = itertools.count(1)

    def show_progress(game: GameInfo) -> None:
        if len(catalog.games) > MAX_GAMES_WITHOUT_PROGRESS:
            console.print(f"[{next(numbers)}/{len(catalog.games)}] {game.id}")

    print_notes(catalog.skipped)
    try:
        site = build_site(catalog.games, keep_going=keep_going, shelf=shelf, on_game=show_progress)
    except BuildStopped as stop:
        if not keep_going:
            print_notes(stop.findings)
            raise
        site = Build({}, [], stop.findings)
    for game in site.games:
        print_account(game.trial.source)
    print_notes(site.findings)
    for finding in (*catalog.unreadable, *site.findings):
        if finding.is_error:
            console.print(f"error: {finding.game}: {finding.text}")
    return site


def _write(site: Build, out: Path, archive: Path | None) -> None:
    games = [each.game for each in site.games]
    print_notes(Finding(game.id, pin(game.folder, game.unpinned)) for game in games if game.unpinned)
    write_site(site.files, out)
    console.print(f"Built {', '.join(game.id for game in games)} into {out}")
    if archive:
        write_archive(site.files, archive)
        console.print(f"Wrote {archive}")


def serve(catalog: Catalog, out: Path, port: int, host: str = "", *, keep_going: bool = False) -> None:
    # The port is taken first, so that one in use is reported before a long first build.
    with listening(out, port, host) as servers:
        # The games must not wait for packages to be compiled that only the studio needs.
        shelf_comes_later = _has_studio(catalog) and not has_been_stocked()
        site = _built(catalog, None if shelf_comes_later else _shelf(catalog), keep_going=keep_going)
        if keep_going:
            print_table(catalog, site)
        if not site.games:
            raise UserError("None of the games could be built.")
        _write(site, out, None)
        print(f"Serving at {servers.url} (Ctrl+C stops it)", flush=True)
        print_other_addresses(servers, "/")
        servers.start_others()
        if shelf_comes_later:
            threading.Thread(target=_add_shelf, args=(catalog, out, keep_going), daemon=True).start()
        servers.main.serve_forever()


def _add_shelf(catalog: Catalog, out: Path, keep_going: bool) -> None:
    console.print("The games can be played now. The studio's packages and fonts are still being prepared.")
    try:
        write_site(build_site(catalog.games, keep_going=keep_going, shelf=_shelf(catalog)).files, out)
        console.print("The studio's packages and fonts are ready. Reload its page to use them.")
    except UserError as error:
        console.print(f"The studio has no packages: {error}")
