"""Catch the falling stars. Press Run, then change a number or a colour and run it again."""

import asyncio
import random

import pygame

WIDTH, HEIGHT = 480, 360
SKY = "midnightblue"
BASKET_SPEED = 6
STAR_SPEED = 2


async def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((WIDTH, HEIGHT))
    clock = pygame.time.Clock()
    font = pygame.font.Font(None, 32)
    basket = pygame.Rect(200, HEIGHT - 30, 80, 16)
    star = pygame.Rect(230, 0, 20, 20)
    score = 0

    while True:
        # Read the keys, and the mouse or a finger.
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEMOTION:
                basket.centerx = event.pos[0]
        keys = pygame.key.get_pressed()
        if keys[pygame.K_LEFT]:
            basket.x -= BASKET_SPEED
        if keys[pygame.K_RIGHT]:
            basket.x += BASKET_SPEED
        basket.clamp_ip(screen.get_rect())

        # Move the star. It falls faster as the score grows.
        star.y += STAR_SPEED + score // 3
        caught = star.colliderect(basket)
        if caught or star.top > HEIGHT:
            score = score + 1 if caught else 0
            print("Score:", score)
            star.topleft = (random.randrange(WIDTH - star.width), -star.height)

        # Draw everything.
        screen.fill(SKY)
        pygame.draw.circle(screen, "gold", star.center, 10)
        pygame.draw.rect(screen, "tomato", basket, border_radius=6)
        screen.blit(font.render(f"Score: {score}", True, "white"), (12, 12))
        pygame.display.flip()

        clock.tick(60)
        await asyncio.sleep(0)  # This gives the browser its turn.


asyncio.run(main())
