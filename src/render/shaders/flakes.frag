flat in float opacity;

out vec4 pixel;

void main() {
    vec2 offset = 2.0 * gl_PointCoord - 1.0;
    pixel = vec4(1.0, 1.0, 1.0, opacity * max(1.0 - dot(offset, offset), 0.0));
}
