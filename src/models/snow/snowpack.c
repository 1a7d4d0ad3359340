#include "models/snow/snowpack.h"

#include "base/array.h"
#include "scene/snow_density.h"

#include <stdlib.h>

/* Cells that the snow surface may move before the wind is told. */
static const double noticeable_move = 0.02;

/* A snow surface that moves more cells than this in a step is collapsing, and gets many passes. */
static const double collapsing_movement = 0.01;
enum { PASSES_IN_A_COLLAPSE = 16 };

/* Snow holds an upright face at the edge of a roof: as tall as the snow that has settled in
 * place everywhere, and at least so many metres. */
static const double least_face = 1;

static size_t column_count(const Layout *layout) {
    return (size_t)layout->size[AXIS_X] * layout->size[AXIS_Y];
}

size_t snowpack_likely_surfaces(const Layout *layout) {
    const Layout wide = layout_widen(layout, HALO);
    return column_count(&wide) + column_count(&wide) / 4;
}

double snowpack_depths_bytes(const Layout *layout) {
    const Layout domain = layout_domain(layout);
    return (double)(snowpack_likely_surfaces(&domain) * sizeof(float));
}

double snowpack_bytes(const Layout *layout) {
    const Layout columns = layout_of_columns(layout);
    return (double)(layout_length(&columns) * sizeof(SnowColumn) +
                    snowpack_likely_surfaces(layout) *
                        (sizeof(Surface) + sizeof(int32_t) + sizeof(FloorGeometry) +
                         sizeof(SnowLayers))) +
           snowpack_depths_bytes(layout);
}

MassScale snowpack_scale(const Snowpack *snowpack) {
    const SnowSettings *settings = snowpack->settings;
    return (MassScale){(float)(snow_mass_of(settings, snowpack->grid->shape.cell) / FULL_VOXEL),
                       (float)settings->density.value, settings->density.given};
}

void *snowpack_read(const Snowpack *snowpack, const Buffer *buffer, size_t element_bytes) {
    const size_t count = (size_t)snowpack->surface_count;
    void *elements = device_new_array(snowpack->grid->device, count, element_bytes);
    buffer_read(buffer, 0, elements, count * element_bytes);
    return elements;
}

uint64_t snowpack_mass(const Snowpack *snowpack) {
    Surface *surfaces = snowpack_read(snowpack, snowpack->surfaces, sizeof *surfaces);
    uint64_t mass = 0;
    for (int index = 0; surfaces && index < snowpack->surface_count; index++) {
        mass += surfaces[index].mass;
    }
    free(surfaces);
    return grid_reduce_count(snowpack->grid, mass);
}

void snowpack_pass_deposits(const Snowpack *snowpack) {
    grid_reduce_strips(
        snowpack->grid, &snowpack->halo_lists, snowpack->surfaces,
        (Words){sizeof(Surface), WORDS_OF(Surface, deposits) | WORDS_OF(Surface, moved_volume)});
}

static void update_surfaces(const Snowpack *snowpack, bool fresh) {
    const Grid *grid = snowpack->grid;
    const int held = (int)snowpack_held_surfaces(snowpack);
    const MassScale scale = snowpack_scale(snowpack);
    snowpack_pass_deposits(snowpack);
    LAUNCH(snowpack->program, "update_surfaces", snowpack_range(snowpack), LAYOUT(&grid->domain),
           snowpack->surfaces, snowpack->surface_count, SEGMENTS(snowpack), snowpack->counters,
           snowpack->overflow, snowpack->layers, BY_VALUE(MassScale, &scale), (int)fresh);
    grid_exchange_strips(grid, &snowpack->halo_lists, snowpack->surfaces,
                         (Words){sizeof(Surface), WORDS_OF(Surface, height)});
    LAUNCH(snowpack->program, "join_halos", range_line((size_t)(held - snowpack->surface_count)),
           LAYOUT(&grid->domain), snowpack->surfaces, snowpack->surface_count, held,
           SEGMENTS(snowpack));
}

Buffer *const *snowpack_find_volumes(const Snowpack *snowpack, const Layout *layers) {
    const Grid *grid = snowpack->grid;
    if (layers->size[AXIS_Z] == grid->layout.size[AXIS_Z]) {
        buffer_clear(grid->scratch[0]);
    }
    LAUNCH(snowpack->program, "find_volumes", range_block(layers, 0), LAYOUT(layers),
           LAYOUT(&grid->layout), grid->scratch[0], SEGMENTS(snowpack), snowpack->surfaces);
    return grid->scratch;
}

Buffer *const *snowpack_spread_masses(const Snowpack *snowpack) {
    const Grid *grid = snowpack->grid;
    buffer_clear(grid->scratch[0]);
    LAUNCH(snowpack->program, "spread_masses", snowpack_range(snowpack), LAYOUT(&grid->domain),
           grid->scratch[0], snowpack->surfaces, snowpack->surface_count);
    return grid->scratch;
}

void snowpack_take_masses(const Snowpack *snowpack) {
    const Grid *grid = snowpack->grid;
    LAUNCH(snowpack->program, "take_masses", range_columns(&grid->layout), LAYOUT(&grid->layout),
           snowpack->surfaces, SEGMENTS(snowpack), grid->scratch[0], snowpack->covers,
           snowpack->counters);
}

void snowpack_restack(const Snowpack *snowpack) {
    update_surfaces(snowpack, true);
}

void snowpack_lay(Snowpack *snowpack, const Deposit *laid) {
    const Layout *layout = &snowpack->grid->layout;
    const MassScale scale = snowpack_scale(snowpack);
    LAUNCH(snowpack->program, "lay_snow", range_columns(layout), LAYOUT(layout), snowpack->surfaces,
           SEGMENTS(snowpack), snowpack->covers, snowpack->counters, snowpack->layers,
           BY_VALUE(MassScale, &scale), BY_VALUE(Deposit, laid));
    snowpack->movement = fmax(snowpack->movement, fmin(fabsf(laid->depth), 1));
}

void snowpack_change_depths(Snowpack *snowpack, const float *changes, int account) {
    const MassScale scale = snowpack_scale(snowpack);
    snowpack_update(snowpack);
    buffer_write(snowpack->depths, 0, changes, snowpack->floor_count * sizeof *changes);
    LAUNCH(snowpack->program, "change_depths", snowpack_range(snowpack),
           LAYOUT(&snowpack->grid->domain), snowpack->surfaces, snowpack->surface_count,
           snowpack->numbers, snowpack->depths, snowpack->layers, snowpack->covers,
           snowpack->counters, BY_VALUE(MassScale, &scale), account);
    snowpack_update(snowpack);
    for (size_t floor = 0; floor < snowpack->floor_count; floor++) {
        snowpack->movement = fmax(snowpack->movement, fmin(fabsf(changes[floor]), 1));
    }
}

void snowpack_list(const Snowpack *snowpack, int which, Thresholds thresholds) {
    const MassScale scale = snowpack_scale(snowpack);
    buffer_clear(snowpack->depths);
    LAUNCH(snowpack->program, "list_surface_values", snowpack_range(snowpack), snowpack->surfaces,
           snowpack->surface_count, snowpack->numbers, snowpack->depths, snowpack->layers,
           BY_VALUE(MassScale, &scale), BY_VALUE(Thresholds, &thresholds), which);
    grid_gather_items(snowpack->grid, snowpack->depths, snowpack->floor_count * sizeof(float));
}

void snowpack_list_depths(const Snowpack *snowpack) {
    snowpack_list(snowpack, SURFACE_DEPTH, (Thresholds){0});
}

void snowpack_update(const Snowpack *snowpack) {
    update_surfaces(snowpack, false);
}

void snowpack_slide(const Snowpack *snowpack, double repose, double open_land_depth) {
    const Grid *grid = snowpack->grid;
    for (int pass = snowpack->movement > collapsing_movement ? PASSES_IN_A_COLLAPSE : 1; pass > 0;
         pass--) {
        LAUNCH(snowpack->slide_program, "slide", snowpack_range(snowpack), LAYOUT(&grid->domain),
               snowpack->surfaces, snowpack->surface_count, snowpack->surroundings,
               snowpack->covers, snowpack->counters, tan(repose * PI / 180),
               fmax(least_face, open_land_depth) / grid->shape.cell);
        snowpack_update(snowpack);
    }
}

bool snowpack_has_overflowed(const Snowpack *snowpack) {
    float overflow = 0;
    buffer_read(snowpack->overflow, 0, &overflow, sizeof overflow);
    return grid_reduce_value(snowpack->grid, overflow, REDUCE_MAX) > 0;
}

void snowpack_find_open_air(const Snowpack *snowpack) {
    const Layout *layout = &snowpack->grid->layout;
    LAUNCH(snowpack->program, "find_open_air", range_columns(layout), LAYOUT(layout),
           snowpack->columns);
}

static void update_open_fractions(Snowpack *snowpack) {
    Grid *grid = snowpack->grid;
    const Layout *layout = &grid->layout;
    FOR_EACH_AXIS(axis, layout) {
        buffer_copy(grid->open[axis], grid->solid_open[axis], buffer_bytes(grid->open[axis]));
    }
    LAUNCH(snowpack->faces_program, "update_open_fractions", range_side(layout, AXIS_Z),
           LAYOUT(layout), XYZ(grid->open), XYZ(grid->solid_open), snowpack->surfaces,
           SEGMENTS(snowpack));
    FOR_EACH_AXIS(axis, layout) {
        grid_exchange(grid, layout, grid->open[axis]);
    }
    if (grid->roughness) {
        LAUNCH(snowpack->faces_program, "update_roughness", snowpack_range(snowpack),
               LAYOUT(&grid->domain), grid->roughness, snowpack->surfaces, snowpack->surface_count,
               snowpack->surroundings, grid->shape.cell);
    }
    grid->open_revision++;
    snowpack->unshaped = 0;
}

void snowpack_update_openings(Snowpack *snowpack, bool blocks) {
    snowpack->unshaped += snowpack->movement;
    if (blocks && (!snowpack->blocks_wind || snowpack->unshaped >= noticeable_move)) {
        update_open_fractions(snowpack);
    } else if (!blocks && snowpack->blocks_wind) {
        grid_open_to_solids(snowpack->grid);
    }
    snowpack->blocks_wind = blocks;
}

void snowpack_set_openings(Snowpack *snowpack, bool blocks) {
    snowpack->unshaped = INFINITY;
    snowpack_update_openings(snowpack, blocks);
    snowpack->unshaped = 0;
}
