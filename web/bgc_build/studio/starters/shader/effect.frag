#version 330
// This runs once for each pixel. uv goes from (0, 0) at the top left to (1, 1) at the bottom right.

uniform sampler2D picture;
uniform float time;
in vec2 uv;
out vec4 colour;

void main() {
    vec2 ripple = vec2(sin(uv.y * 20 + time * 3), cos(uv.x * 14 + time * 2)) * 0.01;
    float scanline = 0.85 + 0.15 * sin(uv.y * 600);
    colour = vec4(texture(picture, uv + ripple).rgb * scanline, 1);
}
