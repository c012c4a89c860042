"""How a large game's files are divided."""

import gzip
import io
import random

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bgc_build.packing.streaming import PIECE_BYTES, divide
from tests.authoring.plain.samples import png

SIZES = st.sampled_from([0, 1, 5000, 70_000, PIECE_BYTES // 2, PIECE_BYTES, PIECE_BYTES + 1, 700_000])


def noise(name, size):
    return random.Random(name).randbytes(size)


def whole(stream, path):
    size, offset, *numbers = stream.files[path]
    return b"".join(gzip.decompress(stream.pieces[number]) for number in numbers)[offset : offset + size]


@settings(max_examples=25)
@given(st.lists(SIZES, max_size=12), st.data())
def test_every_file_can_be_put_together_and_what_is_read_first_comes_first(sizes, data):
    files = {f"{number}.ogg": noise(size, size) for number, size in enumerate(sizes)}
    files |= {"main.py": b"pass", "world.bin": noise("world", 1_100_000)}
    read = data.draw(st.lists(st.sampled_from(sorted(files)), unique=True))
    kept, stream = divide(files, [(path, 0) for path in read], [])
    assert {**kept, **{path: whole(stream, path) for path in stream.files}} == files
    assert set(kept) == {path for path, content in files.items() if path == "main.py" or not content}
    assert {stream.files[path][2] for path in read if path in stream.files} == set(range(stream.first))


def test_the_smallest_data_comes_with_the_code_and_the_other_data_before_pictures_and_sounds():
    sizes = {"save.json": 90, "bye.ogg": 700_000, "map.bin": 200_000, "torn.png": 90, "world.db": 300_000}
    files = {path: noise(path, size) for path, size in sizes.items()} | {"dot.png": png("red")}
    kept, stream = divide(files, [], [])
    assert set(kept) == {"save.json", "map.bin", "torn.png"}
    assert stream.media == {"bye.ogg": (), "dot.png": Image.open(io.BytesIO(png("red"))).size}
    assert stream.files["world.db"][2:] == [0, 1]


def test_a_small_game_comes_whole():
    files = {"main.py": noise(1, 2_000_000), "art.png": noise(2, 900_000)}
    assert divide(files, [], []) == (files, None)


def test_changing_adding_or_removing_one_small_file_changes_few_pieces():
    files = {f"art/{number}.png": noise(number, 3000 + number * 7) for number in range(600)}
    before = set(divide(files, [], [])[1].pieces)
    for name in "art/1.png", "art/300.png", "art/new.png":
        for after in files | {name: noise(name, 9000)}, {it: files[it] for it in files if it != name}:
            assert sum(map(len, set(divide(after, [], [])[1].pieces) - before)) < 2 * PIECE_BYTES


def test_the_rest_come_in_the_order_of_a_games_levels_and_text_is_compressed():
    files = {f"level{number}.txt": str(number).encode() * 500_000 for number in (10, 2, 1)}
    _, stream = divide(files, [], [])
    assert sorted(stream.files, key=lambda path: stream.files[path][2]) == [
        "level1.txt",
        "level2.txt",
        "level10.txt",
    ]
    assert sum(map(len, stream.pieces)) < 10_000
