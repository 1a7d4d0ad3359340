#include "snow/cover.h"

static int column_count(const Layout *layout) {
    return layout->size[AXIS_X] * layout->size[AXIS_Y];
}

static Range range_columns(const Layout *layout) {
    return (Range){{layout->size[AXIS_X], layout->size[AXIS_Y], 1}, GROUP_XY, 0};
}

double cover_bytes(const Layout *layout) {
    const size_t per_voxel = sizeof(uint16_t) + 2 * sizeof(uint32_t) + sizeof(float) + 2;
    return (double)(layout_length(layout) * per_voxel + column_count(layout) * sizeof(uint32_t));
}

void cover_init(Cover *cover, Grid *grid, const uint16_t *ground, Neighbours neighbours) {
    const Layout *layout = &grid->layout;
    *cover = (Cover){.grid = grid};
    cover->program = grid_program(grid, "snow/cover.cl",
                                  neighbours == NEIGHBOURS_MOORE ? "-DMOORE=1" : "-DMOORE=0");
    cover->ground = grid_field(grid, layout, sizeof(uint16_t));
    cover->amounts = grid_field(grid, layout, sizeof(uint32_t));
    cover->deposits = grid_field(grid, layout, sizeof(uint32_t));
    cover->stirred = buffer_create(grid->device, column_count(layout) * sizeof(uint32_t));
    cover->fullness = grid_field(grid, layout, 1);
    cover->beds = grid_field(grid, layout, sizeof(float));
    cover->marks = grid_field(grid, layout, 1);
    cover->counters = buffer_create(grid->device, COUNTER_COUNT * sizeof(uint32_t));
    cover_set_ground(cover, ground);
}

void cover_set_ground(const Cover *cover, const uint16_t *ground) {
    const Layout *layout = &cover->grid->layout;
    grid_scatter(cover->grid, cover->ground, CELL_CENTRED, ground);
    LAUNCH(cover->program, "stir_all", range_line((size_t)column_count(layout)), cover->stirred,
           column_count(layout));
    cover_settle(cover);
}

void cover_lay(const Cover *cover, const Layer *layer) {
    const Layout *layout = &cover->grid->layout;
    LAUNCH(cover->program, "lay_snow", range_columns(layout), LAYOUT(layout), cover->amounts,
           cover->deposits, cover->beds, cover->stirred, cover->counters, BY_VALUE(Layer, layer));
}

void cover_settle(const Cover *cover) {
    const Layout *layout = &cover->grid->layout;
    LAUNCH(cover->program, "settle", range_columns(layout), LAYOUT(layout), cover->amounts,
           cover->deposits, cover->fullness, cover->beds, cover->ground, cover->stirred,
           cover->counters);
    grid_exchange(cover->grid, layout, cover->fullness);
    LAUNCH(cover->program, "mark_voxels", range_faces(layout), LAYOUT(layout), cover->marks,
           cover->fullness, cover->ground);
}

void cover_shape_wind(Cover *cover, bool blocks) {
    Grid *grid = cover->grid;
    const Layout *layout = &grid->layout;
    if (blocks) {
        LAUNCH(cover->program, "narrow_faces", range_faces(layout), LAYOUT(layout), XYZ(grid->open),
               XYZ(grid->solid_open), cover->fullness);
        FOR_EACH_AXIS(axis, layout) {
            grid_exchange(grid, layout, grid->open[axis]);
        }
        grid->open_revision++;
    } else if (cover->blocks_wind) {
        grid_open_to_solids(grid);
    }
    cover->blocks_wind = blocks;
}
