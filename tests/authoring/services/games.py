"""The games of these tests."""

import io

from PIL import Image

from tests.authoring.plain.samples import png, tone

PUPPET = """
import ast
import asyncio
import inspect
import json
import os
import platform
from pathlib import Path

import pygame

TITLE = "Moon Miner"
pygame.init()
screen = pygame.display.set_mode((320, 180))
pygame.display.set_caption(TITLE)
dot = pygame.image.load("ART\\\\Dot.png")
heard, events, polled = [], [], []


def take_heard():
    return [heard.pop(0) for _ in list(heard)]


def finish(score):
    return platform.window.bgcReportScore(score)


async def obey(order):
    *steps, last = ast.parse(order).body
    last = ast.Assign([ast.Name("_", ast.Store())], last.value)
    module = ast.fix_missing_locations(ast.Module([*steps, last], []))
    result = eval(compile(module, "<order>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), globals())
    if inspect.iscoroutine(result):
        await result
    platform.window.answer = json.dumps(_, default=repr)


async def main():
    while True:
        for event in pygame.event.get():
            events.append(event)
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                heard.append(("+" if event.type == pygame.KEYDOWN else "-") + pygame.key.name(event.key))
            elif event.type == pygame.TEXTINPUT:
                heard.append("text " + event.text)
            elif event.type == pygame.TEXTEDITING:
                heard.append("editing " + event.text)
        polled.append((pygame.key.get_pressed(), pygame.key.get_just_pressed(), pygame.mouse.get_pressed()))
        screen.fill("navy")
        screen.blit(dot)
        pygame.display.flip()
        if isinstance(order := platform.window.order, str):
            platform.window.order = 0
            asyncio.create_task(obey(order))
        await asyncio.sleep(0)


asyncio.run(main())
"""


def photograph():
    file = io.BytesIO()
    Image.effect_mandelbrot((2000, 1000), (-2, -1, 1, 1), 30).save(file, "JPEG")
    return file.getvalue()


SHARED = {"main.py": PUPPET, "art/dot.png": png("lime")}
GAMES = {
    "src": {
        **SHARED,
        "keys.py": "from pygame import *\nUSED = K_LEFT, K_RIGHT, K_UP, K_DOWN, K_SPACE, K_LSHIFT\n",
        "favicon.png": png("red"),
        "saves/.gitkeep": "",
        "Sounds/Beep.wav": tone(),
        "level.txt": "one",
        "intro.txt": "Welcome",
        "names.py": "OPENED_BY_TESTS = 'level.txt', 'intro.txt'",
    },
    "duel": {
        **SHARED,
        "keys.py": """
            from pygame import *
            ONE, TWO = (K_w, K_s, K_a, K_d), (K_UP, K_DOWN, K_LEFT, K_RIGHT)
            MORE = K_SPACE, K_RETURN, K_ESCAPE, K_q, K_e, K_r, K_t, K_TAB, K_F5
            def is_flagging(): return mouse.get_pressed()[2]
        """,
        "cover.jpg": photograph(),
        "game.toml": 'title = "Duel"\nposter = "cover.jpg"\n',
    },
}
