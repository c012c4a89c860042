"""Random menu presses, reloads, second tabs and imports, under which no record falls and no run vanishes.

The tabs are the engine without a window, which is quick. Export and import are the real page's.
"""

import json
import random
from collections import Counter

import pytest

from bgc_engine._core.replay import decode
from bgc_engine._core.signals import SignalKind
from bgc_engine.menus import Button, Choice
from bgc_engine.rules import Direction
from tests.browser.test_settings import import_file, records_file, settings_page, stored
from tests.engine.toy import GUARD_TICKS, ToyPlayer, Walk

# The page takes only the records of the site's own games.
GAME_ID = "wandering-ghost"
QUESTIONS = "End This Run?", "You Have a Saved Run"
SIDE_ROADS = "Settings", "More", "Share"
SEQUENCES, STEPS = 25, 120


def rows(storage, table):
    return json.loads(storage.get(f"bgc_{GAME_ID}_{table}", '{"rows":[]}'))["rows"]


def records(storage):
    """Every figure that may only rise."""
    numbers = {key: [int(value)] for key, value in storage.items() if value.isdigit()}
    tables = "best", "daily", "reached", "endings"
    return numbers | {(table, row["id"]): row["rank"] for table in tables for row in rows(storage, table)}


def holds(row, earlier):
    later, before = decode(row["replay"]), decode(earlier["replay"])
    return later.setup == before.setup and later.codes[: len(before.codes)] == before.codes


class Household:
    """Two devices with up to three tabs each, and the files that pass between them."""

    def __init__(self, seed, page):
        self.random, self.page = random.Random(seed), page
        self.devices = [{}, {}]
        self.tabs = [self.open(storage) for storage in self.devices]
        self.files = []
        self.seen = Counter()

    def open(self, storage):
        return ToyPlayer(game_id=GAME_ID, storage=storage)

    def step(self):
        tab = self.random.choice(self.tabs)
        before, saved = records(tab.storage), rows(tab.storage, "saved")
        asked = bool(tab.menu and tab.menu.title in QUESTIONS)
        acts = {
            self.press: 16,
            self.play: 10,
            self.reload: 2,
            self.second_tab: 1,
            self.export: 1,
            self.take_in: 1,
        }
        [act] = self.random.choices(list(acts), list(acts.values()))
        act(tab)
        after = records(tab.storage)
        assert all(after[name] >= figure for name, figure in before.items())
        for row in saved:
            if not any(holds(kept, row) for kept in rows(tab.storage, "saved")):
                seed, score = decode(row["replay"]).setup.seed, row["rank"][1]
                endings = [it for it in rows(tab.storage, "endings") if it["id"].startswith(f"{seed} ")]
                assert asked and any(ending["rank"] >= [score] for ending in endings)
                self.seen["given up"] += 1
        self.seen["several saved"] += len(saved) > 2

    def press(self, tab):
        if not tab.menu:
            self.random.choice([tab.pause, lambda: tab.host.send(SignalKind.RESTART)] + [tab.pause] * 6)()
            return
        tab.wait(self.random.choice([0, GUARD_TICKS, GUARD_TICKS]))
        items = [
            it for it in tab.menu.items if isinstance(it, Button | Choice) and it.label not in SIDE_ROADS
        ]
        item = self.random.choice(items)
        tab.press(item.label, self.random.randrange(2))
        while tab.menu and tab.menu.title == "Loading Your Run":
            tab.wait()

    def play(self, tab):
        tab.hold(self.random.choice([Direction.RIGHT, Direction.RIGHT, Direction.UP]))
        tab.wait(self.random.choice([3, 70]))

    def reload(self, tab):
        score, mode = tab.stats["Score"], tab.caption
        tab.close()
        self.tabs[self.tabs.index(tab)] = self.open(tab.storage)
        if score and mode:
            key = "highscore" if mode == "One" else "highscore_two"
            assert int(tab.storage[f"bgc_{GAME_ID}_{key}"]) >= score
            self.seen["left with points"] += 1

    def second_tab(self, tab):
        if len(self.tabs) < 5:
            self.tabs.append(self.open(tab.storage))

    def export(self, tab):
        self.files.append(json.dumps({"kind": "bgc-records", "v": 1, "values": tab.storage}))

    def take_in(self, tab):
        if self.files:
            file = self.random.choice(self.files)
            self.page.evaluate(
                "values => { localStorage.clear(); Object.assign(localStorage, values) }", tab.storage
            )
            assert import_file(self.page, file.encode()).startswith("Imported")
            tab.storage.update(stored(self.page))
            kept = rows(tab.storage, "saved")
            assert all(
                any(holds(it, row) for it in kept) for row in rows(json.loads(file)["values"], "saved")
            )
            self.seen["imported"] += 1


@pytest.mark.extended
def test_no_record_falls_and_no_saved_run_vanishes_unrecorded_or_unasked(visitor, monkeypatch):
    page, seen = settings_page(visitor), Counter()
    for seed in range(SEQUENCES):
        household = Household(seed, page)
        monkeypatch.setattr(
            "bgc_engine._shell.plans.os", type("Luck", (), {"urandom": household.random.randbytes})
        )
        for _ in range(STEPS):
            household.step()
        seen += household.seen
    # The sequences must have gone where the dangers are.
    assert min(seen[what] for what in ("given up", "several saved", "left with points", "imported")) >= 20, (
        seen
    )


def test_a_run_from_another_device_cannot_take_this_ones_record_down_with_it(visitor, monkeypatch):
    monkeypatch.setattr(Walk, "penalty", 4)
    laptop, phone = ToyPlayer(game_id=GAME_ID), ToyPlayer(game_id=GAME_ID)
    laptop.play(6)
    phone.press("Start Game")
    phone.walk(7)
    phone.close()
    page = settings_page(visitor, laptop.storage)
    import_file(page, records_file(phone.storage).encode())

    laptop = ToyPlayer(game_id=GAME_ID, storage=stored(page))
    laptop.press("Continue")
    laptop.wait(70)
    laptop.hold(Direction.DOWN)
    laptop.release(Direction.DOWN)
    laptop.wait()
    over = laptop.finish()
    assert (over["score"], over["highScore"]) == (3, 7)
