"""Collect the coins. The arrows walk and Space jumps. Draw your own level in level.txt."""

import asyncio
from pathlib import Path

import pygame

TILE = 32
WALKING_SPEED = 3
JUMPING_SPEED = 10
GRAVITY = 0.5
ROWS = Path("level.txt").read_text().splitlines()


def tiles(letter: str) -> list[pygame.FRect]:
    """Give a square for each place where the level has this letter."""
    return [
        pygame.FRect(x * TILE, y * TILE, TILE, TILE)
        for y, row in enumerate(ROWS)
        for x, found in enumerate(row)
        if found == letter
    ]


async def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((len(ROWS[0]) * TILE, len(ROWS) * TILE))
    clock = pygame.time.Clock()
    font = pygame.font.Font(None, 32)
    walls, coins = tiles("#"), tiles("o")
    player = tiles("P")[0].inflate(-10, -4)
    falling_speed = 0.0

    while not pygame.event.get(pygame.QUIT):
        pygame.event.clear()
        keys = pygame.key.get_pressed()
        step = (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]) * WALKING_SPEED
        if player.move(step, 0).collidelist(walls) < 0:
            player.x += step

        falling_speed += GRAVITY
        player.y += falling_speed
        for wall in player.collideobjectsall(walls):
            if falling_speed >= 0 and player.top < wall.top:
                player.bottom = wall.top
            else:
                player.top = wall.bottom
            falling_speed = 0
        is_standing = player.move(0, 1).collidelist(walls) >= 0
        if keys[pygame.K_SPACE] and is_standing:
            falling_speed = -JUMPING_SPEED
        coins = [coin for coin in coins if not coin.colliderect(player)]

        screen.fill("skyblue")
        for wall in walls:
            pygame.draw.rect(screen, "seagreen", wall)
        for coin in coins:
            pygame.draw.circle(screen, "gold", coin.center, 9)
        pygame.draw.rect(screen, "crimson", player, border_radius=6)
        words = f"Coins left: {len(coins)}" if coins else "You win!"
        screen.blit(font.render(words, True, "white"), (40, 6))
        pygame.display.flip()

        clock.tick(60)
        await asyncio.sleep(0)  # This gives the browser its turn.


asyncio.run(main())
