"""The command line: its options, and which function in commands/ each command calls.

A command's module is imported only when it runs, as some of them load pygame or pygbag.
"""

import argparse
import os
import sys
import tomllib
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path

from .commands.checkout import CHECKOUT, in_checkout, run_in_checkout
from .project.catalog import Catalog, default_folder, discover, game_at, pick_game
from .project.identity import slug
from .project.manifest import GameInfo
from .project.site.settings import site_address
from .support.errors import UserError
from .support.server import DEFAULT_PORT, EVERY_ADDRESS


def _catalog(options: argparse.Namespace) -> Catalog:
    url = site_address(options.url, "--url") if getattr(options, "url", "") else ""
    return discover(
        options.games or default_folder(), keep_going=getattr(options, "keep_going", False), url=url
    )


def _game(options: argparse.Namespace) -> GameInfo:
    """Give the game that the command names. One that is named by its path needs no folder of games."""
    try:
        catalog = discover(options.games or default_folder(), keep_going=True)
    except UserError:
        if game := game_at(options.game):
            return game
        raise
    # A fault in one game's settings must not keep another from being tried.
    for fault in catalog.unreadable:
        if slug(options.game) in (slug(fault.game), slug(Path(fault.game).stem)) or not catalog.games:
            raise UserError(fault.text)
    return pick_game(options.game, catalog.games)


def _build(options: argparse.Namespace) -> None:
    from .commands.build import build

    build(_catalog(options), options.out, options.archive, keep_going=options.keep_going)


def _serve(options: argparse.Namespace) -> None:
    from .commands.build import serve

    serve(_catalog(options), options.out, options.port, options.host, keep_going=options.keep_going)


def _dev(options: argparse.Namespace) -> None:
    from .commands.dev import run_dev

    run_dev(_game(options), options.port, options.host)


def _play(options: argparse.Namespace) -> None:
    from .commands.play import play

    play(_game(options))


def _new(options: argparse.Namespace) -> None:
    from .commands.new import new_game

    new_game(options.id, options.games)


def _translate(options: argparse.Namespace) -> None:
    from .commands.translate import translate

    translate(_catalog(options), options.language, options.game)


def _verify(options: argparse.Namespace) -> None:
    from .commands.verify import verify

    print(verify(options.replay, _catalog(options).games))


def _test(options: argparse.Namespace) -> None:
    run_in_checkout("test", *options.pytest_arguments)


def _fix(options: argparse.Namespace) -> None:
    run_in_checkout("fix")


def _bench(options: argparse.Namespace) -> None:
    run_in_checkout(
        "bench",
        *(["--bots"] if options.bots else []),
        *(["--write"] if options.write else []),
        *options.parts,
    )


def _version() -> str:
    if in_checkout():
        project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        return str(project["version"])
    return metadata.version("bgc")


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    game, games, out, port = (argparse.ArgumentParser(add_help=False) for _ in range(4))
    game.add_argument("game", metavar="GAME", help="a game's id, or the path of its folder")
    games.add_argument("--games", type=Path, metavar="DIR", help="a game's folder, or a folder of games")
    out.add_argument(
        "--out", type=Path, default=Path("dist"), metavar="DIR", help="where the site goes (dist)"
    )
    out.add_argument(
        "--keep-going", action="store_true", help="build the games that can be, and name the rest"
    )
    port.add_argument(
        "--host",
        nargs="?",
        const=EVERY_ADDRESS,
        default="",
        metavar="ADDRESS",
        help="also listen for a phone",
    )
    port.add_argument("--port", type=_port, default=DEFAULT_PORT, metavar="N", help=f"({DEFAULT_PORT})")

    parser = argparse.ArgumentParser(
        prog="bgc", description="Build, serve and publish pygame games for the web."
    )
    parser.add_argument("--version", action="version", version=f"bgc {_version()}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(
        name: str, run: object, summary: str, *parents: argparse.ArgumentParser
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=summary, description=summary, parents=parents, allow_abbrev=False
        )
        added.set_defaults(run=run)
        return added

    build = command("build", _build, "write the static site (the default)", out, games)
    build.add_argument("--archive", type=Path, metavar="FILE.zip", help="also write it as a zip, for itch.io")
    build.add_argument(
        "--url", metavar="ADDRESS", help="where it will be published, if site.toml does not say"
    )
    command("serve", _serve, "build, then serve as GitHub Pages would", port, out, games)
    command("dev", _dev, "one game on pygbag's dev server, reloaded as you edit", game, port, games)
    command("play", _play, "one game in a desktop window", game, games)
    command("new", _new, "write a small game to start from", games).add_argument("id", metavar="ID")
    phrases = command("translate", _translate, "write or update a catalogue of phrases to translate", games)
    phrases.add_argument("language", metavar="LANGUAGE", help="such as it, or pt-BR")
    phrases.add_argument("game", nargs="?", metavar="GAME", help="this game's phrases, and not the site's")
    replays = command("verify", _verify, "run a replay again, and print its game and score", games)
    replays.add_argument("replay", metavar="LINK_OR_FILE")
    tests = command("test", _test, "run all the checks and tests of a checkout")
    tests.add_argument("--fast", action="store_true", help="only the tests that need no browser or runtime")
    tests.add_argument("--extended", action="store_true", help="only the slow tests that test leaves out")
    tests.add_argument("pytest_arguments", nargs="*", metavar="ARGUMENT", help="for pytest: a path, -k WORD")
    command("fix", _fix, "format a checkout's code, and apply the linters' own fixes")
    bench = command("bench", _bench, "measure the figures in the docs again")
    bench.add_argument("--bots", action="store_true", help="the games' tables, instead of the site's speed")
    bench.add_argument("--write", action="store_true", help="put the new figures into docs/performance.md")
    bench.add_argument("parts", nargs="*", metavar="PART", help="only these: docs/performance.md lists them")
    return parser


def _parse(words: list[str]) -> argparse.Namespace:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["build", *words]
    if words[0] == "test" and not {"-h", "--help"}.intersection(words):
        # argparse would refuse pytest's options, or part them from their values.
        return argparse.Namespace(run=_test, pytest_arguments=[word for word in words[1:] if word != "--"])
    return _parser().parse_args(words)


def exit_status(command: Callable[[], None]) -> int:
    """Run a command, and report a failure that the user can put right without a traceback."""
    try:
        command()
    except UserError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    options = _parse(list(sys.argv[1:] if arguments is None else arguments))
    return exit_status(lambda: options.run(options))
