#include "uniforms.glsl"

layout(location = 0) in vec3 position;

void main() {
    gl_Position = to_sun * vec4(position, 1.0);
}
