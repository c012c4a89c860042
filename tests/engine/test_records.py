import json

import pytest

from bgc_engine.records import Records
from tests.engine.toy import ToyPlayer

NAMES = [
    "recent-scores_one",
    "open-records",
    "highscore",
    "plays",
    "best",
    "saved",
    "reached",
    "daily",
    "preferences",
    "endings",
]
JUNK = [
    *(
        "",
        "NaN",
        "-5",
        "1e9",
        "²",
        "9" * 5000,
        "null",
        "[]",
        "[" * 100_000,
        '{"v":true}',
        '{"v":1,"rows":7,"mode":[]}',
    ),
    '{"v":1,"rows":[null,{"id":"one","rank":[]},{"id":"one","rank":["9"]},{"id":"run","rank":[-4],"replay":3}]}',
    '{"v":1,"rows":[{"id":"one","rank":[-3],"replay":"x"}]}',
]


class Storage(dict):
    read = dict.get
    write = dict.__setitem__


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: junk[:24])
def test_junk_is_ignored_and_play_goes_on(junk):
    player = ToyPlayer(storage={f"bgc_toy_{name}": junk for name in NAMES} | {"bgc_other": junk})
    player.go("More", "Practice", "Back", "Back")
    assert player.play(2)["newRecord"]
    assert [player.storage[key] for key in ("bgc_toy_highscore", "bgc_toy_plays", "bgc_other")] == [
        "2",
        "1",
        junk,
    ]


def test_data_in_a_newer_format_is_never_overwritten():
    newer = {f"bgc_toy_{name}": '{"v":2,"rows":[{"id":"run","rank":[1],"replay":"x"}]}' for name in NAMES}
    player = ToyPlayer(storage=dict(newer))
    player.press("Mode", 0)
    player.press("Start Game")
    player.walk(10)
    player.next_level()
    assert player.finish(1)["score"] == 11
    assert player.storage == newer


def test_a_lower_score_in_a_second_tab_leaves_the_record():
    storage = {}
    first, second = ToyPlayer(storage=storage), ToyPlayer(storage=storage)
    second.press("Start Game")
    first.play(7)
    over = second.finish(3)
    assert (over["newRecord"], over["highScore"]) == (False, 7)
    assert (storage["bgc_toy_highscore"], storage["bgc_toy_plays"]) == ("7", "2")


def test_a_table_is_ranked_and_loses_only_its_damaged_rows():
    rows = [{"id": "a", "rank": [1, 9]}, "junk", {"id": "b", "rank": [2, 0]}, {"rank": [5]}]
    records = Records(Storage(bgc_g_top=json.dumps({"v": 1, "rows": rows})), "g")
    records.put("top", {"id": "c", "rank": [1, 10]})
    records.put("top", {"id": "a", "rank": [0]})
    assert [row["id"] for row in records.rows("top")] == ["b", "c", "a"]
    records.remove("top", "c")
    assert records.row("top", "c") is None


def test_a_preference_called_v_is_kept_beside_the_others():
    records = Records(Storage(), "g")
    records.set_preference("name", "Boo")
    records.set_preference("v", "five")
    assert [records.preference(name) for name in ("name", "v")] == ["Boo", "five"]


def test_a_row_that_could_not_be_read_back_is_refused_and_replaces_nothing():
    records = Records(Storage(), "g")
    records.put("top", {"id": "a", "rank": [3.0]})
    with pytest.raises(ValueError, match="whole numbers"):
        records.put("top", {"id": "a", "rank": [4.5]})
    assert records.rows("top") == [{"id": "a", "rank": [3]}]


def test_a_float_score_is_stored_whole_and_one_that_version_1_stored_is_kept():
    player = ToyPlayer(storage={"bgc_toy_highscore": "100.0"})
    assert (player.play(3)["highScore"], player.storage["bgc_toy_highscore"]) == (100, "100.0")
    player.press("Play Again")
    player.game.latest.score = 200.5
    assert player.finish()["newRecord"]
    assert player.storage["bgc_toy_highscore"] == "200"
