/* Darker edges make a ribbon look round, and part it from a background of its own colour. */
in vec4 paint;
in float offset;

out vec4 pixel;

void main() {
    float edge = min(offset * offset, 1.0);
    pixel = vec4(paint.rgb * (1.0 - 0.55 * edge), paint.a * (1.0 - edge * edge));
}
