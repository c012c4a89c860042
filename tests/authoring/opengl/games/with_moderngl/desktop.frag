#version 330 core
// None of this compiles as GLSL ES: whole numbers stand for floats, and uniforms have first values.
struct Light { vec3 colour; };
uniform Light light;
uniform float gain = 0.75;
uniform vec3 base = vec3(0, 0, 0.5);
uniform int steps;
uniform float weights[3];
uniform mat2 turn;
in vec2 uv;
out vec4 colour;

float band(float at) { return floor(at * steps) / steps; }

void main() {
    vec2 turned = abs(turn * uv);
    float sum = 0;
    for (int i = 0; i < 3; i++) sum += weights[i] * pow(turned.x, i + 1);
    colour = vec4(base + light.colour * gain * vec3(band(uv.x), sum, 1), 1.0f);
}
