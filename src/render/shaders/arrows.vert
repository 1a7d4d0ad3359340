layout(location = 0) in vec4 place;    /* position, spacing */
layout(location = 1) in vec4 velocity; /* and speed */

out vec4 wind;

void main() {
    gl_Position = place;
    wind = velocity;
}
