"""The whole build: analyse, resolve, check, trial, bundle, site. Frozen values flow one way."""

from collections.abc import Sequence
from dataclasses import dataclass

from .bundle import BuiltGame, bundle_game
from .checks import check_code, check_secrets, check_trial
from .kinds.trying import run_trial
from .packages import resolve_packages
from .project.manifest import GameInfo
from .project.source import read_source
from .runtime import prepare_runtime
from .site.assemble import assemble_site
from .support.findings import Finding, notes, stop_at_errors
from .trial import Sandbox


@dataclass(frozen=True)
class Build:
    """A site's files, the games in it, and the notes for their authors."""

    files: dict[str, bytes]
    games: Sequence[BuiltGame]
    findings: Sequence[Finding]


def build_site(games: Sequence[GameInfo], *, dev: bool = False, earlier: Build | None = None) -> Build:
    """Build the games that `catalog.discover` has found. Raises BuildStopped if any has an error.

    A `dev` site has no service worker, and serves a plain game that crashes, as its page shows the traceback.
    To be quick, it reuses what the trial runs of an `earlier` build have seen.
    """
    sources = [read_source(game) for game in games]
    findings = [finding for source in sources for finding in check_secrets(source)]
    stop_at_errors(findings)

    packages = [resolve_packages(source) for source in sources]
    # The one runtime must be able to link every game's packages.
    runtime = prepare_runtime(path for each in packages for path in each.libraries)

    for source, needs in zip(sources, packages, strict=True):
        findings += notes(source.game.id, [*source.notes, *needs.notes]) + check_code(source, needs, runtime)
    stop_at_errors(findings)

    before = {each.game.folder: each.trial for each in earlier.games} if earlier else {}
    trials = [
        run_trial(source, Sandbox(runtime, needs.served), before.get(source.game.folder))
        for source, needs in zip(sources, packages, strict=True)
    ]
    for trial, needs in zip(trials, packages, strict=True):
        findings += check_trial(trial, needs, runtime, dev=dev)
    stop_at_errors(findings)

    built = [bundle_game(*each, runtime, dev=dev) for each in zip(trials, packages, strict=True)]
    findings += [finding for each in built for finding in notes(each.game.id, each.notes)]
    return Build(assemble_site(built, runtime, dev=dev), built, findings)
