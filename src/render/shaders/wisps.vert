layout(location = 0) in vec4 tail;        /* position, width */
layout(location = 1) in vec4 vertex_head; /* position, opacity */

out vec4 head;

void main() {
    gl_Position = tail;
    head = vertex_head;
}
