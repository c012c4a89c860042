"""Small games that block, each in its own way."""

from tests.authoring.plain.samples import tone, webp

# Its script is neither main.py nor beside its pictures, and it blocks in an import, a lambda and a sprite.
# It runs whatever code the test leaves in window.order.
DESKTOP = {
    "art/hero.webp": webp("lime"),
    "art/beep.wav": tone(),
    "notes/private.txt": "The code never names this.",
    "code/pong.py": """
        import json, platform, threading, time
        import pygame

        pygame.init()
        screen = pygame.display.set_mode((640, 360))
        clock = pygame.time.Clock()
        hero = pygame.image.load("../art/hero.webp")
        beep = pygame.mixer.Sound("../art/beep.wav")
        import title

        class Door(pygame.sprite.Sprite):
            def update(self, keys):
                if pygame.K_m in keys:
                    {"menu": lambda: title.wait_for_key("red")}["menu"]()
                if pygame.K_x in keys:
                    1 / 0

        sprites = pygame.sprite.Group(Door())
        seen, rate, colour = {"frames": 0, "ticks": 0}, 60, "navy"
        while True:
            keys = [event.key for event in pygame.event.get(pygame.KEYDOWN)]
            clock.tick(rate)
            if pygame.K_q in keys:
                pygame.quit()
                quit()
            if pygame.K_g in keys:
                colour = "gold"
            sprites.update(keys)
            screen.fill(colour)
            screen.blit(hero, (0, 0))
            pygame.display.flip()
            if isinstance(order := platform.window.order, str):
                platform.window.order = 0
                exec(order)
            seen.update(frames=seen["frames"] + 1, ticks=pygame.time.get_ticks())
            platform.window.seen = json.dumps(seen)
    """,
    "code/title.py": """
        import pygame

        def wait_for_key(colour):
            while not pygame.event.get(pygame.KEYDOWN):
                pygame.display.get_surface().fill(colour, (10, 0, 630, 360))
                pygame.display.flip()
                pygame.time.wait(16)

        wait_for_key("lime")
    """,
}
# An async game that is started through its package. What a guess would refuse is never reached.
ASYNC = {
    "start.py": "from parts import main",
    "parts/formats.py": "import yaml",
    "parts/main.py": """
        import asyncio, platform, sys
        from importlib.util import find_spec
        import aio.gthread
        from threading import Thread
        import pygame

        screen = pygame.display.set_mode((640, 360))

        def add_formats():
            from . import formats

        def menu(colour, once):
            while True:
                pressed = pygame.event.get(pygame.KEYDOWN)
                screen.fill(colour)
                pygame.display.flip()
                if once or pressed:
                    return [event.unicode for event in pressed]

        def spin():
            platform.window.spinning = True
            while True:
                if platform.window.impatient:
                    sys.modules["bgc_pygbag.scheduler.yield_policy"].MAX_COMPUTE_SECONDS = 0.3

        async def main():
            if find_spec("yaml"):
                add_formats()
            Thread(target=setattr, args=(platform.window, "worked", True)).start()
            while True:
                keys = menu("navy", once=True)
                if "m" in keys:
                    menu("red", once=False)
                if "s" in keys:
                    spin()
                if "i" in keys:
                    print("Who is <there>?")
                    platform.window.answers = f"{await input('Name: ')} and {input('Friend: ')}"
                await asyncio.sleep(0)

        asyncio.run(main())
    """,
}
WINDOW = """
    import random, pygame
    pygame.init()
    window = pygame.Window(size=(random.randint(1280 / 2, 640), 360))
    for colour in "navy", "gold":
        window.get_surface().fill(colour)
        window.flip()
        while colour == "navy" and pygame.event.wait().type != pygame.KEYDOWN:
            pass
    window.destroy()
"""
