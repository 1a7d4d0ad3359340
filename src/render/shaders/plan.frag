in vec4 colour_and_height;

out vec4 texel;

void main() {
    texel = colour_and_height;
}
