import json
from types import SimpleNamespace

import pytest

from bgc_engine.menus import Table
from bgc_engine.records import Records
from wandering_ghost.leaderboard import LeaderboardMenu, enter
from wandering_ghost.names import characters, fault

KEY = "bgc_wandering-ghost_leaderboard"
FAMILY = "👨\u200d👩\u200d👧\u200d👦"


def records_of(storage):
    return Records(SimpleNamespace(read=storage.get, write=storage.__setitem__), "wandering-ghost")


def finish(records, seed, level, score, fastest=600, mode="normal"):
    clears = {1: fastest} if fastest else {}
    return enter(
        records, SimpleNamespace(seed=seed, mode=mode, top_level=level, score=score, best_ticks=clears)
    )


def shown(records, mode="normal"):
    menu = LeaderboardMenu(SimpleNamespace(records=records, back=None), mode)()
    return [row[1:] for item in menu.items if isinstance(item, Table) for row in item.rows]


def row(number, **fields):
    return {
        "id": f"other-{number}",
        "rank": [2, 100 + number, -600],
        "mode": "normal",
        "name": "Ann",
        **fields,
    }


def test_rows_rank_by_level_then_score_then_speed():
    records = records_of({})
    for seed, result in enumerate([(1, 900, 0), (2, 500, 900), (3, 100, 900), (2, 500, 630), (1, 900, 60)]):
        finish(records, seed, *result)
    assert [entry[1:] for entry in shown(records)] == [
        (3, 100, "15.00s"),
        (2, 500, "10.50s"),
        (2, 500, "15.00s"),
        (1, 900, "1.00s"),
        (1, 900, "-"),
    ]


def test_each_difficulty_keeps_ten_and_a_tie_with_the_tenth_is_not_enough():
    records = records_of({})
    finish(records, 0, 1, 50, mode="easy")
    for seed in range(1, 13):
        assert finish(records, seed, 1, 100 * seed)
    assert finish(records, 13, 1, 300) is None
    assert [entry[2] for entry in shown(records)] == list(range(1200, 200, -100))
    assert len(shown(records, "easy")) == 1 and len(records.rows("leaderboard")) == 11


def test_no_score_earns_no_place():
    assert finish(records_of({}), 1, 1, 0, 0) is None


def test_a_run_that_ends_twice_keeps_its_better_ending():
    records = records_of({})
    for level in (3, 5, 4):
        finish(records, 7, level, 100)
    assert [entry[1] for entry in shown(records)] == [5]


def test_an_import_that_leaves_too_many_rows_shows_the_best_ten():
    records = records_of({KEY: json.dumps({"v": 1, "rows": [row(number) for number in range(20)]})})
    assert [entry[2] for entry in shown(records)] == list(range(119, 109, -1))
    assert finish(records, 1, 2, 105) is None


@pytest.mark.parametrize(
    "damage",
    [
        *({"name": name} for name in (None, 7, "", "x" * 13, "\ud800")),
        *(
            {"rank": rank}
            for rank in ([], [9], [9, -5], [9, 9, 9], [9, 9, -9, 9], [9, 10**30], [9, 1.5], "9")
        ),
        {"mode": ["normal"]},
        {"id": None},
    ],
)
def test_a_damaged_row_alone_is_lost(damage):
    records = records_of({KEY: json.dumps({"v": 1, "rows": [row(1), row(2, **damage), "junk", row(3)]})})
    finish(records, 1, 1, 100)
    assert [entry[2] for entry in shown(records)] == [103, 101, 100]


@pytest.mark.parametrize(
    "character",
    [
        "é",
        "e\u0301",
        "👻",
        FAMILY,
        "👍🏽",
        "🇯🇵",
        "1\ufe0f\u20e3",
        "🏳\ufe0f\u200d🌈",
        "\u1112\u1161\u11ab",
        "क्षि",
        "กำ",
        "بَ",
        "幽",
    ],
)
def test_twelve_characters_fit_whatever_they_are_made_of(character):
    assert characters(character * 12) == [character] * 12
    assert fault(character * 12) == ""
    assert fault(character * 13) == "That name has 13 characters. Shorten it to 12 or fewer."


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((blank, "Type a name") for blank in ("", " ", "\u200b", "\u3164", "\u0301")),
        ("a\tb", "control characters"),
        ("a" + "\u0301" * 500, "too many marks"),
    ],
)
def test_a_name_that_will_not_do_is_told_why(name, cause):
    assert cause in fault(name)
