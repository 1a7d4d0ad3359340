#include "models/snow/snowpack.h"

#include "base/array.h"

#include <stdlib.h>

/* Cells that the bed may move before the wind is told. */
static const double noticeable_move = 0.02;

/* A bed that moves more cells than this in a step is collapsing, and gets many passes. */
static const double collapsing_pace = 0.01;
enum { PASSES_IN_A_COLLAPSE = 16 };

/* Snow holds an upright face at the edge of a roof: as tall as the blanket that has settled in
 * place everywhere, and at least so many metres. */
static const double least_face = 1;

static size_t column_count(const Layout *layout) {
    return (size_t)layout->size[AXIS_X] * layout->size[AXIS_Y];
}

static Range range_columns(const Layout *layout) {
    return (Range){{layout->size[AXIS_X], layout->size[AXIS_Y], 1}, GROUP_XY, 0};
}

size_t cover_likely_surfaces(const Layout *layout) {
    const Layout wide = layout_widen(layout, APRON);
    return column_count(&wide) + column_count(&wide) / 4;
}

double cover_depths_bytes(const Layout *layout) {
    const Layout domain = layout_domain(layout);
    return (double)(cover_likely_surfaces(&domain) * sizeof(float));
}

double cover_bytes(const Layout *layout) {
    const size_t per_voxel = sizeof(uint16_t) + sizeof(int32_t) + sizeof(uint32_t) + 2;
    return (double)(layout_length(layout) * per_voxel + column_count(layout) * sizeof(int32_t) +
                    cover_likely_surfaces(layout) *
                        (sizeof(Surface) + sizeof(int32_t) + sizeof(float[WAY_COUNT]))) +
           cover_depths_bytes(layout);
}

void cover_init(Cover *cover, Grid *grid, const Substrate *ground, Neighbours neighbours) {
    const Layout *layout = &grid->layout;
    *cover = (Cover){.grid = grid};
    cover->program = grid_program(grid, "models/snow/snowpack.cl",
                                  neighbours == NEIGHBOURS_MOORE ? "-DMOORE=1" : "-DMOORE=0");
    cover->faces_program = grid_program(grid, "models/snow/faces.cl", "");
    cover->slide_program = grid_program(grid, "models/snow/slide.cl", "");
    cover->ground = grid_field(grid, layout, sizeof(uint16_t));
    cover->shafts = grid_field(grid, layout, sizeof(int32_t));
    cover->amounts = grid_field(grid, layout, sizeof(uint32_t));
    cover->filled = grid_field(grid, layout, 1);
    cover->marks = grid_field(grid, layout, 1);

    cover->counters = buffer_create(grid->device, COUNTER_COUNT * sizeof(uint32_t));
    cover->overflow = buffer_create(grid->device, sizeof(float));
    cover_set_ground(cover, ground);
}

/* The device frees nothing before its end, so a buffer that is outgrown is doubled. */
static Buffer *fit(const Cover *cover, Buffer *buffer, const Layout *layout, size_t count,
                   size_t element_bytes) {
    if (buffer && buffer_bytes(buffer) >= count * element_bytes) {
        return buffer;
    }
    const size_t likely = cover_likely_surfaces(layout);
    return buffer_create(cover->grid->device,
                         (count > likely ? 2 * count : likely) * element_bytes);
}

Buffer *cover_fit_buffer(const Cover *cover, Buffer *buffer, size_t element_bytes) {
    return fit(cover, buffer, &cover->grid->layout, cover_held_surfaces(cover), element_bytes);
}

void cover_pass_deposits(const Cover *cover) {
    grid_reduce_strips(cover->grid, &cover->strips, cover->surfaces,
                       (Words){sizeof(Surface), WORDS_OF(Surface, deposits)});
}

static void settle(const Cover *cover, bool fresh) {
    const Grid *grid = cover->grid;
    const int held = (int)cover_held_surfaces(cover);
    cover_pass_deposits(cover);
    LAUNCH(cover->program, "settle", cover_range(cover), LAYOUT(&grid->domain), cover->surfaces,
           cover->surface_count, cover->amounts, cover->filled, cover->shafts, cover->ground,
           cover->counters, cover->overflow, (int)fresh);
    grid_exchange_strips(grid, &cover->strips, cover->surfaces,
                         (Words){sizeof(Surface), WORDS_OF(Surface, height)});
    LAUNCH(cover->program, "join_aprons", range_line((size_t)(held - cover->surface_count)),
           LAYOUT(&grid->domain), cover->surfaces, cover->surface_count, held, cover->shafts,
           cover->ground);
}

void cover_restack(const Cover *cover) {
    const Layout columns = cover_columns(cover);
    LAUNCH(cover->program, "list_surfaces", range_columns(&columns), LAYOUT(&columns),
           LAYOUT(&cover->grid->layout), cover->surfaces, cover->shafts, cover->amounts,
           cover->filled, cover->ground, cover->firsts, cover->counters);
    settle(cover, true);
    cover_mark(cover);
}

void cover_set_ground(Cover *cover, const Substrate *ground) {
    grid_scatter(cover->grid, cover->ground, CELL_CENTRED, ground->cells);
    cover_number_surfaces(cover, ground);
    cover->surfaces = cover_fit_buffer(cover, cover->surfaces, sizeof(Surface));
    cover->depths =
        fit(cover, cover->depths, &cover->grid->domain, cover->floor_count, sizeof(float));
    cover_restack(cover);
    cover->unshaped = INFINITY;
}

void cover_lay(Cover *cover, const Layer *layer) {
    const Layout *layout = &cover->grid->layout;
    LAUNCH(cover->program, "lay_snow", range_columns(layout), LAYOUT(layout), cover->surfaces,
           cover->shafts, cover->counters, BY_VALUE(Layer, layer));
    cover->pace = fmax(cover->pace, fmin(fabsf(layer->depth), 1));
}

void cover_list_depths(const Cover *cover) {
    buffer_clear(cover->depths);
    LAUNCH(cover->program, "list_depths", cover_range(cover), cover->surfaces, cover->surface_count,
           cover->numbers, cover->depths);
    grid_gather_items(cover->grid, cover->depths, cover->floor_count * sizeof(float));
}

void cover_settle(const Cover *cover) {
    settle(cover, false);
}

void cover_slide(const Cover *cover, double repose, double blanket) {
    const Grid *grid = cover->grid;
    for (int pass = cover->pace > collapsing_pace ? PASSES_IN_A_COLLAPSE : 1; pass > 0; pass--) {
        LAUNCH(cover->slide_program, "slide", cover_range(cover), LAYOUT(&grid->domain),
               cover->surfaces, cover->surface_count, cover->pitches, cover->counters,
               tan(repose * PI / 180), fmax(least_face, blanket) / grid->shape.cell);
        cover_settle(cover);
    }
}

bool cover_has_overflowed(const Cover *cover) {
    float overflow = 0;
    buffer_read(cover->overflow, 0, &overflow, sizeof overflow);
    return grid_reduce_value(cover->grid, overflow, FOLD_LARGEST) > 0;
}

void cover_mark(const Cover *cover) {
    const Layout *layout = &cover->grid->layout;
    grid_exchange(cover->grid, layout, cover->filled);
    LAUNCH(cover->program, "mark_voxels", range_faces(layout), LAYOUT(layout), cover->marks,
           cover->filled, cover->ground);
}

static void narrow_faces(Cover *cover) {
    Grid *grid = cover->grid;
    const Layout *layout = &grid->layout;
    FOR_EACH_AXIS(axis, layout) {
        buffer_copy(grid->open[axis], grid->solid_open[axis], buffer_bytes(grid->open[axis]));
    }
    LAUNCH(cover->faces_program, "narrow_faces", range_side(layout, AXIS_Z), LAYOUT(layout),
           XYZ(grid->open), XYZ(grid->solid_open), cover->surfaces, cover->shafts);
    FOR_EACH_AXIS(axis, layout) {
        grid_exchange(grid, layout, grid->open[axis]);
    }
    grid->open_revision++;
    cover->unshaped = 0;
}

void cover_shape_wind(Cover *cover, bool blocks) {
    cover->unshaped += cover->pace;
    if (blocks && (!cover->blocks_wind || cover->unshaped >= noticeable_move)) {
        narrow_faces(cover);
    } else if (!blocks && cover->blocks_wind) {
        grid_open_to_solids(cover->grid);
    }
    cover->blocks_wind = blocks;
}
