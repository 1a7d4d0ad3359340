layout(location = 0) in vec3 position;
layout(location = 2) in float snow_depth;

void main() {
    gl_Position = vec4(position, snow_depth);
}
