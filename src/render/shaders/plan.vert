#include "daylight.glsl"

layout(location = 0) in vec3 position;
layout(location = 2) in vec3 colour;

out vec4 colour_and_height;

void main() {
    colour_and_height = vec4(to_linear(colour), position.z);
    gl_Position = to_plan * vec4(position, 1.0);
}
