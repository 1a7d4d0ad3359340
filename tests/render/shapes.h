/* Meshes and worlds to draw, made without a simulation. */
#ifndef RENDER_SHAPES_H
#define RENDER_SHAPES_H

#include "render/world_layout.h"

enum { BOX_TRIANGLES = 12, SHEET_SQUARES = 40 };

/* In both shapes `mesh` points into the struct, so it must not be copied. */
typedef struct Box {
    flurry_mesh mesh;
    float positions[CORNER_COUNT][3];
    uint32_t indices[BOX_TRIANGLES][3];
    uint8_t colours[BOX_TRIANGLES][3];
} Box;

typedef struct Sheet {
    flurry_mesh mesh;
    float positions[SHEET_SQUARES + 1][SHEET_SQUARES + 1][3];
    float normals[SHEET_SQUARES + 1][SHEET_SQUARES + 1][3];
    uint32_t indices[SHEET_SQUARES][SHEET_SQUARES][6];
} Sheet;

/* Red, and wound outwards. */
void box_make(Box *box, Vec3 low, Vec3 high);
void box_turn_inside_out(Box *box);

/* The top of a level square of snow, with a corner over the origin. */
void sheet_make(Sheet *sheet, double width, double depth);

/* 40 x 40 x 20 cells with a ground; in 2D, one cell thick. */
flurry_sim_info world_of(int dimensions, double cell);

#endif
