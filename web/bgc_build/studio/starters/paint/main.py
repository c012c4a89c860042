"""Paint with the mouse or a finger. The picture is saved, so it is still there next time."""

import asyncio
from pathlib import Path

import pygame

COLOURS = ["black", "red", "orange", "gold", "forestgreen", "royalblue", "purple", "white"]
SWATCH = 60
BRUSH = 5
SAVED = Path("picture.png")


async def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((len(COLOURS) * SWATCH, 400))
    clock = pygame.time.Clock()
    paper = pygame.Surface(screen.get_size())
    paper.fill("white")
    if SAVED.exists():
        paper.blit(pygame.image.load(SAVED))
    colour = COLOURS[0]

    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEBUTTONDOWN and event.pos[1] < SWATCH:
                colour = COLOURS[event.pos[0] // SWATCH]
            if event.type == pygame.MOUSEMOTION and event.buttons[0]:
                start = pygame.Vector2(event.pos) - event.rel
                pygame.draw.line(paper, colour, start, event.pos, BRUSH * 2)
                pygame.draw.circle(paper, colour, event.pos, BRUSH)
            if event.type == pygame.MOUSEBUTTONUP:
                pygame.image.save(paper, SAVED)

        screen.blit(paper)
        for number, each in enumerate(COLOURS):
            swatch = pygame.draw.rect(screen, each, (number * SWATCH, 0, SWATCH, SWATCH))
            pygame.draw.rect(screen, "gray", swatch, 8 if each == colour else 1)
        pygame.display.flip()

        clock.tick(60)
        await asyncio.sleep(0)  # This gives the browser its turn.


asyncio.run(main())
