"""Draws with zengl: a texture, a uniform block and instances, through an image with depth."""

from array import array

import pygame
import zengl

SIZE = (96, 64)
pygame.init()
pygame.display.set_mode(SIZE, pygame.OPENGL | pygame.DOUBLEBUF)
gl = zengl.context()
image, depth = gl.image(SIZE, "rgba8unorm"), gl.image(SIZE, "depth24plus")
image.clear_value = (0.1, 0.2, 0.3, 1)
surface = pygame.Surface((2, 2))
surface.fill("orange", (0, 0, 2, 1))
texture = gl.image((2, 2), "rgba8unorm", pygame.image.tobytes(surface, "RGBA"))
tint = gl.buffer(array("f", [0, 0, 1, 0]), uniform=True)
pipeline = gl.pipeline(
    vertex_shader="""
        #version 330 core
        uniform float scale;
        layout(location = 0) in vec2 corner;
        out vec2 uv;
        void main() { uv = corner; gl_Position = vec4(corner * scale - 0.5 * gl_InstanceID, uv.x - 0.5, 1); }
    """,
    fragment_shader="""
        #version 330 core
        layout(std140) uniform Common { vec4 tint; };
        uniform sampler2D picture;
        in vec2 uv;
        layout(location = 0) out vec4 colour;
        void main() { colour = texture(picture, uv) + tint * uv.x / 2; }
    """,
    layout=[{"name": "Common", "binding": 0}, {"name": "picture", "binding": 0}],
    resources=[
        {"type": "uniform_buffer", "binding": 0, "buffer": tint},
        {"type": "sampler", "binding": 0, "image": texture},
    ],
    uniforms={"scale": 0.75},
    framebuffer=[image, depth],
    topology="triangle_strip",
    vertex_buffers=zengl.bind(gl.buffer(array("f", [0, 0, 1, 0, 0, 1, 1, 1])), "2f", 0),
    vertex_count=4,
    instance_count=2,
)
gl.new_frame()
image.clear()
depth.clear()
pipeline.render()
image.blit()
gl.end_frame()
pygame.display.flip()
print("pipeline")
clock = pygame.time.Clock()
while not any(event.type == pygame.KEYDOWN for event in pygame.event.get()):
    clock.tick(60)
