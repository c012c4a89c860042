"""The parts of the benchmark. Each measures the built site beside a baseline, and yields its rows."""

import statistics
from typing import NamedTuple

from tests.bench import drawing, play, start
from tests.bench.large import large_rows
from tests.bench.network import BROADBAND, SLOW_PHONE, Line
from tests.bench.shaders import shader_rows
from tests.bench.sizes import FIRST_DOWNLOAD, OWN_BYTES, PLAIN_FIRST_DOWNLOAD, on_the_wire, weigh
from tests.bench.studio import studio_rows
from tests.bench.table import for_each_game, judged, spread
from tests.browser.harness import GAMES, KEPT, Visitor

PLAIN_GAME = "small-plain-game"
MAX_DESKTOP_RATIO, MAX_FLIP_RATIO, FRAME_MS, MAX_OWN_MEMORY = 1.5, 0.65, 16.7, 15e6


class Bench(NamedTuple):
    files: dict[str, bytes]
    """The site, which holds our games, PLAIN_GAME and the baseline."""
    line: Line
    visitor: Visitor


def drawing_rows(bench):
    for name, times in drawing.measure(bench.visitor.browser, f"{bench.visitor.url}baseline/").items():
        # A desktop with no window has nothing to flip.
        base, limit = ("stock", MAX_FLIP_RATIO) if "flip" in name else ("desktop", MAX_DESKTOP_RATIO)
        cells = {place: f"{ms:.2f} ms, {ms / times[base]:.2f}x" for place, ms in times.items()}
        cells |= {"desktop": "", base: f"{times[base]:.2f} ms"}
        ours = judged(cells["ours"], times["ours"] <= limit * times[base])
        yield name, f"{limit}x", cells["desktop"], ours, cells["one module"], cells["stock"]


def size_rows(bench):
    url, line = bench.visitor.url, bench.line
    weights = {game: weigh(bench.files, game) for game in [*GAMES, PLAIN_GAME]}
    stock = sum(on_the_wire(path, data) for path, data in bench.files.items() if path.startswith("baseline/"))

    def total(game, budget=FIRST_DOWNLOAD):
        return f"{sum(weights[game]) / 1e6:.2f} MB", sum(weights[game]) <= budget

    def own(game):
        return f"{weights[game].own / 1e3:.1f} KB", weights[game].own <= OWN_BYTES[game]

    def fetched_again(game):
        with start.new_browser() as browser:
            tab, _ = start.visit(browser, f"{url}{GAMES[GAMES.index(game) - 1]}/")
            tab.until(KEPT)
            line.sent.clear()
            start.visit(browser, f"{url}{game}/")
        again = sum(size for path, size in line.sent if "/runtime/" in path)
        return f"{again} bytes", again == 0

    yield for_each_game("Fetched before the first frame", "2.1 MB", total, f"{stock / 1e6:.2f} MB")
    yield for_each_game("Of that, page, pictures and bundle", "40, 70, 70 KB", own)
    yield for_each_game("Runtime fetched again after another game", "0 bytes", fetched_again)
    yield "A small plain game fetches", "2.6 MB", judged(*total(PLAIN_GAME, PLAIN_FIRST_DOWNLOAD))


def _ready_row(times, what, condition, limit):
    def ratio(game):
        share = statistics.median(times[condition, game]) / statistics.median(times[condition, "baseline"])
        return f"{share:.2f}x, {spread(times[condition, game])}", round(share, 2) <= limit

    return for_each_game(what, f"{limit:.2f}x", ratio, spread(times[condition, "baseline"]))


def start_rows(bench):
    times = start.on_loopback(bench.visitor.url, ["baseline", *GAMES])
    yield _ready_row(times, "Ready, warm cache", "warm", 0.22)
    yield _ready_row(times, "Ready, second visit", "second", 0.3)
    yield _ready_row(times, "Ready, cold, on loopback", "cold", 0.5)


def network_rows(bench):
    times = start.on_slow_lines(bench.visitor.url, bench.line, ["baseline", *GAMES])
    yield _ready_row(times, "Ready, cold, at 20 Mbit/s and 40 ms", BROADBAND, 0.35)
    yield _ready_row(times, "Ready, cold, at 1.6 Mbit/s and 150 ms", SLOW_PHONE, 0.35)
    yield for_each_game(
        "Title usable, cold, at 20 Mbit/s",
        "1 s",
        lambda game: (spread(times["title", game]), statistics.median(times["title", game]) < 1000),
    )


def frame_rows(bench):
    def frames(work):
        quick = sum(milliseconds <= FRAME_MS for milliseconds in work) / len(work)
        return f"{quick:.1%}, median {statistics.median(work):.1f} ms", quick >= 0.99

    yield for_each_game(
        "Frames within 16.7 ms, CPU slowed 4x",
        "99%",
        lambda game: frames(play.frame_work(bench.visitor, game)),
        frames(play.least_frame_work(bench.visitor))[0],
    )


def play_rows(bench):
    def latency(game):
        slow = statistics.quantiles(play.latencies(bench.visitor, game), n=20, method="inclusive")[-1]
        return f"{slow:.0f} ms", slow < 50

    yield for_each_game("Press to changed picture, 95th percentile", "50 ms", latency)
    stays, whole = play.whack_a_mole_timing(bench.visitor)
    yield "An unhit mole stays for", "1,000 ms", f"{min(stays):,.0f}-{max(stays):,.0f} ms"
    yield "A round of Whack-a-Mole takes", "30,000 ms", f"{whole:,.0f} ms"
    slowest = max(play.room_stalls(bench.visitor))
    yield (
        "The slowest of 100 of Wandering Ghost's largest rooms is made and shown in",
        "",
        f"{slowest:.0f} ms",
    )


def idle_rows(bench):
    def idling(game):
        shares = play.idle_shares(bench.visitor.url, game)
        return ", ".join(f"{name} {share:.1%}" for name, share in shares.items()), max(shares.values()) < 0.02

    yield for_each_game(
        "Share of a core when idle", "2%", idling, f"{play.least_idle_share(bench.visitor.url):.1%}"
    )


def memory_rows(bench):
    held = {game: play.memory_early_and_late(bench.visitor, game) for game in GAMES}

    def both_heaps(sample):
        return sample["python"] + sample["javascript"]

    def growth(game):
        first, last = map(both_heaps, held[game])
        return f"{last / first - 1:+.1%}, to {last / 1e6:.1f} MB", last <= 1.05 * first

    def nodes(game):
        first, last = (sample["nodes"] for sample in held[game])
        return f"{first} to {last}", last <= 1.05 * first

    def own(game):
        share = both_heaps(held[game][-1]) - bare
        return f"{share / 1e6:.1f} MB", share <= MAX_OWN_MEMORY

    bare = both_heaps(play.memory_without_a_game(bench.visitor))
    yield for_each_game("Memory after 10 minutes of play, against 2", "+5%", growth)
    yield for_each_game("Of that, the game's own", "15 MB", own, f"{bare / 1e6:.1f} MB")
    yield for_each_game("DOM nodes over that time", "+5%", nodes)


PARTS = {
    "drawing": drawing_rows,
    "size": size_rows,
    "start": start_rows,
    "network": network_rows,
    "frames": frame_rows,
    "play": play_rows,
    "idle": idle_rows,
    "memory": memory_rows,
    "large": large_rows,
    "studio": studio_rows,
    "shaders": shader_rows,
}
