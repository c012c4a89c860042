"""A game survives the allocator that a few of Chromium's processes have. runtime/stack_floor.py says why."""

import pytest

from bgc_build.site.output import write_site
from tests.authoring.plain.folders import built, write_folder
from tests.runner.programs import CHROMIUM_FLAGS, program

SAMPLING = (
    "ProcessSamplingProbability/1.0/AllocationSamplingMultiplier/10/AllocationSamplingRange/1"
    "/MaxAllocations/8000/MaxMetadata/8192/TotalPages/16384"
)
"""Every process has it, and it takes the stack trace of one allocation in ten."""
# Calls that go somewhere new make V8 throw optimised code away, and it allocates as it does so.
# Neither stack ends, as V8 may then allocate with no floor under it.
GAME = """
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


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sampled")
    write_folder(folder / "games/busy", {"main.py": GAME})
    write_site(built(folder / "games"), folder / "site")
    return folder / "site"


@pytest.fixture
def chromium(playwright):
    features = f"--enable-features=GwpAsanMalloc:{SAMPLING},GwpAsanPartitionAlloc:{SAMPLING}"
    browser = playwright.chromium.launch(
        executable_path=program("chromium"), args=[*CHROMIUM_FLAGS, features]
    )
    yield browser
    browser.close()


def test_a_blocking_game_and_its_thread_finish_their_work(visitor):
    game = visitor.open("busy", wait="playing")
    game.page.wait_for_function("finished == 2")
    assert game.state == "playing"
