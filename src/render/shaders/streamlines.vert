layout(location = 0) in vec4 point; /* position, speed */

uniform int line_length;

out float progress; /* along the line, from 0 to 1 */

void main() {
    gl_Position = point;
    progress = float(gl_VertexID % line_length) / float(line_length - 1);
}
