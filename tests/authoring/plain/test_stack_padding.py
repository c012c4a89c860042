"""Each stack that JSPI makes begins with padding frames, which keep Chromium's stack tracer from crashing.

The first test finds the frames, and fails every time without them. The second provokes the crash itself.
"""

from itertools import groupby

import pytest

from bgc_build.site.output import write_site
from tests.authoring.plain.folders import built, write_folder
from tests.browser.harness import Visitor
from tests.runner.programs import CHROMIUM_FLAGS, program

SAMPLING = (
    "ProcessSamplingProbability/1.0/AllocationSamplingMultiplier/10/AllocationSamplingRange/1"
    "/MaxAllocations/8000/MaxMetadata/8192/TotalPages/16384"
)
"""Every process has it, and it takes the stack trace of one allocation in ten."""
# Calls that go somewhere new make V8 throw optimised code away, and it allocates as it does so.
# Neither stack ends, as V8 may then allocate with no floor under it.
BUSY_GAME = """
    import platform, threading, pygame

    def work():
        for kind in int, str, float, bytes, tuple, list, frozenset, complex, range, dict:
            for _ in range(5):
                value = kind(0) if kind is range else kind()
                for _ in range(4000):
                    repr(value), bool(value), value == value, sorted([1, 0], key=abs)
                pygame.time.wait(20)
        platform.window.finished += 1
        while True:
            pygame.time.wait(1000)

    platform.window.finished = 0
    pygame.display.set_mode((64, 64))
    pygame.display.flip()
    threading.Thread(target=work).start()
    work()
"""
TRACED_GAME = """
    import platform, threading, pygame

    def work():
        platform.window.noteStack()
        pygame.time.wait(20)
        platform.window.noteStack()

    pygame.display.set_mode((64, 64))
    pygame.display.flip()
    threading.Thread(target=work).start()
    work()
    while True:
        pygame.time.wait(1000)
"""
NOTE_STACK = """
Error.stackTraceLimit = Infinity;
window.stacks = [];
window.noteStack = () => void stacks.push(new Error().stack.split("\\n"));
"""
TRACER_LIMIT = 100
"""Chromium's tracer reads this many frames at most, so it never reaches the end of a deeper stack."""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sampled")
    write_folder(folder / "games/busy", {"main.py": BUSY_GAME})
    write_folder(folder / "games/traced", {"main.py": TRACED_GAME})
    write_site(built(folder / "games"), folder / "site")
    return folder / "site"


def test_a_blocking_game_and_its_thread_each_run_on_top_of_the_padding(visitor):
    page = visitor.open("traced", wait="playing", scripts=[NOTE_STACK]).page
    page.wait_for_function("stacks.length === 4")
    for stack in page.evaluate("stacks"):
        # The padding is one function that calls itself, so its frames are all alike.
        assert max(len(list(frames)) for _, frames in groupby(stack)) > TRACER_LIMIT


@pytest.mark.extended
def test_they_finish_their_work_while_chromium_samples_their_allocations(playwright, server):
    features = f"--enable-features=GwpAsanMalloc:{SAMPLING},GwpAsanPartitionAlloc:{SAMPLING}"
    with playwright.chromium.launch(
        executable_path=program("chromium"), args=[*CHROMIUM_FLAGS, features]
    ) as browser:
        game = Visitor(browser, server.url).open("busy", wait="playing")
        game.page.wait_for_function("finished == 2")
        assert game.state == "playing"
