out vec4 pixel;

void main() {
    pixel = vec4(0.25, 0.31, 0.44, 1.0);
}
