/* What a frame shows of drifting: the snow surface's map, and wisps of blown snow. */
#include "frame/display.h"
#include "frame/shared.h"
#include "scene/snow_density.h"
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

static size_t column_count(const Display *display) {
    return (size_t)display->info->cells[AXIS_X] * display->info->cells[AXIS_Y];
}

static bool is_drifting(const Display *display) {
    return display->level->snow.snowpack.floor_count > 0 && display->features[FEATURE_EROSION].on;
}

static flurry_bed_field choose_field(const Display *display) {
    return !is_drifting(display)                            ? FLURRY_BED_NONE
           : display->features[FEATURE_SURFACE_FRICTION].on ? FLURRY_BED_FRICTION
           : display->features[FEATURE_SNOW_CHANGE].on      ? FLURRY_BED_CHANGE
                                                            : FLURRY_BED_NONE;
}

static double fast_change(const Display *display) {
    const double flux = climate_field_flux(fmax(display->info->wind_speed, gentle_wind));
    return display_round_figure(cm_an_hour * snow_depth_of(&display->level->context.settings->snow,
                                                           flux / stopping_length));
}

static void write_bed(void *context, Buffer *buffer) {
    Display *display = context;
    Drifting *drifting = &display->drifting;
    const Snowpack *snowpack = &display->level->snow.snowpack;
    const bool is_friction = drifting->ordered == FLURRY_BED_FRICTION;
    if (!drifting->bed_program) {
        drifting->bed_program = grid_program(&display->level->grid, "frame/surface_overlay.cl", "");
    }
    const Range columns = {
        {display->info->cells[AXIS_X], display->info->cells[AXIS_Y], 1}, GROUP_XY, 0};
    LAUNCH(drifting->bed_program, "clear_bed", columns, LAYOUT(&display->level->grid.layout),
           buffer);
    LAUNCH(drifting->bed_program, "show_bed", snowpack_range(snowpack), buffer,
           display->info->cells[AXIS_X], snowpack->surfaces, display->level->snow.saltation.fluxes,
           snowpack->surface_count, display->info->cell, is_friction ? 1.0 : 0.0,
           is_friction ? 0.0 : cm_an_hour);
    display_gather(display, buffer);
}

void display_bed(Display *display, bool exact) {
    Drifting *drifting = &display->drifting;
    flurry_frame *frame = &display->frame;
    const flurry_bed_field field = choose_field(display);
    if (field != drifting->ordered) {
        display_buffer_pause(&drifting->bed);
    }
    drifting->ordered = field;
    const size_t count = field != FLURRY_BED_NONE ? column_count(display) : 0;
    if (display_buffer_show(&drifting->bed, display->device, count, COLUMN_FLOATS, exact, write_bed,
                            display)) {
        frame->bed_field = field;
        frame->bed = drifting->bed.shown.copy;
        frame->shared.bed = drifting->bed.shown.gl_name;
        frame->bed_high = field == FLURRY_BED_FRICTION ? friction_range : fast_change(display);
    }
}

static size_t wisp_count(const Display *display) {
    const double per_column = display->info->dimensions == 2 ? 3 : 0.6;
    return (size_t)fmin(ceil(per_column * (double)column_count(display)), MOST_WISPS);
}

static void write_wisps(void *context, Buffer *buffer) {
    Display *display = context;
    Drifting *drifting = &display->drifting;
    const Snowpack *snowpack = &display->level->snow.snowpack;
    const double speed = wisp_speed_share * display->fast_speed;
    const double lives = display->info->wind_seconds * speed / (WISP_STRIDES * display->info->cell);
    const Portion own = display_portion(display, buffer, (int)wisp_count(display));
    const Wisps wisps = {.first = own.first,
                         .count = snowpack->surface_count ? own.count : 0,
                         .lives = (int)fmod(lives, INT32_MAX),
                         .phase = fmod(lives, 1),
                         .dense_flux = dense_flux,
                         .cell = display->info->cell};
    if (!drifting->wisps_program) {
        drifting->wisps_program = grid_program(&display->level->grid, "frame/wisps.cl", "");
    }
    LAUNCH(drifting->wisps_program, "show_wisps", range_line((size_t)own.count), buffer,
           BY_VALUE(Wisps, &wisps), snowpack->surfaces, display->level->snow.saltation.fluxes,
           snowpack->surface_count);
    display_gather(display, buffer);
}

void display_wisps(Display *display, bool exact) {
    DisplayBuffer *shown_buffer = &display->drifting.wisps;
    flurry_frame *frame = &display->frame;
    const size_t count =
        is_drifting(display) && display->features[FEATURE_FLAKES].on ? wisp_count(display) : 0;
    frame->wisp_count = display_buffer_show(shown_buffer, display->device, count, WISP_FLOATS,
                                            exact, write_wisps, display);
    frame->wisps = shown_buffer->shown.copy;
    frame->shared.wisps = shown_buffer->shown.gl_name;
}
