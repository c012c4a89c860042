"""`build` and `serve`: the static site, written to a folder."""

from pathlib import Path

from ..pipeline import build_site
from ..project.catalog import Catalog
from ..project.identity import pin
from ..site.archive import check_destination, write_archive
from ..site.output import write_site
from ..support.console import console
from ..support.findings import BuildStopped, Finding
from ..support.server import PagesServer
from .report import print_account, print_notes


def build(catalog: Catalog, out: Path, archive: Path | None = None) -> None:
    if archive:
        check_destination(archive)
    print_notes(catalog.skipped)
    try:
        site = build_site(catalog.games)
    except BuildStopped as stop:
        print_notes(stop.findings)
        raise
    for game in site.games:
        print_account(game.trial.source)
    print_notes(site.findings)
    print_notes(Finding(game.id, pin(game.folder, game.unpinned)) for game in catalog.games if game.unpinned)
    write_site(site.files, out)
    game_ids = [game.id for game in catalog.games]
    console.print(f"Built {', '.join(game_ids)} into {out}")
    if archive:
        write_archive(site.files, game_ids, archive)
        console.print(f"Wrote {archive}")


def serve(catalog: Catalog, out: Path, port: int) -> None:
    # The port is taken first, so that one in use is reported before a long first build.
    with PagesServer(out, port) as server:
        build(catalog, out)
        print(f"Serving at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()
