"""The many ways to start, pace and end a game, run without a browser on a made-up clock."""

import pytest

from tests.authoring.plain.folders import stepped

PREAMBLE = """\
import asyncio, sys, pygame
pygame.display.init()
screen = pygame.display.set_mode((8, 8))
async def game(frames=30):
    for _ in range(frames):
        pygame.display.flip()
        await asyncio.sleep(0)
    print("played")
    return 7
"""


@pytest.fixture
def play(tmp_path):
    """With JSPI, as that is where an async game could be mistaken for one that blocks."""
    return lambda code, cost=0, **modules: stepped(tmp_path, PREAMBLE, code, cost=cost, modules=modules)


@pytest.mark.parametrize(
    ("code", "after"),
    [
        ("print(asyncio.run(game(), debug=False))", ["7"]),
        ("try: asyncio.run(game()); sys.exit()\nfinally: print('saved')", ["saved"]),
        ("from asyncio import run\nrun(game(15)); run(game(15))", ["played"]),
        ("loop = asyncio.new_event_loop()\nloop.run_until_complete(game())\nloop.close()", []),
        ("def main():\n    asyncio.run(game())\n    pygame.quit()\n    sys.exit()\nmain()", []),
        ("asyncio.ensure_future(game())", []),
        ("await game()", []),
        ("import pygbag.aio as aio\naio.run(game())", []),
        ("import __main__\nif __name__ == '__main__': asyncio.run(__main__.game())", []),
    ],
)
def test_however_it_is_started_it_plays_to_its_end(play, code, after):
    assert play(code) == ["played", *after, "over at 0.5"]


def test_a_module_may_start_it(play):
    assert play("import app", app="import asyncio, __main__\nasyncio.run(__main__.game())") == [
        "played",
        "over at 0.5",
    ]


def test_asyncio_has_its_tasks_queues_and_timeouts(play):
    code = """
        async def main():
            queue = asyncio.Queue()
            asyncio.get_running_loop().call_later(1, queue.put_nowait, "late")
            print(await asyncio.gather(queue.get(), game(), asyncio.to_thread(abs, -2)))
            try:
                await asyncio.wait_for(game(1000), 0.5)
            except TimeoutError:
                print("cut short")
            asyncio.create_task(game(1000))
        asyncio.run(main())
        pygame.quit()
    """
    assert play(code) == ["played", "['late', 7, 2]", "cut short", "over at 1.5"]


def test_timers_repeat_count_and_stop(play):
    code = """
        async def main():
            pygame.time.set_timer(pygame.USEREVENT, 100)
            pygame.time.set_timer(pygame.event.Event(pygame.USEREVENT + 1, prize=5), 10, loops=3)
            await asyncio.sleep(0.55)
            print(len(pygame.event.get(pygame.USEREVENT)))
            pygame.time.set_timer(pygame.USEREVENT, 0)
            await asyncio.sleep(0.45)
            print([event.prize for event in pygame.event.get() if event.type >= pygame.USEREVENT])
        asyncio.run(main())
    """
    assert play(code) == ["5", "[5, 5, 5]", "over at 1.0"]


@pytest.mark.parametrize(
    ("pace", "cost", "frames"),
    [
        ("clock.tick(120)", 0, 120),
        ("clock.tick(60)", 0.01, 60),
        ("clock.tick()", 0, 60),
        ("clock.tick(); pygame.time.delay(100)", 0, 10),
        ("clock.tick(60)", 0.04, 20),
    ],
)
def test_the_clock_tells_true_time_even_on_a_slow_device(play, pace, cost, frames):
    code = f"""
        async def main():
            clock, total, frames = pygame.Clock(), 0, 0
            while total < 3000:
                {pace}
                total, frames = total + clock.get_time(), frames + 1
                pygame.display.flip()
                await asyncio.sleep(0)
            print(frames / 3, clock.get_fps())
        asyncio.run(main())
    """
    rates, ending = play(code, cost)
    assert [float(rate) for rate in rates.split()] == pytest.approx([frames, frames], rel=0.06)
    assert float(ending.removeprefix("over at ")) == pytest.approx(3, abs=0.15)


def test_a_background_tasks_fault_stops_the_game_unless_it_is_handled(play):
    code = """
        async def fail(name):
            raise ValueError(name)
        async def main():
            handled = asyncio.create_task(fail("handled"))
            await game()
            print(handled.exception())
            kept = asyncio.create_task(fail("forgotten"))
            await game(1000)
        asyncio.run(main())
    """
    lines = play(code)
    assert lines[:2] == ["played", "handled"]
    assert lines[-4].endswith('main.py", line 11, in fail')
    assert lines[-2:] == ["ValueError: forgotten", "failed at 1.5"]


def test_quitting_to_start_afresh_is_not_the_end(play):
    code = """
        async def main():
            pygame.quit()
            pygame.init(); pygame.display.set_mode((8, 8))
            await game()
        (lambda: asyncio.run(main()))()
    """
    assert play(code) == ["played", "over at 0.5"]


@pytest.mark.parametrize("clock", ["time.time", "time.monotonic", "lambda: pygame.time.get_ticks() / 1000"])
def test_a_loop_that_waits_by_the_clock_takes_its_time_without_blocking(play, clock):
    code = f"import time\nnow = {clock}\nend = now() + 3\nwhile now() < end: time.sleep(1.5001)"
    assert play(code) == ["over at 3.0"]


def test_an_exit_with_a_message_is_shown(play):
    assert play("sys.exit('No levels found')")[-2:] == ["SystemExit: No levels found", "failed at 0.0"]
