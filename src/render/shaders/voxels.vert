layout(location = 0) in vec4 voxel; /* centre, edge */

void main() {
    gl_Position = voxel;
}
