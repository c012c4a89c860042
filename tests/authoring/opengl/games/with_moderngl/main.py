"""Draws one scene after another, as Space is pressed. Each has something that WebGL does in another way."""

import struct
from array import array
from pathlib import Path

import moderngl
import pygame

SIZE = (96, 64)
pygame.init()
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
pygame.display.set_mode(SIZE, pygame.OPENGL | pygame.DOUBLEBUF)
gl = moderngl.create_context()

VERTEX = """
#version 330 core
in vec2 corner;
out vec2 uv;
void main() { uv = corner / 2 + 0.5; gl_Position = vec4(corner, 0, 1); }
"""
SAMPLING = """
#version 330
uniform sampler2D picture;
in vec2 uv;
out vec4 colour;
void main() { colour = texture(picture, uv); }
"""
SHAPES = (
    """
    #version 330
    layout(location = 0) in vec3 place;
    in vec2 offset;
    in vec4 tint;
    flat out vec4 shade;
    void main() { shade = tint; gl_Position = vec4(place + vec3(offset, 0), 1); gl_PointSize = 8; }
    """,
    """
    #version 330
    flat in vec4 shade;
    out vec4 colour;
    void main() { colour = shade; }
    """,
)
corners = gl.buffer(array("f", [-1, -1, 1, -1, -1, 1, 1, 1]))


def cover(fragment, **uniforms):
    program = gl.program(vertex_shader=VERTEX, fragment_shader=fragment)
    for name, value in uniforms.items():
        program[name].value = value
    return gl.vertex_array(program, [(corners, "2f", "corner")])


def made(body, declarations=""):
    """A shader that no build can know."""
    return f"#version 330\n{declarations}\nin vec2 uv;\nout vec4 colour;\nvoid main() {{ {body} }}"


def surface_texture(flags=pygame.SRCALPHA):
    surface = pygame.Surface(SIZE, flags)
    surface.fill((250, 40, 10), (0, 0, 48, 20))
    surface.fill((10, 60, 240, 128), (30, 30, 60, 24))
    texture = gl.texture(SIZE, 4)
    texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
    texture.swizzle = "BGRA"
    texture.write(surface.get_view("1"))
    return texture


def triangles(instances, mode=moderngl.TRIANGLES):
    places = gl.buffer(array("f", [-0.5, -0.5, -0.5, 0.5, -0.5, 0.5, 0, 0.5, 0]))
    content = [(places, "3f", "place"), (gl.buffer(array("f", instances)), "2f 4f/i", "offset", "tint")]
    order = gl.buffer(array("H", [0, 1, 2]))
    gl.vertex_array(gl.program(*SHAPES), content, order, 2).render(mode, instances=len(instances) // 6)


THREE = [-0.25, 0, 1, 0, 0, 0.5, 0.25, 0, 0, 1, 0, 0.5, 0, 0.25, 0, 0, 1, 0.5]


def swizzle():
    surface_texture(0).use()
    cover(SAMPLING).render(moderngl.TRIANGLE_STRIP)


def blending():
    gl.enable(moderngl.BLEND)
    surface_texture().use()
    cover(SAMPLING).render(moderngl.TRIANGLE_STRIP)
    gl.blend_func = moderngl.ADDITIVE_BLENDING
    triangles(THREE)
    gl.blend_func = moderngl.DEFAULT_BLENDING


def desktop_glsl():
    quad = cover(Path("desktop.frag").read_text(), steps=4, **{"light.colour": (1, 0.5, 0)})
    quad.program["weights"].write(struct.pack("3f", 0.2, 0.3, 0.5))
    quad.program["turn"].write(struct.pack("4f", 0, 1, -1, 0))
    assert quad.program["gain"].value == 0.75
    quad.render(moderngl.TRIANGLE_STRIP)


def framebuffers():
    first, second = gl.texture(SIZE, 4), gl.texture(SIZE, 3)
    gl.framebuffer([first, second]).use()
    outputs = (
        "#version 330\nin vec2 uv;\nlayout(location = 0) out vec4 a;\nlayout(location = 1) out vec3 b;\n"
    )
    cover(outputs + "void main() { a = vec4(uv, 0, 1); b = vec3(gl_FragCoord.y < 16); }").render(5)
    gl.screen.use()
    first.swizzle = "GR01"
    first.use(0)
    second.use(1)
    body = "colour = texture(one, uv) + vec4(0, 0, texture(two, uv).r, 0);"
    cover(made(body, "uniform sampler2D one, two;"), one=0, two=1).render(5)


def float_textures():
    bright, ramp = gl.texture(SIZE, 4, dtype="f2"), gl.texture((2, 1), 1, array("f", [-4, 12]), dtype="f4")
    gl.framebuffer([bright]).use()
    ramp.repeat_x = False
    ramp.use()
    cover(made("colour = vec4(texture(t, uv).r, uv.y * 8, 2, 1);", "uniform sampler2D t;")).render(5)
    gl.screen.use()
    bright.use()
    cover(made("colour = abs(texture(t, uv)) / 12;", "uniform sampler2D t;")).render(5)


def depth_and_instancing():
    gl.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    triangles(THREE)


def overlapping_attributes():
    vertex = """
    #version 330
    layout(location = 0) in vec2 corner;
    layout(location = 1) in mat4 model;
    layout(location = 3) in vec4 tint;
    flat out vec4 shade;
    void main() { shade = tint; gl_Position = model * vec4(corner, 0, 1); }
    """
    models = [value for x in (-0.5, 0.5) for value in (0.25, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1, 0, x, 0, 0, 1)]
    content = [
        (corners, "2f", "corner"),
        (gl.buffer(array("f", models)), "16f/i", "model"),
        (gl.buffer(array("f", [1, 0, 0, 1, 0, 1, 1, 1])), "4f/i", "tint"),
    ]
    gl.vertex_array(gl.program(vertex, SHAPES[1]), content).render(moderngl.TRIANGLE_STRIP, instances=2)


def whole_numbers():
    vertex = """
    #version 330
    in vec2 corner;
    in int red;
    in ivec2 place;
    in uint green;
    flat out vec4 shade;
    void main() {
        shade = vec4(red / 60000.0, green / 100.0, 0, 1);
        gl_Position = vec4(corner / 4 + place / 100.0, 0, 1);
    }
    """
    data = gl.buffer(struct.pack("HbbiHbbi", 50000, -50, 25, 20, 9000, 50, -25, 90))
    content = [(corners, "2f", "corner"), (data, "u2 2i1 i4/i", "red", "place", "green")]
    gl.vertex_array(gl.program(vertex, SHAPES[1]), content).render(moderngl.TRIANGLE_STRIP, instances=2)


def depth_texture():
    depth = gl.depth_texture(SIZE)
    target = gl.framebuffer(depth_attachment=depth)
    target.use()
    target.clear()
    gl.enable(moderngl.DEPTH_TEST)
    triangles(THREE)
    gl.screen.use()
    gl.disable(moderngl.DEPTH_TEST)
    depth.compare_func = ""
    depth.use()
    cover(made("colour = vec4(texture(t, uv).rrr, 1);", "uniform sampler2D t;")).render(5)


def points():
    gl.enable(moderngl.PROGRAM_POINT_SIZE)
    triangles(THREE, moderngl.POINTS)


def reading_back():
    source = surface_texture()
    flipped = gl.texture(SIZE, 4, gl.framebuffer([source]).read(components=4)[::-1])
    assert source.read() == flipped.read()[::-1]
    flipped.use()
    gl.viewport = (8, 8, 64, 48)
    cover(SAMPLING).render(5)
    gl.viewport = (0, 0, *SIZE)


def uniform_block():
    quad = cover(made("colour = mix(a, b, uv.x) * k;", "layout(std140) uniform Mix { vec4 a, b; float k; };"))
    quad.program["Mix"].binding = 2
    gl.buffer(array("f", [1, 0, 0, 1, 0, 1, 1, 1, 0.5])).bind_to_uniform_block(2)
    quad.render(5)


def mipmaps_and_arrays():
    layers = gl.texture_array((2, 2, 2), 3, bytes(range(0, 240, 10)))
    layers.use(1)
    texture = surface_texture()
    texture.build_mipmaps()
    texture.use(0)
    body = "colour = uv.x < 0.5 ? textureLod(t, uv, 2) : texture(layers, vec3(uv, 1));"
    cover(made(body, "uniform sampler2D t; uniform sampler2DArray layers;"), layers=1).render(5)


def transform_feedback():
    halving = "#version 330\nin vec2 corner;\nout vec2 halved;\nvoid main() { halved = corner / 2; }"
    smaller = gl.buffer(reserve=corners.size)
    moving = gl.vertex_array(gl.program(halving, varyings=["halved"]), [(corners, "2f", "corner")])
    moving.transform(smaller, moderngl.POINTS)
    assert smaller.read(8) == struct.pack("2f", -0.5, -0.5)
    surface_texture().use()
    gl.vertex_array(gl.program(VERTEX, SAMPLING), [(smaller, "2f", "corner")]).render(5)


def cubes_and_multisampling():
    smooth, plain = gl.simple_framebuffer(SIZE, samples=4), gl.texture(SIZE, 4)
    smooth.use()
    gl.texture_cube((1, 1), 3, bytes(range(0, 252, 14))).use()
    body = "colour = textureLod(t, uv.y < 0.5 ? vec3(uv.x < 0.5 ? -1 : 1, 0, 0) : vec3(0, 0, 1), 0);"
    cover(made(body, "uniform samplerCube t;")).render(5)
    gl.copy_framebuffer(gl.framebuffer([plain]), smooth)
    gl.screen.use()
    plain.use()
    cover(SAMPLING).render(5)


SCENES = [swizzle, blending, desktop_glsl, framebuffers, float_textures, depth_and_instancing]
SCENES += [depth_texture, points, reading_back, uniform_block, mipmaps_and_arrays]
SCENES += [transform_feedback, cubes_and_multisampling, overlapping_attributes, whole_numbers]
clock = pygame.time.Clock()
for scene in SCENES:
    gl.screen.use()
    gl.enable_only(moderngl.NOTHING)
    gl.clear(0.1, 0.2, 0.3)
    scene()
    assert gl.error == "GL_NO_ERROR", scene
    pygame.display.flip()
    print(scene.__name__)
    while not any(event.type == pygame.KEYDOWN for event in pygame.event.get()):
        clock.tick(60)
