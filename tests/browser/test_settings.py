import json

import pytest
from playwright.sync_api import expect

from tests.authoring.saves.tabs import FILL_UP

FOREIGN = {"theme": "dark", "bgc_tetris_highscore": "5", "bgc_mr-do_fanclub": "member"}


def table(*rows):
    return json.dumps({"v": 1, "rows": [{"id": name, "rank": rank} for name, rank in rows]})


def records_file(values, version=1):
    return json.dumps({"kind": "bgc-records", "v": version, "values": values})


def settings_page(visitor, storage=None):
    page = visitor.new_page(storage=storage)
    page.goto(f"{visitor.url}settings/")
    return page


def stored(page):
    return page.evaluate("({ ...localStorage })")


def import_file(page, data):
    page.evaluate("outcome.textContent = ''")
    page.get_by_label("Import").set_input_files(
        {"name": "mine.json", "mimeType": "text/plain", "buffer": data}
    )
    expect(page.locator("#outcome")).not_to_be_empty()
    return page.locator("#outcome").text_content()


@pytest.mark.extended
def test_volumes_set_here_hold_in_a_game(visitor):
    page = settings_page(visitor)
    page.get_by_role("slider", name="Effects").press("Home")
    page.get_by_role("slider", name="Music").press("ArrowRight")
    assert json.loads(stored(page)["bgc_settings"]) == {"v": 1, "effects": 0, "music": 65}
    page.goto(f"{visitor.url}mr-do/")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("slider", name="Effects")).to_have_value("0")
    expect(page.get_by_role("slider", name="Music")).to_have_value("65")


def test_records_move_to_another_device_merged_and_never_lowered(visitor):
    board = "bgc_wandering-ghost_leaderboard"
    laptop = {
        "bgc_mr-do_highscore": "9000",
        "bgc_mr-do_highscore_classic": "100",
        "bgc_whack-a-mole_highscore": "12",
        board: table(("a", [3, 900]), ("b", [2, 500])),
    }
    page = settings_page(visitor, laptop | FOREIGN)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    exported = download.value.path().read_bytes()
    assert json.loads(exported)["values"] == laptop

    phone = {
        "bgc_mr-do_highscore": "800",
        "bgc_whack-a-mole_highscore": "19",
        board: table(("b", [2, 700]), ("c", [1, 100])),
    }
    page = settings_page(visitor, phone)
    assert "added or improved: 3" in import_file(page, exported)
    merged = stored(page)
    rows = {row["id"]: row["rank"] for row in json.loads(merged.pop(board))["rows"]}
    assert rows == {"a": [3, 900], "b": [2, 700], "c": [1, 100]}
    assert merged == {
        "bgc_mr-do_highscore": "9000",
        "bgc_mr-do_highscore_classic": "100",
        "bgc_whack-a-mole_highscore": "19",
    }
    assert "added or improved: 0" in import_file(page, exported)


def test_a_file_that_an_editor_has_saved_again_still_imports(visitor):
    page = settings_page(visitor)
    for score, encoding in enumerate(["utf-8-sig", "utf-16", "utf-16-be"], 1):
        text = records_file({"bgc_mr-do_highscore": str(score)}).replace(",", ",\r\n")
        import_file(page, (f"\ufeff{text}" if encoding.endswith("be") else text).encode(encoding))
        assert stored(page) == {"bgc_mr-do_highscore": str(score)}


@pytest.mark.extended
def test_a_wrong_file_is_refused_with_its_cause_and_changes_nothing(visitor):
    before = {"bgc_mr-do_highscore": "800", "bgc_mr-do_daily": '{"v":2,"days":[]}'}
    good = {"bgc_mr-do_highscore": "9000"}
    damaged = {"bgc_mr-do_highscore": "NaN", "bgc_mr-do_plays": -1, "bgc_mr-do_daily": table(("day", [1]))}
    page = settings_page(visitor, before)
    for data, cause in [
        ("", "not a records file"),
        ("\x89PNG\r\n", "not a records file"),
        ('{"name": "package.json", "v": 1}', "not a records file"),
        (records_file(good)[:-9], "cut short"),
        (records_file(good, version=3), "newer version"),
        (records_file(damaged | FOREIGN), "for other games: 6"),
    ]:
        assert cause in import_file(page, data.encode())
        assert stored(page) == before


def test_an_import_makes_every_record_final(visitor):
    key = "bgc_wandering-ghost_open-records"
    page = settings_page(visitor, {key: table(("highscore a", [5]))})
    assert "Skipped" not in import_file(page, records_file({key: table(("highscore b", [9]))}).encode())
    assert stored(page) == {}


def test_an_import_that_found_no_room_says_so_each_time_and_works_once_there_is(visitor):
    best = json.dumps({"v": 1, "rows": [{"id": "arcade", "rank": [5], "replay": "#replay=" + "x" * 9000}]})
    file = records_file({"bgc_mr-do_best": best}).encode()
    page = settings_page(visitor)
    page.evaluate(FILL_UP)
    for _ in range(2):
        assert "storage is blocked or full. Records left out: 1." in import_file(page, file)
    page.evaluate("localStorage.clear()")
    assert import_file(page, file) == "Imported. Records added or improved: 1."
    assert json.loads(stored(page)["bgc_mr-do_best"]) == json.loads(best)


@pytest.mark.parametrize("answer", ["Keep them", "Clear records"])
def test_clearing_asks_first_and_takes_only_our_records(visitor, answer):
    ours = {"bgc_mr-do_highscore": "800", "bgc_mr-do_plays": "2", "bgc_wandering-ghost_saved": table()}
    page = settings_page(visitor, ours | FOREIGN)
    page.get_by_role("button", name="Clear", exact=True).click()
    page.get_by_role("button", name=answer).click()
    if answer == "Clear records":
        expect(page.locator("#outcome")).to_contain_text("cleared")
    assert stored(page) == (ours if answer == "Keep them" else {}) | FOREIGN


def test_an_import_leaves_the_devices_sound_and_does_not_count_settings_as_records(visitor):
    page = settings_page(visitor)
    values = {"bgc_settings": '{"v":1,"muted":true}', "bgc_mr-do_preferences": '{"v":1,"mode":"classic"}'}
    assert import_file(page, records_file(values).encode()) == "Imported. Records added or improved: 0."
    assert "bgc_settings" not in stored(page)
    page.get_by_role("button", name="Use the file's sound settings").click()
    page.get_by_role("button", name="Unmute all sound").click()
    expect(page.get_by_role("button", name="Mute all sound", exact=True)).to_be_focused()


def test_an_import_puts_the_files_saved_run_beside_the_devices_and_clear_names_both(visitor):
    key = "bgc_wandering-ghost_saved"
    ours, theirs = ({"id": "run", "rank": [level], "replay": f"to {level}"} for level in (2, 9))
    page = settings_page(visitor, {key: json.dumps({"v": 1, "rows": [ours]})})
    file = records_file({key: json.dumps({"v": 1, "rows": [theirs]})}).encode()
    assert "saved runs are kept" in import_file(page, file)
    assert "added or improved: 0" in import_file(page, file)
    assert json.loads(stored(page)[key])["rows"] == [theirs | {"id": "run+"}, ours]
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("your 2 saved runs")


@pytest.mark.parametrize(("granted", "words"), [(True, "has agreed"), (False, "has not promised")])
def test_the_page_says_what_protects_the_records(visitor, granted, words):
    page = visitor.new_page(
        scripts=[f"(navigator.storage ?? {{}}).persisted = async () => {json.dumps(granted)}"]
    )
    page.goto(f"{visitor.url}settings/")
    expect(page.locator("main")).to_contain_text([words])
    expect(page.locator("main")).to_contain_text("seven days")
