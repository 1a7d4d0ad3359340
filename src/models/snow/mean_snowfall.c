#include "models/snow/mean_snowfall.h"

#include "scene/snow_density.h"

/* A sweep carries a shadow on by a cell. There are so many for each layer of the grid. */
enum { SWEEPS_A_LAYER = 3 };

static Program *program_of(MeanSnowfall *snowfall) {
    const Saltation *saltation = snowfall->suspension->saltation;
    if (!snowfall->program) {
        snowfall->program = suspension_program(saltation->snowpack->grid, saltation->settings,
                                               "models/snow/mean_snowfall.cl");
    }
    return snowfall->program;
}

void mean_snowfall_find_shelter(MeanSnowfall *snowfall) {
    const Saltation *saltation = snowfall->suspension->saltation;
    const Snowpack *snowpack = saltation->snowpack;
    const Grid *grid = snowpack->grid;
    const Layout *layout = &grid->layout;
    if (!snowpack->has_overhangs) {
        return;
    }
    buffer_clear(grid->scratch[0]);
    buffer_clear(grid->scratch[1]);
    const int sweeps = SWEEPS_A_LAYER * layout->size[AXIS_Z];
    for (int sweep = 1; sweep <= sweeps; sweep++) {
        LAUNCH(program_of(snowfall), "relax_shadow", range_faces(layout), LAYOUT(layout),
               grid->scratch[sweep % 2], grid->scratch[1 - sweep % 2],
               AIRFLOW(grid, snowfall->suspension, saltation->settings->snow.fall_speed));
        grid_exchange(grid, layout, grid->scratch[sweep % 2]);
    }
    LAUNCH(program_of(snowfall), "read_shadow", snowpack_range(snowpack), LAYOUT(&grid->domain),
           saltation->winds->winds, snowpack->surfaces, snowpack->surface_count,
           grid->scratch[sweeps % 2], grid->open[AXIS_Z]);
}

void mean_snowfall_let_fall(MeanSnowfall *snowfall, double mass, Buffer *counters, uint32_t step) {
    const Saltation *saltation = snowfall->suspension->saltation;
    const Snowpack *snowpack = saltation->snowpack;
    const Grid *grid = snowpack->grid;
    if (mass > 0) {
        LAUNCH(program_of(snowfall), "let_fall", snowpack_readers(snowpack), LAYOUT(&grid->domain),
               snowpack->surfaces, snowpack->surface_count, saltation->winds->winds, counters,
               FULL_VOXEL * mass / snow_mass_of(&saltation->settings->snow, grid->shape.cell),
               step);
    }
}
