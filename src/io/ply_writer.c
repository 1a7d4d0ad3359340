#include "io/ply_writer.h"

#include "base/file.h"

#include <string.h>

/* Within this many metres of zero, floats are finer than a millimetre. */
static const double nearby = 4096;

static void append_word(Text *text, uint32_t word) {
    const uint8_t bytes[] = {word & 0xff, word >> 8 & 0xff, word >> 16 & 0xff, word >> 24};
    text_append_bytes(text, bytes, sizeof bytes);
}

static void append_vector(Text *text, Vec3 vector) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const float value = (float)vector.at[axis];
        uint32_t word;
        memcpy(&word, &value, sizeof word);
        append_word(text, word);
    }
}

flurry_status ply_write(const char *path, const Mesh *mesh, Vec3 origin, flurry_error *error) {
    const Vec3 stated = vec3_length(origin) < nearby ? vec3(0, 0, 0) : origin;
    const Vec3 shift = vec3_subtract(origin, stated);
    Text text = {0};
    text_append(&text,
                "ply\nformat binary_little_endian 1.0\ncomment origin %.15g %.15g %.15g\n"
                "element vertex %zu\nproperty float x\nproperty float y\nproperty float z\n"
                "property float nx\nproperty float ny\nproperty float nz\n"
                "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
                stated.x, stated.y, stated.z, mesh->vertex_count, mesh->triangle_count);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        append_vector(&text, vec3_add(vec3_from_floats(mesh->positions[vertex]), shift));
        append_vector(&text, vec3_from_floats(mesh->normals[vertex]));
    }
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        text_append_bytes(&text, "\3", 1);
        for (int corner = 0; corner < 3; corner++) {
            append_word(&text, mesh->triangles[triangle][corner]);
        }
    }
    const flurry_status status = file_write(path, &text, error);
    text_free(&text);
    return status;
}
