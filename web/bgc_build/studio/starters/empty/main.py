"""A window with nothing in it yet."""

import asyncio

import pygame


async def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((640, 480))
    clock = pygame.time.Clock()

    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return

        screen.fill("darkslateblue")
        pygame.display.flip()

        clock.tick(60)
        await asyncio.sleep(0)  # This gives the browser its turn.


asyncio.run(main())
