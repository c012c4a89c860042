"""Makes a large game, whose pictures and music are noise and so cannot be compressed."""

import io
import random
import wave

from PIL import Image

from tests.authoring.plain.folders import write_folder

# A test can run any code inside a frame: it leaves it in window.order, and finds the result in window.answer.
MAIN = """
import asyncio, os, platform, time, zlib, pygame

pygame.init()
screen = pygame.display.set_mode((640, 360))
title = pygame.image.load("art/title.png").convert()
sprites = [pygame.image.load(f"art/sprites/{number}.png") for number in range(10)]
pygame.mixer.music.load("music/0.wav")
pygame.mixer.music.play(-1)
EDITION = 1

def checksum(path):
    with open(path, "rb") as file:
        return zlib.crc32(file.read())

def clocks():
    return [time.time(), time.monotonic(), pygame.time.get_ticks() / 1000]

async def main():
    while True:
        pygame.event.get()
        if isinstance(order := getattr(platform.window, "order", 0), str):
            platform.window.order = 0
            try:
                platform.window.answer = repr(eval(order))
            except BaseException as error:
                platform.window.answer = repr(f"raised {error!r}")
        screen.blit(title, (0, 0))
        screen.blit(sprites[0], (400, 100))
        pygame.display.flip()
        await asyncio.sleep(0)

asyncio.run(main())
"""
LEVEL_BYTES, TUNE_BYTES = 400_000, 2_000_000


def picture(size, seed):
    file, side = io.BytesIO(), int((size / 3) ** 0.5)
    noise = random.Random(seed).randbytes(3 * side * side)
    Image.frombytes("RGB", (side, side), noise).save(file, "PNG", compress_level=0)
    return file.getvalue()


def tune(seed):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((2, 2, 44100, 0, "NONE", ""))
        sound.writeframes(random.Random(f"tune {seed}").randbytes(TUNE_BYTES))
    return file.getvalue()


def write_large_game(folder, megabytes):
    """A third of it is music, a thirtieth is small sprites, and the rest is a picture for each level."""
    write_folder(folder, {"main.py": MAIN, "art/title.png": picture(300_000, "title")})
    for number in range(max(1, megabytes // 6)):
        write_folder(folder, {f"music/{number}.wav": tune(number)})
    for number in range(megabytes * 10):
        write_folder(folder, {f"art/sprites/{number}.png": picture(3300, f"sprite {number}")})
    for number in range(round(megabytes * 0.625e6 / LEVEL_BYTES)):
        write_folder(folder, {f"art/levels/{number}.png": picture(LEVEL_BYTES, number)})
    return folder
