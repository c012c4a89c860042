"""The many ways to block, and to use threads, run without a browser on a made-up clock."""

import pytest

from tests.authoring.plain.folders import stepped

PREAMBLE = """\
import asyncio, queue, sys, threading, time, pygame
from pygame import display, event
display.init()
display.set_mode((8, 8))
clock = pygame.Clock()
def say(*words): print(*words, f"{time.monotonic():.1f}")
"""


@pytest.fixture
def play(tmp_path):
    return lambda code, **options: stepped(tmp_path, PREAMBLE, code, **options)


@pytest.mark.parametrize(
    ("loop", "rate"),
    [
        ("event.get(); display.flip(); clock.tick(60)", 60),
        ("clock.tick(144); event.get(); display.flip()", 144),
        ("event.get(); clock.tick(25); display.update()", 25),
        ("event.get(); display.flip(); event.pump(); display.flip(); event.pump(); clock.tick(100)", 100),
        ("event.get(); display.flip()", 60),
        ("event.poll(); [display.update(0, 0, 1, 1) for _ in range(9)]; clock.tick()", 60),
        ("event.get(); display.flip(); pygame.time.wait(10)", 100),
        ("display.flip(); time.sleep(0.05)", 20),
        ("event.wait(240); display.flip()", 4),
    ],
)
def test_a_loop_goes_at_its_own_rate_and_lets_the_page_run(play, loop, rate):
    code = f"""
        event.clear()
        rounds = 0
        while time.monotonic() < 3:
            {loop}
            rounds += 1
        print(rounds / 3, flush=True)
        while True:
            {loop}
    """
    rounds, ending = play(code)
    assert (float(rounds), ending) == (pytest.approx(rate, rel=0.1), "playing at 5.0")


@pytest.mark.parametrize(
    "wait",
    [
        "while not event.get(pygame.USEREVENT): pass",
        "while not event.peek(pygame.USEREVENT): pass",
        "while event.wait().type != pygame.USEREVENT: pass",
        "while pygame.time.get_ticks() < 2000: pass",
    ],
)
def test_a_loop_that_only_asks_lets_time_pass(play, wait):
    assert play(f"pygame.time.set_timer(pygame.USEREVENT, 2000)\n{wait}") == ["over at 2.0"]


def test_a_menu_blocks_an_async_game_and_its_tasks_and_then_both_go_on(play):
    code = """
        async def main():
            asyncio.get_running_loop().call_later(1, say, "task")
            for _ in range(60):
                event.get(); display.flip(); clock.tick(30)
            say("menu")
            for _ in range(60):
                clock.tick(60); event.get(); display.flip(); event.pump()
                await asyncio.sleep(0)
        asyncio.run(main())
    """
    assert play(code) == ["menu 2.0", "task 2.0", "over at 3.0"]


def test_a_loop_that_goes_on_after_quit_has_ended(play):
    code = """
        while True:
            event.get(); display.flip(); clock.tick(60)
            if time.monotonic() > 1: pygame.quit()
    """
    assert play(code) == ["over at 1.0"]


def test_without_jspi_a_blocking_loop_is_stopped_at_its_line(play):
    lines = play("while True:\n    event.get()", jspi=False)
    assert 'main.py", line 8' in lines[-4]
    assert "never awaits, so it needs a browser with JSPI" in lines[-2]


@pytest.mark.parametrize("jspi", [True, False])
def test_threads_load_take_work_from_a_queue_and_fire_on_time(play, jspi):
    code = """
        jobs = queue.Queue()
        def work():
            for job in iter(jobs.get, None):
                say(job, threading.current_thread().name)
        async def main():
            worker = threading.Thread(target=work, name="worker")
            worker.start()
            threading.Timer(1, jobs.put, ["late"]).start()
            cancelled = threading.Timer(1, say, ["never"])
            cancelled.start()
            cancelled.cancel()
            jobs.put("early")
            await asyncio.sleep(2)
            jobs.put(None)
            worker.join()
            say(worker.is_alive())
        asyncio.run(main())
    """
    assert play(code, jspi=jspi) == ["early worker 0.0", "late worker 1.0", "False 2.0", "over at 2.0"]


def test_threads_sleep_and_wait_beside_a_blocking_loop(play):
    code = """
        from concurrent.futures import ThreadPoolExecutor
        go = threading.Event()
        def count():
            go.wait()
            for number in range(2):
                time.sleep(1)
                say(number)
        threading.Thread(target=count).start()
        with ThreadPoolExecutor(2) as pool:
            say(list(pool.map(abs, [-1, -2, -3])))
        time.sleep(0.5)
        go.set()
        time.sleep(1.5)
        say("main")
    """
    assert play(code) == ["[1, 2, 3] 0.0", "0 1.5", "main 2.0", "1 2.5", "over at 2.5"]


def test_without_jspi_a_thread_that_waits_for_another_names_the_cause(play):
    lines = play("threading.Thread(target=threading.Event().wait).start()", jspi=False)
    assert "this thread waits for another, which needs a browser with JSPI" in lines[-2]


def test_pygbags_threads_may_be_coroutines_or_generators(play):
    code = """
        import aio.gthread
        async def coroutine(name):
            await asyncio.sleep(1)
            say(name)
        def generator():
            yield from range(30)
            say("generator")
        aio.gthread.Thread(target=coroutine, args=["coroutine"]).start()
        threading.Thread(target=generator).start()
    """
    assert play(code, jspi=False) == ["generator 0.5", "coroutine 1.0", "over at 1.0"]


def test_a_tick_is_never_zero_so_a_game_may_divide_by_it(play):
    code = """
        for _ in range(10):
            event.get(); rate = 1000 / clock.tick(); display.flip()
        print("divided")
    """
    assert play(code)[0] == "divided"


def test_a_clocks_first_tick_counts_its_waits_and_little_of_a_slow_loading(play):
    code = """
        pygame.time.wait(300); display.flip()
        first = clock.tick()
        display.flip()
        print(first, clock.tick())
    """
    first, second = map(int, play(code, cost=1)[0].split())
    assert first == 350 and second >= 1000


def test_a_thread_of_the_low_level_module_runs_on_game_time(play):
    code = """
        import _thread
        _thread.start_new_thread(lambda word: (time.sleep(1), say(word)), ("rung",))
        pygame.time.wait(2000)
    """
    assert play(code)[0] == "rung 1.0"
