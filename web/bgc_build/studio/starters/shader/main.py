"""Draw with pygame, then pass the picture through a shader. Change effect.frag to change the look."""

import asyncio
from array import array
from pathlib import Path

import moderngl
import pygame

SIZE = (640, 480)
VERTEX_SHADER = """
#version 330
in vec2 corner;
out vec2 uv;
void main() {
    uv = vec2(corner.x, -corner.y) / 2 + 0.5;
    gl_Position = vec4(corner, 0, 1);
}
"""


async def main() -> None:
    pygame.init()
    pygame.display.set_mode(SIZE, pygame.OPENGL | pygame.DOUBLEBUF)
    clock = pygame.time.Clock()
    font = pygame.font.Font(None, 96)
    surface = pygame.Surface(SIZE, pygame.SRCALPHA)

    gl = moderngl.create_context()
    program = gl.program(VERTEX_SHADER, Path("effect.frag").read_text())
    corners = gl.buffer(array("f", [-1, -1, 1, -1, -1, 1, 1, 1]))
    rectangle = gl.vertex_array(program, corners, "corner")
    texture = gl.texture(SIZE, 4)
    texture.swizzle = "BGRA"  # That is the order of a surface's bytes.

    while not pygame.event.get(pygame.QUIT):
        pygame.event.clear()
        surface.fill("midnightblue")
        pygame.draw.circle(surface, "tomato", pygame.mouse.get_pos(), 50)
        words = font.render("Shaders!", True, "gold")
        surface.blit(words, words.get_rect(center=surface.get_rect().center))

        texture.write(surface.get_view("1"))
        texture.use()
        program["time"] = pygame.time.get_ticks() / 1000
        rectangle.render(moderngl.TRIANGLE_STRIP)
        pygame.display.flip()

        clock.tick(60)
        await asyncio.sleep(0)  # This gives the browser its turn.


asyncio.run(main())
