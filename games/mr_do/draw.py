"""A picture of a run, made from its state alone."""

from functools import cache

import pygame

from bgc_engine.grid import Glider
from bgc_engine.language import tr
from bgc_engine.palette import PALETTE
from bgc_engine.rules import Direction
from bgc_engine.sprites import sprite
from bgc_engine.text import write

from . import art
from .board import CENTRE, Apple, Monster
from .rules import MrDoRun
from .state import STEP_TICKS, Win
from .terrain import SKY, TILE, TUNNEL, WIDTH, Terrain
from .treat import TREAT_TICKS

HOLD_TICKS = 40
"""How long the picture stays on the cause of a death."""
_SPIN_TICKS = 24
_TOUCHING = 0.75
"""In cells: near enough to touch, and far enough apart for both to show."""

Point = tuple[float, float]


def corner(position: Point) -> Point:
    return position[0] * TILE, position[1] * TILE + SKY


def middle(position: Point) -> Point:
    return (position[0] + 0.5) * TILE, (position[1] + 0.5) * TILE + SKY


@cache
def _clown(facing: Direction, stride: int) -> pygame.Surface:
    """Draw the clown. In strides 0 and 2, both feet are down."""
    if facing.dx:
        body = art.BODY_SIDE_STEP if stride % 2 else art.BODY_SIDE
        return sprite(art.HEAD_SIDE + body, flip=facing.dx < 0)
    body = art.BODY_FRONT_STEP if stride % 2 else art.BODY_FRONT
    if stride == 3:
        body = " ".join(row[::-1] for row in body.split())
    return sprite((art.HEAD_FRONT if facing.dy > 0 else art.HEAD_BACK) + body)


@cache
def turned(picture: str, facing: Direction, swap: str = "") -> pygame.Surface:
    return pygame.transform.rotate(sprite(picture, flip=facing.dx < 0, swap=swap), -90 * facing.dy)


@cache
def _monster_image(digs: bool, facing: Direction, stride: bool) -> pygame.Surface:
    """Draw a monster. A digger points its drill where it is heading, and a walker looks there."""
    if digs:
        return turned(art.DIGGER + art.DIGGER_LEGS[stride], facing, "Ss sS" if stride else "")
    image = sprite(art.WALKER, flip=stride).copy()
    image.fill(PALETTE["w"], (6, 5, 4, 4))
    image.blit(sprite(art.PUPIL), (6 + facing.dx, 5 + facing.dy))
    return image


@cache
def _apple(tilt: int) -> pygame.Surface:
    return pygame.transform.rotate(sprite(art.APPLE), tilt)


def remains(surface: pygame.Surface, image: pygame.Surface, at: Point, age: int, flat: bool) -> None:
    """Draw a dead monster, which is squashed `flat` or else shrinks away inside a ring."""
    if flat:
        size = TILE + 4, max(3, 10 - age)
    else:
        size = (max(0, TILE - age),) * 2
        pygame.draw.circle(surface, PALETTE["C"], at, 6 + age // 2, 1)
    image = pygame.transform.scale(image, size)
    surface.blit(image, image.get_rect(center=(at[0], at[1] + 6 * flat)))


def split_apple(surface: pygame.Surface, at: Point, age: int) -> None:
    image, gap = sprite(art.APPLE, swap="yY of"), min(age // 2 + 1, 4)
    drop = min(age // 2, 9)
    for half in 0, 1:
        place = at[0] - 8 - gap + half * (8 + 2 * gap), at[1] - 8 + drop
        surface.blit(image, place, (8 * half, 0, 8, TILE - drop))


def banner(surface: pygame.Surface, headline: str, detail: str, y: int) -> None:
    box = pygame.Rect(28, y - 22, WIDTH - 56, 44)
    pygame.draw.rect(surface, PALETTE["n"], box, border_radius=5)
    pygame.draw.rect(surface, PALETTE["y"], box.inflate(-2, -2), 1, border_radius=4)
    write(surface, headline, (WIDTH / 2, y - 7), "y", 2)
    write(surface, detail, (WIDTH / 2, y + 11))


class Painter:
    """Draws a run as it stands: the ground, the cast and the banners."""

    def __init__(self, game: MrDoRun, calm: bool) -> None:
        self._game = game
        self._calm = calm
        self._terrain = Terrain()

    def ground(self, surface: pygame.Surface) -> None:
        game, board = self._game, self._game.board
        digging = [actor for actor in (board.player, *board.monsters) if actor.digging and actor.ticks_left]
        tunnels = board.tunnels.difference([actor.cell for actor in digging])
        surface.blit(self._terrain.picture(game.level, tunnels))
        for actor in digging:
            hole = pygame.Rect(self.place(actor), (TILE, TILE)).union(corner(actor.origin), (TILE, TILE))
            pygame.draw.rect(surface, TUNNEL, hole, border_radius=6)
        cherry = sprite(art.CHERRY)
        surface.fblits([(cherry, (x * TILE, y * TILE + SKY)) for x, y in board.cherries])

    def cast(self, surface: pygame.Surface, now: int) -> None:
        """Draw the treat, the monsters, the clown, the apples and the ball.

        `now`, in ticks, times whatever moves only for show.
        """
        game, board = self._game, self._game.board
        beat = 0 if self._calm else now
        if game.treat:
            self._treat(surface, beat)
        for monster in () if game.bonus else board.monsters:
            self._monster(surface, monster, beat)
        if game.bonus:
            self._cheering(surface)
        elif game.culprit and game.sequence >= HOLD_TICKS:
            self._fainting(surface)
        else:
            self._player(surface)
        for apple in board.apples.values():
            self._apple(surface, apple)
        if game.ball and not game.bonus:
            x, y = middle(game.ball.position)
            surface.blit(sprite(art.BALL), (x - 3, y - 3))
        if game.culprit and game.sequence < HOLD_TICKS:
            (x, y), (other_x, other_y) = self.place(board.player), self.place(game.culprit)
            at = (x + other_x + TILE) / 2, (y + other_y + TILE) / 2
            pygame.draw.circle(
                surface, PALETTE["w"], at, 20 if self._calm else 20 + max(0, 8 - game.sequence), 2
            )

    def words(self, surface: pygame.Surface) -> None:
        game = self._game
        # Clear of the clown, wherever the level ended.
        y = 190 if 3 < game.board.player.cell[1] < 8 else 108
        if game.win and not game.waiting:
            self._victory(surface, game.win, y)
        elif not game.started:
            self._level_intro(surface)

    def _victory(self, surface: pygame.Surface, win: Win, y: int) -> None:
        banner(surface, tr("Level clear!"), f"{tr(win.name)}  +{win.bonus}", y)

    def _level_intro(self, surface: pygame.Surface) -> None:
        write(surface, tr("Level {level}", level=self._game.level), (WIDTH / 2, 118), "y", 2)
        write(surface, tr("Move to start"), (WIDTH / 2, 136))

    def place(self, thing: Glider) -> Point:
        """Return where to draw a thing, in pixels.

        The rules stop as a step begins, so this carries the step on, to the meeting that ended play.
        """
        game = self._game
        if not game.sequence:
            return corner(thing.position)
        player, position = game.board.player, pygame.Vector2(thing.position)
        part = 1.0 if game.bonus else 0.0
        if game.culprit and thing in (player, game.culprit):
            apart = pygame.Vector2(player.position).distance_to(game.culprit.position)
            part = 1 - _TOUCHING / max(apart, _TOUCHING)
        x, y = position.lerp(thing.cell, part * min(game.sequence, 5) / 5)
        return corner((x, y))

    def _treat(self, surface: pygame.Surface, beat: int) -> None:
        game = self._game
        x, y = corner(CENTRE)
        surface.blit(sprite(art.TREATS[(game.level - 1) % len(art.TREATS)]), (x + 1, y - beat // 20 % 2))
        if game.next_treat:
            surface.fill(PALETTE["y"], (x + 1, y + 15, 1 + 13 * game.treat // TREAT_TICKS, 1))
        for star in range(2):
            dx, dy = pygame.Vector2(11, 0).rotate(beat * 4 + star * 180)
            surface.blit(sprite(art.STAR), (x + 7 + dx, y + 6 + dy))

    def _monster(self, surface: pygame.Surface, monster: Monster, beat: int) -> None:
        game = self._game
        x, y = self.place(monster)
        stride = monster.ticks_left // 5 % 2 if game.started else beat // 24 % 2
        surface.blit(self.portrait(monster.kind, monster.facing, bool(stride)), (x, y))
        if game.stun:
            write(surface, "z", (x + 13, y - beat // 15 % 2), "B")

    def portrait(self, kind: str, facing: Direction, stride: bool) -> pygame.Surface:
        return _monster_image(kind == "digger", facing, stride)

    def _player(self, surface: pygame.Surface) -> None:
        game = self._game
        player = game.board.player
        facing, (x, y) = player.facing, self.place(player)
        stride = sum(player.cell) % 2 * 2 + (player.ticks_left > STEP_TICKS // 2) if player.ticks_left else 0
        # Until the first step it looks at the audience, though it is set to throw up the shaft.
        surface.blit(_clown(Direction.DOWN if player.cell == player.origin else facing, stride), (x, y))
        if player.digging and player.ticks_left:
            spade, reach = turned(art.SPADE, facing), 6 + player.ticks_left
            at = x + 8 + facing.dx * reach, y + 8 + facing.dy * reach + 3 * abs(facing.dx)
            surface.blit(spade, spade.get_rect(center=at))
        if game.has_ball:
            surface.blit(sprite(art.BALL_IN_HAND), (x + (-1 if facing.dx < 0 else 12), y + 9))
        elif game.cooldown and game.playing:
            surface.fill(PALETTE["d"], (x + 1, y - 3, 14, 2))
            surface.fill(PALETTE["C"], (x + 1, y - 3, 14 - 14 * game.cooldown // game.full_cooldown, 2))

    def _cheering(self, surface: pygame.Surface) -> None:
        age = self._game.sequence % 30
        x, y = self.place(self._game.board.player)
        hop = 0 if self._calm else age * (30 - age) // 28
        body = art.BODY_CHEERING if hop > 1 or self._calm else art.BODY_FRONT
        surface.blit(sprite(art.HEAD_FRONT + body), (x, y - hop))

    def _fainting(self, surface: pygame.Surface) -> None:
        """Draw the clown as it spins, loses its hat and sees stars."""
        age = 60 if self._calm else self._game.sequence - HOLD_TICKS
        x, y = self.place(self._game.board.player)
        if age < _SPIN_TICKS:
            surface.blit(_clown(Direction(age // 3 % 4 + 1), 1), (x, y))
            return
        age -= _SPIN_TICKS
        surface.blit(sprite(art.HEAD_DAZED + art.BODY_CHEERING), (x, y))
        flight = min(age, 32)
        surface.blit(sprite(art.HAT), (x + 4 - flight / 2, y - flight * (26 - flight) / 15))
        for star in range(3):
            dx, dy = pygame.Vector2(9, 0).rotate(age * 9 + star * 120)
            surface.blit(sprite(art.STAR), (x + 7 + dx, y - 2 + dy / 3))

    def _apple(self, surface: pygame.Surface, apple: Apple) -> None:
        if apple is self._game.culprit and self._game.sequence >= HOLD_TICKS:
            return
        x, y = self.place(apple)
        if apple.wobble and not apple.fallen:
            image = _apple(14 if self._calm or apple.wobble // 5 % 2 else -14)
            surface.blit(image, image.get_rect(center=(x + 8, y + 8)))
        else:
            surface.blit(sprite(art.APPLE), (x, y))
