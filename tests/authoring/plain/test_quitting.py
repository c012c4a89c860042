"""How a game is ended when its player leaves, run without a browser on a made-up clock."""

import pytest

from tests.authoring.plain.folders import stepped

PREAMBLE = """\
import asyncio, atexit, os, sys, threading, time, pygame
from pygame import QUIT, display, event
display.init()
display.set_mode((8, 8))
clock = pygame.Clock()
sys.quit_at = 1
def frame():
    display.flip()
    clock.tick(60)
    return not event.get(QUIT)
"""


@pytest.fixture
def play(tmp_path):
    return lambda code, **options: stepped(tmp_path, PREAMBLE, code, **options)


def test_a_fade_and_a_long_wait_after_the_quit_take_none_of_the_pages_time(play):
    code = """
        atexit.register(lambda: (time.sleep(9), print("exit")))
        while frame(): pass
        for _ in range(120): frame()
        time.sleep(30)
        print("saved")
    """
    assert play(code) == ["saved", "exit", "over at 1.0"]


@pytest.mark.parametrize("jspi", [True, False])
@pytest.mark.parametrize("wait", ["frame(); await asyncio.sleep(0)", "await asyncio.Event().wait()"])
def test_an_async_game_that_ignores_its_quit_still_runs_its_exit_handlers(play, wait, jspi):
    code = f"""
        atexit.register(print, "exit")
        async def main():
            while True: {wait}
        asyncio.run(main())
    """
    assert play(code, jspi=jspi) == ["exit", "over at 1.0"]


def test_an_exit_handler_that_never_ends_is_cut_off_too(play):
    code = """
        @atexit.register
        def linger():
            while True: frame()
        while True: frame()
    """
    assert play(code) == ["cut off at 1.0"]


def test_a_thread_that_saves_is_waited_for(play):
    code = """
        while frame(): pass
        threading.Thread(target=lambda: (time.sleep(2), print("saved"))).start()
    """
    assert play(code) == ["saved", "over at 1.0"]


def test_a_game_that_is_cut_off_has_its_older_files_flushed_and_not_one_that_it_is_writing(play, tmp_path):
    code = """
        import shelve
        older, shelf = open("older", "w"), shelve.open("shelf", writeback=True)
        older.write("whole")
        shelf["levels"] = []
        shelf["levels"].append("cave")
        while frame(): pass
        with open("newer", "w") as newer, open("log", "a") as log:
            newer.write("half"), log.write("line")
            while True: frame()
    """
    assert play(code) == ["cut off at 1.0"]
    assert [(tmp_path / name).read_text() for name in ("older", "newer", "log")] == ["whole", "", "line"]
    assert any(b"cave" in path.read_bytes() for path in tmp_path.glob("shelf*"))
