"""Everything in a room that moves. Places are pixel centres, and directions are the screen's."""

from functools import cache

import pygame

from bgc_engine.palette import PALETTE
from bgc_engine.sprites import blank, sprite

from . import art

Point = tuple[int, int]

SPIRIT, TIME, INVISIBILITY = range(3)
_BOB = (0, 0, -1, -2, -2, -1)
_HOP = (0, 2, 4, 5, 5, 4, 2, 0)
_SILHOUETTE = " ".join(letter + "k" for letter in PALETTE)


@cache
def _outlined(picture: str, flip: bool = False, swap: str = "") -> pygame.Surface:
    shadow = sprite(picture, flip=flip, swap=_SILHOUETTE)
    image = blank((shadow.width + 2, shadow.height + 2))
    image.blits([(shadow, at) for at in ((0, 1), (2, 1), (1, 0), (1, 2))])
    image.blit(sprite(picture, flip=flip, swap=swap), (1, 1))
    return image


def put(surface: pygame.Surface, image: pygame.Surface, at: Point, lift: int = 0) -> None:
    surface.blit(image, (at[0] - image.width // 2, at[1] - image.height // 2 - lift))


@cache
def _ghost(frame: int, face: str, facing: Point, lean: int, swap: str, alpha: int) -> pygame.Surface:
    rows = art.overlaid(art.GHOST_BODIES[frame], face, 2 + facing[0], 4 + facing[1]).split()
    shifts = (1 + lean * ((y < 4) - (y > 9)) for y in range(len(rows)))
    leaning = " ".join("." * shift + row + "." * (2 - shift) for shift, row in zip(shifts, rows, strict=True))
    image = _outlined(leaning, swap=swap).copy()
    if alpha < 255:
        image.set_alpha(alpha)
    return image


def ghost(
    surface: pygame.Surface,
    at: Point,
    now: int,
    face: str = art.FACE,
    facing: Point = (0, 0),
    *,
    moving: bool = False,
    swap: str = "",
    alpha: int = 255,
) -> None:
    image = _ghost(now // 12 % 2, face, facing, facing[0] if moving else 0, swap, alpha)
    put(surface, image, at, 1 - _BOB[now // 9 % len(_BOB)])


def ice(surface: pygame.Surface, at: Point, cracked: bool) -> None:
    x, y = at
    pygame.draw.rect(surface, PALETTE["B"], (x - 9, y - 11, 18, 20), 1, 3)
    pygame.draw.line(surface, PALETTE["w"], (x - 7, y - 6), (x - 4, y - 9))
    pygame.draw.line(surface, PALETTE["w"], (x + 4, y + 6), (x + 6, y + 4))
    if cracked:
        pygame.draw.lines(
            surface, PALETTE["i"], False, [(x + 2, y - 10), (x - 1, y - 4), (x + 2, y), (x - 2, y + 7)]
        )


def cat(surface: pygame.Surface, at: Point, facing: Point, stride: int) -> None:
    """Draw a cat. `stride` is how far through its step it is, in eighths."""
    frame = stride // 2 % 2
    if facing[0]:
        image = _outlined(art.CAT_SIDE[frame], facing[0] < 0)
    else:
        image = _outlined(art.CAT_FRONT if facing[1] > 0 else art.CAT_BACK, bool(frame))
        # Its tail swings from side to side, and its body must not.
        at = at[0] + 1 - 2 * frame, at[1]
    put(surface, image, at)


def bunny(surface: pygame.Surface, at: Point, facing: Point, stride: int) -> None:
    surface.fill(PALETTE["k"], (at[0] - 4, at[1] + 5, 8, 2))
    put(surface, _outlined(art.BUNNY, facing[0] < 0), at, _HOP[stride])


@cache
def _pointer(picture: str, facing: Point, swap: str = "") -> pygame.Surface:
    """Turn `picture`, which points right, to point the way of `facing`."""
    angle = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}[facing]
    return pygame.transform.rotate(_outlined(picture, swap=swap), angle)


def heading_mark(at: Point, facing: Point, colour: str) -> tuple[pygame.Surface, pygame.Rect]:
    image = _pointer(art.CHEVRON, facing, "w" + colour)
    return image, image.get_rect(center=at)


def arrow(surface: pygame.Surface, at: Point, facing: Point, now: int) -> None:
    back = 15 - _BOB[now // 6 % len(_BOB)] * 2
    put(surface, _pointer(art.ARROW, facing), (at[0] - facing[0] * back, at[1] - facing[1] * back))


@cache
def _flame(kind: int, frame: int) -> pygame.Surface:
    picture = art.FLAMES[frame]
    if kind != SPIRIT:
        picture = art.overlaid(picture, art.CLOCK_FACE if kind == TIME else art.SHUT_EYE, 1, 4)
    return _outlined(picture, swap=("", "co Cy", "cp CP wP")[kind])


def flame(surface: pygame.Surface, at: Point, now: int, kind: int = SPIRIT) -> None:
    put(surface, _flame(kind, (now // 8 + (at[0] + at[1]) // 16) % len(art.FLAMES)), at, 1)


@cache
def _glints(frame: int, colour: str) -> pygame.Surface:
    image = blank((16, 16))
    for index, (dx, dy) in enumerate(((-4, -4), (3, 2), (4, -5), (-3, 4), (0, -1))):
        phase = (frame + index * 2) % 9
        x, y = 8 + dx, 8 + dy
        if phase in (1, 2, 3):
            put(image, sprite(art.SPARK, swap="" if phase == 2 else "w" + colour), (x, y))
        elif phase < 6:
            image.fill(PALETTE[colour], (x, y, 1, 1))
    return image


def shimmer(surface: pygame.Surface, at: Point, now: int, colour: str) -> None:
    """Draw glints that swell and fade in turn, on a wall that can be walked through."""
    put(surface, _glints(now // 10 % 9, colour), at)
