"""Export, Import and Clear cover all that a plain game stores."""

import base64
import json

import pytest

from tests.authoring.saves.games import ALL_OF_IT, READ_IT_ALL, SAVE_IN_EVERY_WAY
from tests.browser.axe import violations


def records_file(*rows):
    return json.dumps({"kind": "bgc-records", "v": 2, "values": {}, "saves": rows}, indent=2)


def row(name, content=b"new", **fields):
    encoded = base64.b64encode(content).decode()
    return {"game": "moon-miner", "name": name, "kind": "file", "base64": encoded} | fields


def test_everything_is_exported_cleared_and_imported_again(open_tab):
    game = open_tab().play()
    game.run(SAVE_IN_EVERY_WAY + 'storage.name = "Zoë\\u2028"; finish(12); write("done", "yes")')
    game.wait_until_stored("done", "yes")
    records = open_tab().go("settings/")
    exported = records.export()
    assert json.loads(exported)["values"]["bgc_moon-miner_highscore"] == "12"

    game.run('on_quit = lambda: (write("late", "save"), finish(99))')
    assert records.clear() == "Your records have been cleared."
    game.text("#elsewhere")
    untouched = 'read("level.txt"), read("intro.txt"), read("late"), storage.name, finish(0)'
    assert game.reload().run(untouched) == ["one", "Welcome", None, None, 0]

    assert records.import_file(exported).startswith("Imported.")
    assert records.import_file(exported) == "Imported. Records added or improved: 0."
    assert game.reload().run(READ_IT_ALL) == ALL_OF_IT
    assert game.run("storage.name, finish(0)") == ["Zoë\u2028", 12]


@pytest.mark.extended
def test_an_import_asks_where_the_device_has_other_saves(chromium_tabs):
    tab = chromium_tabs()().play()
    tab.run('write("save", "default"); write("own", "own")')
    file = records_file(row("./save", b"level 9"), row("./slot"))
    names = 'read("save"), read("own"), read("slot")'
    assert "Moon Miner keeps this device's saves" in tab.go("settings/").import_file(file, keep="device")
    tab.evaluate("conflict.showModal()")
    name, ours, theirs = tab.page.locator("#conflict td").all_text_contents()
    assert (name, ours.endswith(", 7 bytes"), theirs) == ("save", True, "7 bytes")
    assert violations(tab.page) == []
    assert tab.play().run(names) == ["default", "own", "new"]
    assert tab.go("settings/").import_file(file, keep="file") == "Imported. Records added or improved: 1."
    assert tab.play().run(names) == ["level 9", "own", "new"]


@pytest.mark.extended
def test_an_import_brings_no_code_and_no_damaged_file(chromium_tabs):
    code = b"raise SystemExit('imported code has run')"
    rows = [
        *(row(name, code) for name in ("./main.py", "./ast.PY", "./a.pyc", "/lib/b.pth", "./c.so.1")),
        row("./main.py", kind="missing", game="duel"),
        *(row(name, code) for name in ("./main.py/", "./main.py/.", "./x/../main.py", "main.py")),
        row("./damaged", base64="%%%"),
        row("./cut", at=3_000_000),
        row("./a", game="tetris"),
        row("../lib/x"),
        row("./level.txt/inside"),
        row("./last"),
    ]
    tab = chromium_tabs()().go("settings/")
    outcome = tab.import_file(records_file(*rows))
    for words in "Moon Miner left out because they are program code: 5.", "Duel left out", "other games: 7.":
        assert words in outcome
    names = ["ast.PY", "damaged", "cut", "/lib/x", "level.txt", "last"]
    assert tab.play().run(f"list(map(read, {names}))") == [None, None, None, None, "one", "new"]
    tab.play("duel")


PICKLE_ALL_KINDS = """
import collections, datetime, enum, pickle, random
class Hero:
    class Job(enum.Enum): MINER = 1
    def __init__(self): self.place, self.job = pygame.Rect(1, 2, 3, 4), self.Job.MINER
data = [Hero(), collections.defaultdict(list), {1}, b"a", datetime.date.today(), pygame.Vector2(), Path("a")]
data += [pygame.Color("red"), pygame.FRect(), random.Random(), pygame.sprite.Group(pygame.sprite.Sprite())]
[len(pickle.loads(pickle.dumps(*each))) for each in [(data[1:], 2), (data, 5)]]
"""
LOAD = """
import pickle
try: pickle.loads(Path("save").read_bytes())
except pickle.UnpicklingError: pass
os.path.isdir("ran")
"""


@pytest.mark.extended
@pytest.mark.parametrize("function", [b"os\nmkdir", b"__main__\nos.mkdir"])
def test_an_imported_pickle_runs_nothing_unless_the_player_allows_it(chromium_tabs, function):
    tab = chromium_tabs()().go("settings/")
    tab.import_file(records_file(row("./save", b"\x80\x04c" + function + b"\n(Vran\ntR.")))
    assert tab.play().run(PICKLE_ALL_KINDS) == [10, 11]
    for button, has_run in ("Refuse", False), ("Allow", True):
        tab.reload().order(LOAD)
        assert "os.mkdir, which is not part of this game" in tab.text("#question")
        tab.page.get_by_role("button", name=button).click()
        assert json.loads(tab.until("window.answer")) == has_run
