#include "render/ground.h"

#include "base/array.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static flurry_status upload(Vertices *to, const flurry_mesh *mesh, flurry_error *error) {
    float(*vertices)[2][3] = array_new(mesh->vertex_count, sizeof *vertices);
    if (!vertices) {
        return FAIL_MEMORY(error);
    }
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        memcpy(vertices[vertex][0], &mesh->positions[3 * vertex], sizeof **vertices);
        memcpy(vertices[vertex][1], &mesh->normals[3 * vertex], sizeof **vertices);
    }
    vertices_fill(to, vertices, mesh->vertex_count);
    vertices_index(to, mesh->indices, 3 * mesh->triangle_count);
    free(vertices);
    return FLURRY_OK;
}

static flurry_status fill_map(const WorldLayout *layout, const flurry_mesh *mesh,
                              flurry_error *error) {
    float(*texels)[4] = array_new(mesh->vertex_count, sizeof *texels);
    if (!texels) {
        return FAIL_MEMORY(error);
    }
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        memcpy(texels[vertex], &mesh->normals[3 * vertex], 3 * sizeof(float));
        texels[vertex][3] = mesh->positions[3 * vertex + AXIS_Z];
    }
    const int columns = (int)lround(layout->domain.high.x / layout->cell) + 2;
    texture_take(UNIT_GROUND, GL_FLOAT, columns, (int)(mesh->vertex_count / columns), 0, texels);
    free(texels);
    return FLURRY_OK;
}

flurry_status ground_build(Ground *ground, const WorldLayout *layout, flurry_error *error) {
    ground->inside = vertices_make((const int[]){3, 3, 0});
    ground->surroundings = vertices_make((const int[]){3, 3, 0});
    ground->map = texture_make(UNIT_GROUND, GL_RGBA32F, 1);
    if (!layout->terrain) {
        return FLURRY_OK;
    }
    TRY(upload(&ground->inside, layout->ground, error));
    TRY(upload(&ground->surroundings, &layout->terrain->surroundings, error));
    return fill_map(layout, &layout->terrain->ground, error);
}

void ground_release(Ground *ground) {
    vertices_release(&ground->inside);
    vertices_release(&ground->surroundings);
    glDeleteTextures(1, &ground->map);
}
