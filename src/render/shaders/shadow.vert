#include "uniforms.glsl"

layout(location = 0) in vec3 position;

uniform float sunk; /* in cells */

void main() {
    gl_Position = to_sun * vec4(position.xy, position.z - sunk * cell, 1.0);
}
