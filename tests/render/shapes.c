#include "shapes.h"

#include <string.h>

void box_make(Box *box, Vec3 low, Vec3 high) {
    static const uint32_t indices[BOX_TRIANGLES][3] = {
        {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
        {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5},
    };
    *box = (Box){.mesh = {box->positions[0], NULL, box->indices[0], box->colours[0], CORNER_COUNT,
                          BOX_TRIANGLES}};
    memcpy(box->indices, indices, sizeof indices);
    for (int index = 0; index < CORNER_COUNT; index++) {
        vec3_to_floats(corner_of(&(Bounds){low, high}, index), box->positions[index]);
    }
    for (int triangle = 0; triangle < BOX_TRIANGLES; triangle++) {
        box->colours[triangle][0] = 200;
    }
}

void box_turn_inside_out(Box *box) {
    for (int triangle = 0; triangle < BOX_TRIANGLES; triangle++) {
        const uint32_t first = box->indices[triangle][0];
        box->indices[triangle][0] = box->indices[triangle][1];
        box->indices[triangle][1] = first;
    }
}

void sheet_make(Sheet *sheet, double width, double depth) {
    const uint32_t side = SHEET_SQUARES + 1;
    const double step = width / SHEET_SQUARES;
    sheet->mesh = (flurry_mesh){.positions = sheet->positions[0][0],
                                .normals = sheet->normals[0][0],
                                .indices = sheet->indices[0][0],
                                .vertex_count = (size_t)side * side,
                                .triangle_count = (size_t)2 * SHEET_SQUARES * SHEET_SQUARES};
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            vec3_to_floats(vec3(x * step, y * step, depth), sheet->positions[y][x]);
            vec3_to_floats(vec3(0, 0, 1), sheet->normals[y][x]);
            if (x < SHEET_SQUARES && y < SHEET_SQUARES) {
                const uint32_t at = y * side + x;
                const uint32_t square[] = {at, at + 1, at + side + 1, at, at + side + 1, at + side};
                memcpy(sheet->indices[y][x], square, sizeof square);
            }
        }
    }
}

flurry_sim_info world_of(int dimensions, double cell) {
    return (flurry_sim_info){.dimensions = dimensions,
                             .cells = {40, dimensions == 2 ? 1 : 40, 20},
                             .cell = cell,
                             .has_snow = true,
                             .has_ground = true};
}
