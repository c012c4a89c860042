"""Compiled code that games use and that has no ready build for the browser."""

import pytest

from tests.authoring.habits.trying import tried

# The first run compiles these.
pytestmark = pytest.mark.extended


def test_sqlite_keeps_what_is_committed(tmp_path):
    code = """
        import sqlite3
        with sqlite3.connect("scores.db") as scores:
            scores.execute("create table runs (name text, score integer)")
            scores.executemany("insert into runs values (?, ?)", [("Zoë", 2**40), ("Al", 3)])
        again = sqlite3.connect("scores.db")
        assert again.execute("select name, max(score) from runs").fetchone() == ("Zoë", 2**40)
    """
    tried(tmp_path, code)


@pytest.mark.parametrize(("asked", "version"), [("~=6.5.1", "6.5."), ("<7", "6.11.")])
def test_a_game_gets_the_pymunk_that_it_pins(tmp_path, asked, version):
    code = f"""
        import pymunk
        assert pymunk.version.startswith({version!r})
        space, hits = pymunk.Space(threaded=True), []
        space.threads = 2
        space.gravity = 0, -100
        space.add_collision_handler(0, 0).begin = lambda *_: not hits.append(1)
        ball = pymunk.Body(1, 1)
        ball.position = 0, 10
        space.add(ball, pymunk.Circle(ball, 1), pymunk.Segment(space.static_body, (-9, 0), (9, 0), 1))
        for _ in range(120): space.step(1 / 60)
        assert hits == [1] and 1.5 < ball.position.y < 2.5
    """
    tried(tmp_path, code, {"requirements.txt": f"pymunk{asked}"})
