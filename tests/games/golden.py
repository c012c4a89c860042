"""Golden replays: links made by released rules, and what they must give for ever.

`python -m tests.games.golden` adds those that a new game, mode or rules version lacks. It changes none.
"""

import json
import zlib
from pathlib import Path

from bgc_engine._replay import Replay, decode, encode
from bgc_engine._session import Session, pack
from bgc_engine.rng import Rng
from bgc_engine.rules import DIRECTIONS, Input, Setup
from bgc_engine.testing import play_out
from tests.games.definitions import ENGINE_GAMES, definition

FILE = Path(__file__).with_name("golden.json")
TICKS = 9000
FIRST_LEVELS = 1, 5, 9, 30


def load():
    return json.loads(FILE.read_bytes())


def outcome(link):
    """The result, and a checksum of every tick on which the score, the level or the state changed."""
    replay = decode(link)
    session = Session(definition(replay.game), replay.setup, replay.codes)
    run, changes = session.run, {}
    while not session.ended:
        session.play_back()
        changes.setdefault(
            (run.score, run.level, run.cleared, run.started, run.waiting, run.over), session.tick
        )
    return {"score": run.score, "level": run.level, "course": zlib.crc32(repr(changes).encode())}


def clumsy(bot, seed):
    """The bot, with slips that take it where it would never go."""
    rng = Rng(seed)

    def play(run):
        given = bot(run)
        return Input(rng.choice(DIRECTIONS), rng.chance(20), rng.below(9)) if rng.below(90) == 0 else given

    return play


def new_links(game_id, mode):
    game = definition(game_id)
    for seed, level in enumerate(FIRST_LEVELS if game.has_levels else (1, 1), 1):
        setup = Setup(seed, mode, level, game.rules_version)
        bot = game.new_bot(seed) or (lambda run: Input())
        inputs = play_out(game.new_run(setup), clumsy(bot, seed) if seed > 1 else bot, TICKS)
        yield encode(Replay(game_id, setup, level > 1, [pack(given) for given in inputs]))


def lacking(goldens):
    """The modes that have no golden replay at their game's present rules version."""
    replays = [decode(golden["link"]) for golden in goldens]
    held = {(replay.game, replay.setup.mode, replay.setup.version) for replay in replays}
    return [
        (game_id, mode.id)
        for game_id in ENGINE_GAMES
        for mode in definition(game_id).modes
        if (game_id, mode.id, definition(game_id).rules_version) not in held
    ]


if __name__ == "__main__":
    goldens = load()
    for game_id, mode in lacking(goldens):
        goldens += [{**outcome(link), "link": link} for link in new_links(game_id, mode)]
    FILE.write_text(json.dumps(goldens, indent=2) + "\n")
