"""The games of these tests. Each runs the Python that a test leaves in `window.order`."""

from tests.authoring.plain.samples import png

PUPPET = """
import ast, asyncio, atexit, json, os, platform, shutil, sys
from pathlib import Path

import pygame

pygame.init()
screen = pygame.display.set_mode((320, 180))
dot = pygame.image.load("art/dot.png")
storage = platform.window.localStorage
if Path("saves/poison").exists():
    raise ValueError("The save is damaged.")
TEXTS = "level.txt", "intro.txt"
running, obeys_quit = True, True


def on_quit():
    pass


def finish(score):
    return platform.window.bgcReportScore(score)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def read(name):
    return Path(name).read_text(encoding="utf-8") if os.path.isfile(name) else None


def frame():
    global running
    if pygame.event.get(pygame.QUIT) and obeys_quit:
        running = False
    screen.fill("navy")
    screen.blit(dot)
    pygame.display.flip()
    if isinstance(order := platform.window.order, str):
        platform.window.order = 0
        body = ast.parse(order).body
        last = ast.Expression(body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None))
        exec(compile(ast.Module(body, []), "<order>", "exec"), globals())
        answer = eval(compile(ast.fix_missing_locations(last), "<order>", "eval"), globals())
        platform.window.answer = json.dumps(answer, default=repr)
"""
ASYNC_LOOP = """
async def main():
    while running:
        frame()
        await asyncio.sleep(0)
    on_quit()

asyncio.run(main())
"""
BLOCKING_LOOP = """
while running:
    frame()
    pygame.time.wait(30)
on_quit()
pygame.quit()
"""
SHIPPED = [{"level.txt": "one", "intro.txt": "Welcome"}, {"level.txt": "uno", "intro.txt": "Hola"}]
"""The text files that Moon Miner comes with in each of its two releases."""


def _game(loop, settings, files=()):
    return {"main.py": PUPPET + loop, "art/dot.png": png("lime"), "game.toml": settings, **dict(files)}


MINER = 'id = "moon-miner"\ntitle = "Moon Miner"\n'
FIRST_RELEASE = {
    "src": _game(ASYNC_LOOP, MINER, {"saves/.gitkeep": "", **SHIPPED[0]}),
    "duel": _game(ASYNC_LOOP, 'title = "Duel"\n'),
    "cave": _game(BLOCKING_LOOP, 'title = "Cave"\n'),
}
NEXT_RELEASE = {
    # It loads a file from beside its folder, which moves that folder from /game to /game/src.
    "src": _game(
        f'open("../music/list.txt").close()\n{ASYNC_LOOP}', MINER, {"saves/.gitkeep": "", **SHIPPED[1]}
    ),
    "music": {"list.txt": "none"},
    "duel": _game(ASYNC_LOOP, 'title = "Duel"\nstorage_id = "duel-2"\n'),
}

SAVE_IN_EVERY_WAY = """
import pickle
write("saves/a.txt", "été")
Path("draft").write_bytes(pickle.dumps([1, 2]))
os.replace("draft", "saves/b.bin")
pygame.image.save(dot, "shot.png")
os.makedirs("slots/1/empty")
write("slots/1/c", "c")
os.rename("slots", "kept")
write(os.path.expanduser("~/.miner"), "home")
write(pygame.system.get_pref_path("us", "miner") + "d", "pref")
write("level.txt", "two")
os.remove("intro.txt")
write("/tmp/scratch", "gone")
log = open("log.txt", "a")
log.write("still open")
log.flush()
"""
READ_IT_ALL = """
import pickle
texts = ["saves/a.txt", "kept/1/c", "~/.miner", pygame.system.get_pref_path("us", "miner") + "d"]
[
    [read(os.path.expanduser(name)) for name in [*texts, "level.txt", "log.txt"]],
    pickle.loads(Path("saves/b.bin").read_bytes()),
    pygame.image.load("shot.png").get_at((0, 0))[:3],
    os.listdir("kept/1/empty"),
    [name for name in ("draft", "slots", "intro.txt", "/tmp/scratch") if os.path.exists(name)],
]
"""
ALL_OF_IT = [["été", "c", "home", "pref", "two", "still open"], [1, 2], [0, 255, 0], [], []]
