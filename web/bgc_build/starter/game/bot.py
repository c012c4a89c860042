"""A bot for the title screen's demo, the poster and the tests."""

from bgc_engine.rules import DIRECTIONS, Direction, Input

from .rules import Body, Dive


def bot(dive: Dive) -> Input:
    fish, pearl = dive.fish, dive.pearl

    def cost(way: Direction) -> float:
        there = Body(fish.x + 10 * way.dx, fish.y + 10 * way.dy)
        stings = sum(there.is_near(jelly, 16) for jelly in dive.jellies if not dive.puffed)
        return 100 * stings + max(abs(pearl.x - there.x), abs(pearl.y - there.y))

    return Input(min(DIRECTIONS, key=cost), fire=any(fish.is_near(jelly, 18) for jelly in dive.jellies))
