"""The whole build: analyse, resolve, check, trial, bundle, site. Frozen values flow one way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .bundle import BuiltGame, bundle_game
from .checks import check_code, check_encodings, check_ending, check_secrets
from .kinds.trying import run_trial
from .packages import Packages, resolve_packages
from .project.manifest import GameInfo
from .project.source import GameSource, read_source
from .runtime import Runtime, prepare_runtime
from .site.assemble import assemble_site
from .studio.page import add_studio
from .studio.shelf import Shelf
from .support.findings import BuildStopped, Finding, Findings, notes
from .trial import Sandbox


@dataclass(frozen=True)
class Build:
    """A site's files, the games in it, and what their authors should hear."""

    files: dict[str, bytes]
    games: Sequence[BuiltGame]
    findings: Sequence[Finding]


def build_site(
    games: Sequence[GameInfo],
    *,
    dev: bool = False,
    earlier: Build | None = None,
    keep_going: bool = False,
    shelf: Shelf | None = None,
    on_game: Callable[[GameInfo], None] = lambda game: None,
) -> Build:
    """Build the games that `catalog.discover` has found, and tell `on_game` as each has its turn.

    It raises BuildStopped if any has an error or, if it is to `keep_going`, if all have.
    A `dev` site has no service worker, and serves a plain game that crashes, as its page shows the traceback.
    To be quick, it reuses what the trial runs of an `earlier` build have seen.
    If the site has a studio, the `shelf` holds the packages and fonts that it offers.
    """
    findings, resolved, built = Findings(), [], []
    for game in games:
        with findings.about(game.id):
            source = read_source(game)
            findings.add(check_secrets(source))
            resolved.append((source, resolve_packages(source)))
    findings.stop_at_errors(unless=keep_going)

    # The one runtime must be able to link every game's packages.
    runtime = prepare_runtime(path for _, packages in resolved for path in packages.libraries)
    for source, packages in resolved:
        on_game(source.game)
        with findings.about(source.game.id):
            built.append(_build_game(source, packages, runtime, findings, dev, earlier))
    findings.stop_at_errors(unless=keep_going)
    if not built:
        raise BuildStopped(findings.all)
    files = assemble_site(
        built, runtime, dev=dev, add_studio=lambda site: add_studio(site, built, shelf or Shelf())
    )
    return Build(files, built, findings.all)


def _build_game(
    source: GameSource,
    packages: Packages,
    runtime: Runtime,
    findings: Findings,
    dev: bool,
    earlier: Build | None,
) -> BuiltGame:
    game = source.game
    findings.add(notes(game.id, [*source.notes, *packages.notes]) + check_code(source, packages, runtime))

    before = (
        next((it.trial for it in earlier.games if it.game.place == game.place), None) if earlier else None
    )
    trial = run_trial(source, Sandbox(runtime, packages.served), before)
    # A trial run adds the files that the game turns out to open.
    findings.add([*(check_secrets(trial.source) if trial.source.opened else ()), *check_encodings(trial)])
    if trial.kind.needs_trial or not dev:
        findings.add(check_ending(trial, packages, runtime))

    built = bundle_game(trial, packages, runtime, dev=dev)
    findings.add(notes(game.id, built.notes))
    return built
