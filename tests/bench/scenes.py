"""What the drawing benchmark times. This file runs on the desktop, in our runtime and in stock Pyodide."""

import random
import time

import pygame

SIZE = (1280, 720)
SECONDS_A_TURN = 0.05
SENTENCE = "Press the arrow keys to move, and find the way out before the lamp goes dark."

pygame.init()
screen = pygame.display.set_mode(SIZE)
dice = random.Random(1)


def disc(side, colour):
    surface = pygame.Surface((side, side), pygame.SRCALPHA)
    for step in range(1, 9):
        pygame.draw.circle(surface, (*colour, 32 * step - 1), (side / 2, side / 2), side / 2 - step)
    return surface


veil = pygame.Surface(SIZE, pygame.SRCALPHA)
veil.fill((0, 0, 0, 120))
backdrop = pygame.Surface(SIZE)
backdrop.fill("darkgreen")
half = pygame.Surface((640, 360))
sprite = disc(64, (240, 80, 40)).convert_alpha()
as_loaded = pygame.image.frombytes(pygame.image.tobytes(sprite, "RGBA"), sprite.size, "RGBA")
keyed = sprite.convert()
keyed.set_colorkey("black")
places = [(dice.randrange(1216), dice.randrange(656)) for _ in range(200)]
font, panel = pygame.Font(None, 32), veil.subsurface(0, 0, 1280, 80)


class Mover(pygame.sprite.Sprite):
    def __init__(self, place):
        super().__init__()
        self.image, self.rect = sprite, sprite.get_frect(topleft=place)
        self.velocity = pygame.Vector2(3, 0).rotate(dice.randrange(360))

    def update(self):
        self.rect.move_ip(self.velocity)
        if not screen.get_rect().contains(self.rect):
            self.velocity *= -1


movers = pygame.sprite.Group(map(Mover, places[:100]))


def typical_frame():
    """A backdrop, 100 moving sprites, collisions, a turned player, 50 particles, a panel and its text."""
    pygame.event.get()
    movers.update()
    hits = pygame.sprite.spritecollide(movers.sprites()[0], movers, False)
    screen.blit(backdrop)
    movers.draw(screen)
    screen.blit(pygame.transform.rotate(sprite, dice.randrange(360)), (600, 330))
    for place in places[150:]:
        pygame.draw.circle(screen, "gold", place, 5)
    screen.blit(panel)
    screen.blit(font.render(f"Score {len(hits)}", True, "white"), (20, 20))
    pygame.display.flip()


def scatter(image):
    return lambda: screen.fblits([(image, place) for place in places])


SCENES = {
    "A full alpha blit": lambda: screen.blit(veil),
    "200 alpha sprites": scatter(sprite),
    "An additive blit": lambda: screen.blit(backdrop, special_flags=pygame.BLEND_RGB_ADD),
    "A multiply fill": lambda: screen.fill((200, 200, 250), special_flags=pygame.BLEND_RGB_MULT),
    "A fill": lambda: screen.fill("darkgreen"),
    "`smoothscale` from half size": lambda: pygame.transform.smoothscale(half, SIZE),
    "200 sprites, not converted": scatter(as_loaded),
    "200 sprites with a colour key": scatter(keyed),
    "20 short lines of text": lambda: [
        font.render(f"Score {1000 + 37 * line}", True, "white") for line in range(20)
    ],
    "A sentence of text": lambda: font.render(SENTENCE, True, "white"),
    "`display.flip`": pygame.display.flip,
    "A typical game's frame": typical_frame,
}


def milliseconds(name):
    """The mean over one short turn."""
    began, count = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < SECONDS_A_TURN:
        SCENES[name]()
        count += 1
    return 1000 * spent / count
