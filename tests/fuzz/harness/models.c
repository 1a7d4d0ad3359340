#include "fuzz/harness/models.h"

#include "fuzz/target.h"
#include "io/mesh_reader.h"

static const char *path;

static void read_model(void) {
    flurry_error error = {""};
    Model model;
    if (fuzz_accepted(model_read(&(ModelRequest){.path = path}, &model, &error), &error)) {
        const Mesh *mesh = &model.mesh;
        fuzz_require(floats_are_finite(*mesh->positions, AXIS_COUNT * mesh->vertex_count) &&
                         mesh->painted_count == mesh->triangle_count,
                     "%zu vertices\n", mesh->vertex_count);
        for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
            fuzz_require(mesh->triangles[corner / 3][corner % 3] < mesh->vertex_count,
                         "corner %zu\n", corner);
        }
    }
    model_free(&model);
}

/* These formats name no other file, and their readers need Flurry's modules. */
void fuzz_model(const char *name, const uint8_t *bytes, size_t count) {
    path = fuzz_file(name, bytes, count);
    fuzz_unconfined(read_model);
}
