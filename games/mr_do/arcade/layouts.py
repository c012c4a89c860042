"""Arcade's ten tunnel layouts. The seed decides where the cherries and apples lie in the dirt between."""

from bgc_engine.grid import Cell
from bgc_engine.language import tr_later
from bgc_engine.rng import Rng

from ..board import CENTRE, SIZE, START, Board
from ..levels import Tuning, scatter_apples

GATE = 7, 0
"""Where the letter monster comes in. Every layout joins it to the den and the start."""
GROUP_SIZE = 8
LAYOUTS = {
    tr_later("Tent Pole"): """
        ###.........###
        #######.#######
        #######.#######
        #######.#######
        #######.#######
        #######.#######
        #######.#######
        ####.......####
        #######.#######
        #######.#######
        #######.#######
        #######.#######
        #######.#######
        #######.#######
        #####.....#####
    """,
    tr_later("Helter-Skelter"): """
        #######......##
        #######.#######
        #######....####
        ##########.####
        ##########.####
        #######....####
        #######.#######
        #######.#######
        #######.#######
        ####....#######
        ####.##########
        ####.##########
        ####....#######
        #######.#######
        ##......#######
    """,
    tr_later("Trapeze"): """
        #.............#
        ###.#######.###
        ###.#######.###
        ###.#######.###
        ###.#######.###
        ###.#######.###
        ###.#######.###
        ###.........###
        #######.#######
        #######.#######
        #######.#######
        #######.#######
        #######.#######
        #######.#######
        ####.......####
    """,
    tr_later("The Ring"): """
        ####.......####
        #######.#######
        #######.#######
        ###.........###
        ###.###.###.###
        ###.###.###.###
        ###.###.###.###
        ###.###.###.###
        ###.#######.###
        ###.#######.###
        ###.#######.###
        ###.........###
        #######.#######
        #######.#######
        #######.#######
    """,
    tr_later("Horseshoe"): """
        ##......#######
        ##.####.#######
        ##.####.#######
        ##.####.####.##
        ##.####.####.##
        ##.####.####.##
        ##.####.####.##
        ##.####.####.##
        ##.#########.##
        ##.#########.##
        ##.#########.##
        ##...........##
        #######.#######
        #######.#######
        #######.#######
    """,
    tr_later("Rope Ladder"): """
        #####.....#####
        #####.###.#####
        #####.###.#####
        #####.....#####
        #####.###.#####
        #####.###.#####
        #####.###.#####
        #####.....#####
        #####.###.#####
        #####.###.#####
        #####.###.#####
        #####.....#####
        #####.###.#####
        #####.###.#####
        #####.....#####
    """,
    tr_later("Snail"): """
        ####...........
        ####.#########.
        ####.#########.
        ####.#########.
        ####.#########.
        ####.##....###.
        ####.##.##.###.
        ####.##.##.###.
        ####.#####.###.
        ####.#####.###.
        ####.......###.
        ##############.
        ##############.
        ##############.
        #######........
    """,
    tr_later("Figure of Eight"): """
        #.......#######
        #.#####.#######
        #.#####.#######
        #.#####.#######
        #.#####.#######
        #.#####.#######
        #.#####.#######
        #.............#
        #######.#####.#
        #######.#####.#
        #######.#####.#
        #######.#####.#
        #######.#####.#
        #######.#####.#
        #######.......#
    """,
    tr_later("Ferris Wheel"): """
        #####.....#####
        #######.#######
        #######.#######
        #####.....#####
        #####.#.#.#####
        ###...#.#...###
        ###.###.###.###
        ###.........###
        ###.###.###.###
        ###.###.###.###
        ###.........###
        #####.###.#####
        #####.###.#####
        #####.###.#####
        ###.........###
    """,
    tr_later("Big Top"): """
        #####.....#####
        #####.#.#.#####
        ###...#.#...###
        ###.###.###.###
        ....###.###....
        .######.######.
        .######.######.
        .######.######.
        .######.######.
        .####.....####.
        .####.###.####.
        .####.###.####.
        .####.###.####.
        .####.###.####.
        ...............
    """,
}


def layout_name(level: int) -> str:
    return list(LAYOUTS)[(level - 1) % len(LAYOUTS)]


def generate(seed: int, level: int, tuning: Tuning) -> Board:
    rng = Rng(seed, level)
    rows = enumerate(LAYOUTS[layout_name(level)].split())
    tunnels = {(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "."}
    groups, apple_count = 4 if level < 3 else 5, 5 if level < 3 else 6
    while True:
        cherries = _cherries(rng, groups, tunnels)
        apples = scatter_apples(rng, apple_count, tunnels | cherries, beside_shaft=False)
        if len(cherries) == GROUP_SIZE * groups and len(apples) == apple_count:
            board = Board(tunnels, cherries, apples, [])
            board.den, board.kept_clear = tuning.monsters, (START, CENTRE)
            return board


def _block(left: int, top: int, width: int, height: int) -> set[Cell]:
    return {(left + x, top + y) for x in range(width) for y in range(height)}


def _cherries(rng: Rng, groups: int, tunnels: set[Cell]) -> set[Cell]:
    """Place groups of cherries. Each is two by four, either way up, and no two touch."""
    cherries: set[Cell] = set()
    taken = set(tunnels)
    for _ in range(150):
        width, height = rng.choice(((2, 4), (4, 2)))
        x, y = rng.between(0, SIZE - width), rng.between(1, SIZE - height)
        if (x, y) not in taken and taken.isdisjoint(group := _block(x, y, width, height)):
            cherries |= group
            taken |= _block(x - 1, y - 1, width + 2, height + 2)
            if len(cherries) == GROUP_SIZE * groups:
                break
    return cherries
