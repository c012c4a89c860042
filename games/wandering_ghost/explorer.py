"""The proof that a room is fair: a walk through it that knows only what the light has shown."""

from .room import Room
from .tiles import Tiles, lit_from, step_towards, tile


def goals(room: Room, seen: Tiles, taken: Tiles) -> Tiles:
    """Choose where to go: the exit once it is open, or else a known flame, or else unseen floor."""
    if (taken & room.flames).bit_count() >= room.quota:
        return tile(room.exit)
    return room.flames & room.floor & seen & ~taken or room.floor & ~room.patrolled & ~seen


def explore(room: Room, max_steps: int) -> list[Tiles] | None:
    """Find a way to the exit in at most `max_steps`, keeping off every patrol and out of every secret."""
    way_out = tile(room.exit)
    safe = room.floor & ~room.patrolled
    here = taken = tile(room.start)
    seen = 0
    steps: list[Tiles] = []
    while here and len(steps) < max_steps:
        seen |= lit_from(here)
        wanted = goals(room, seen, taken)
        here = step_towards(here, wanted, safe | wanted)
        taken |= here
        steps.append(here)
        if here == way_out:
            return steps
    return None
