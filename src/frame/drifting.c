/* What a frame shows of drifting: the snow surface's map, and wisps of blown snow. */
#include "frame/shared.h"
#include "sim/sim.h"
#include "weather/climate.h"

enum { COLUMN_FLOATS = 4, WISP_FLOATS = 8, MOST_WISPS = 6000 };

static const double cm_an_hour = 100 * 3600; /* in a metre a second */

/* Friction is shown from this factor under its threshold to this factor over it. */
static const double friction_range = 4;

/* The scale of change ends at what the open wind's flux leaves if it stops within this many metres.
 * A wind of less than this many m/s moves too little to set a scale. */
static const double stopping_length = 4;
static const double gentle_wind = 6;

/* A flux that shows every wisp, in kg/m/s. */
static const double dense_flux = 0.03;

/* Of the top of the scale of speeds. */
static const double wisp_speed_share = 0.4;

static size_t column_count(const Sim *sim) {
    return (size_t)sim->info.cells[AXIS_X] * sim->info.cells[AXIS_Y];
}

static bool is_drifting(const Sim *sim) {
    return sim->snow.snowpack.floor_count > 0 && sim->features[FEATURE_EROSION].on;
}

static flurry_bed_field choose_field(const Sim *sim) {
    return !is_drifting(sim)                            ? FLURRY_BED_NONE
           : sim->features[FEATURE_SURFACE_FRICTION].on ? FLURRY_BED_FRICTION
           : sim->features[FEATURE_SNOW_CHANGE].on      ? FLURRY_BED_CHANGE
                                                        : FLURRY_BED_NONE;
}

static double fast_change(const Sim *sim) {
    const double flux = climate_field_flux(fmax(sim->info.wind_speed, gentle_wind));
    return display_round_figure(cm_an_hour * flux / (sim->settings.snow.density * stopping_length));
}

static void write_bed(void *context, Buffer *buffer) {
    Sim *sim = context;
    Drifting *drifting = &sim->display.drifting;
    const Snowpack *snowpack = &sim->snow.snowpack;
    const bool is_friction = drifting->ordered == FLURRY_BED_FRICTION;
    if (!drifting->bed_program) {
        drifting->bed_program = grid_program(&sim->grid, "frame/surface_overlay.cl", "");
    }
    const Range columns = {{sim->info.cells[AXIS_X], sim->info.cells[AXIS_Y], 1}, GROUP_XY, 0};
    LAUNCH(drifting->bed_program, "clear_bed", columns, LAYOUT(&sim->grid.layout), buffer);
    LAUNCH(drifting->bed_program, "show_bed", snowpack_range(snowpack), buffer,
           sim->info.cells[AXIS_X], snowpack->surfaces, sim->snow.saltation.fluxes,
           snowpack->surface_count, sim->info.cell, is_friction ? 1.0 : 0.0,
           is_friction ? 0.0 : cm_an_hour);
    display_gather(sim, buffer);
}

void display_bed(Sim *sim, bool exact) {
    Drifting *drifting = &sim->display.drifting;
    flurry_frame *frame = &sim->display.frame;
    const flurry_bed_field field = choose_field(sim);
    if (field != drifting->ordered) {
        display_buffer_pause(&drifting->bed);
    }
    drifting->ordered = field;
    const size_t count = field != FLURRY_BED_NONE ? column_count(sim) : 0;
    if (display_buffer_show(&drifting->bed, sim->device, count, COLUMN_FLOATS, exact, write_bed,
                            sim)) {
        frame->bed_field = field;
        frame->bed = drifting->bed.shown.copy;
        frame->shared.bed = drifting->bed.shown.gl_name;
        frame->bed_high = field == FLURRY_BED_FRICTION ? friction_range : fast_change(sim);
    }
}

static size_t wisp_count(const Sim *sim) {
    const double per_column = sim->info.dimensions == 2 ? 3 : 0.6;
    return (size_t)fmin(ceil(per_column * (double)column_count(sim)), MOST_WISPS);
}

static void write_wisps(void *context, Buffer *buffer) {
    Sim *sim = context;
    Drifting *drifting = &sim->display.drifting;
    const Snowpack *snowpack = &sim->snow.snowpack;
    const double speed = wisp_speed_share * sim->display.fast_speed;
    const double lives = sim->info.wind_seconds * speed / (WISP_STRIDES * sim->info.cell);
    const Portion own = display_portion(sim, buffer, (int)wisp_count(sim));
    const Wisps wisps = {.first = own.first,
                         .count = snowpack->surface_count ? own.count : 0,
                         .lives = (int)fmod(lives, INT32_MAX),
                         .phase = fmod(lives, 1),
                         .dense_flux = dense_flux,
                         .cell = sim->info.cell};
    if (!drifting->wisps_program) {
        drifting->wisps_program = grid_program(&sim->grid, "frame/wisps.cl", "");
    }
    LAUNCH(drifting->wisps_program, "show_wisps", range_line((size_t)own.count), buffer,
           BY_VALUE(Wisps, &wisps), snowpack->surfaces, sim->snow.saltation.fluxes,
           snowpack->surface_count);
    display_gather(sim, buffer);
}

void display_wisps(Sim *sim, bool exact) {
    DisplayBuffer *shown_buffer = &sim->display.drifting.wisps;
    flurry_frame *frame = &sim->display.frame;
    const size_t count = is_drifting(sim) && sim->features[FEATURE_FLAKES].on ? wisp_count(sim) : 0;
    frame->wisp_count =
        display_buffer_show(shown_buffer, sim->device, count, WISP_FLOATS, exact, write_wisps, sim);
    frame->wisps = shown_buffer->shown.copy;
    frame->shared.wisps = shown_buffer->shown.gl_name;
}
