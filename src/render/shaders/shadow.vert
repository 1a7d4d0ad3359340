#include "levels.glsl"

layout(location = 0) in vec3 position;

uniform float sunk; /* in cells */
uniform bool is_near;

void main() {
    vec4 place = vec4(position.xy, position.z - sunk * cell_at(position), 1.0);
    gl_Position = is_near ? to_near_sun * place : to_sun * place;
}
