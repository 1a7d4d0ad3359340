/* What a frame shows of drifting: the snow surface's map, and wisps of blown snow. */
#include "frame/display.h"
#include "frame/shared.h"
#include "scene/snow_density.h"
#include "weather/climate.h"

enum { COLUMN_FLOATS = 4, WISP_FLOATS = 8, MOST_WISPS = 6000 };

static const double cm_an_hour = 100 * 3600; /* in a metre a second */

/* Friction is shown from this factor under its threshold to this factor over it. */
static const double friction_range = 4;

/* The tops of two scales, in kg/m3 and m/s. */
static const double dense_snow = 600;
static const double hard_snow = 1;

/* The scale of change ends at what the open wind's flux leaves if it stops within this many metres.
 * A wind of less than this many m/s moves too little to set a scale. */
static const double stopping_length = 4;
static const double gentle_wind = 6;

/* A flux that shows every wisp, in kg/m/s. */
static const double dense_flux = 0.03;

/* Of the top of the scale of speeds. */
static const double wisp_speed_share = 0.4;

static size_t column_count(const LevelView *view) {
    return cell_stride(view->box.cells, AXIS_Z);
}

static bool is_drifting(const Display *display) {
    return display->level->snow.snowpack.floor_count > 0 && display->features[FEATURE_EROSION].on;
}

static flurry_bed_field choose_field(const Display *display) {
    const flurry_feature *features = display->features;
    const bool drifts = is_drifting(display);
    return display->level->snow.snowpack.floor_count == 0    ? FLURRY_BED_NONE
           : drifts && features[FEATURE_SURFACE_FRICTION].on ? FLURRY_BED_FRICTION
           : drifts && features[FEATURE_SNOW_CHANGE].on      ? FLURRY_BED_CHANGE
           : features[FEATURE_SNOW_DENSITY].on               ? FLURRY_BED_DENSITY
           : features[FEATURE_SNOW_HARDNESS].on              ? FLURRY_BED_HARDNESS
                                                             : FLURRY_BED_NONE;
}

static double fast_change(const Display *display) {
    const double flux = climate_field_flux(fmax(display->info->wind_speed, gentle_wind));
    return display_round_figure(cm_an_hour * snow_depth_of(&display->level->context.settings->snow,
                                                           flux / stopping_length));
}

static void write_bed(void *context, Buffer *buffer) {
    const LevelView *view = context;
    const Level *level = view->level;
    const int *cells = view->box.cells;
    Drifting *drifting = &view->display->drifting;
    const Snowpack *snowpack = &level->snow.snowpack;
    const flurry_bed_field field = drifting->ordered;
    const MassScale scale = snowpack_scale(snowpack);
    const Thresholds thresholds = snow_thresholds(&level->snow);
    if (!drifting->bed_program) {
        drifting->bed_program = grid_program(&level->grid, "frame/surface_overlay.cl", "");
    }
    const Range columns = {{cells[AXIS_X], cells[AXIS_Y], 1}, GROUP_XY, 0};
    LAUNCH(drifting->bed_program, "clear_bed", columns, LAYOUT(&level->grid.layout), buffer);
    LAUNCH(drifting->bed_program, "show_bed", snowpack_range(snowpack), buffer, cells[AXIS_X],
           snowpack->surfaces, level->snow.saltation.fluxes, snowpack->surface_count,
           BY_VALUE(LevelPlacement, &view->placement), snowpack->layers,
           BY_VALUE(MassScale, &scale), BY_VALUE(Thresholds, &thresholds),
           (double)(field == FLURRY_BED_FRICTION), (field == FLURRY_BED_CHANGE) * cm_an_hour,
           (double)(field == FLURRY_BED_DENSITY), (double)(field == FLURRY_BED_HARDNESS));
    display_gather(view->display, buffer);
}

void display_bed(Display *display, bool exact) {
    Drifting *drifting = &display->drifting;
    flurry_frame *frame = &display->frame;
    const flurry_bed_field field = choose_field(display);
    const bool has_changed = field != drifting->ordered;
    drifting->ordered = field;
    FOR_EACH_VIEW(view, display) {
        if (has_changed) {
            display_buffer_pause(&view->bed);
        }
        display_buffer_show(&view->bed, display->device,
                            field != FLURRY_BED_NONE ? column_count(view) : 0, COLUMN_FLOATS, exact,
                            write_bed, view);
        view->inset.bed = view->bed.shown.copy;
        view->inset.shared_bed = view->bed.shown.gl_name;
    }
    if (display_buffer_is_ready(&display->views->bed)) {
        frame->bed_field = field;
        frame->bed = display->views->inset.bed;
        frame->shared.bed = display->views->inset.shared_bed;
        frame->bed_high = field == FLURRY_BED_FRICTION   ? friction_range
                          : field == FLURRY_BED_DENSITY  ? dense_snow
                          : field == FLURRY_BED_HARDNESS ? hard_snow
                                                         : fast_change(display);
    }
}

static int wisp_count(const LevelView *view) {
    const double per_column = view->display->info->dimensions == 2 ? 3 : 0.6;
    return (int)fmin(ceil(per_column * (double)column_count(view)),
                     MOST_WISPS / (double)view->display->level_count);
}

static int all_wisps(Display *display) {
    int count = 0;
    FOR_EACH_VIEW(view, display) {
        count += 2 * wisp_count(view);
    }
    return count;
}

static Wisps own_wisps(const LevelView *view, int first) {
    const Display *display = view->display;
    const double speed = wisp_speed_share * display->fast_speed;
    const double lives = display->info->wind_seconds * speed / (WISP_STRIDES * view->box.cell);
    const Portion own = display_portion(display, wisp_count(view));
    return (Wisps){.first = first + own.first,
                   .count = view->level->snow.snowpack.surface_count ? own.count : 0,
                   .lives = (int)fmod(lives, INT32_MAX),
                   .phase = fmod(lives, 1),
                   .dense_flux = dense_flux};
}

/* Those of saltation, and then as many of suspension. */
static void write_level_wisps(const LevelView *view, Buffer *buffer, int first) {
    Program *program = view->display->drifting.wisps_program;
    const Snow *snow = &view->level->snow;
    const Grid *grid = &view->level->grid;
    const Wisps low = own_wisps(view, first);
    const Wisps high = own_wisps(view, first + wisp_count(view));
    LAUNCH(program, "show_wisps", range_line((size_t)low.count), buffer, BY_VALUE(Wisps, &low),
           BY_VALUE(LevelPlacement, &view->placement), snow->snowpack.surfaces,
           snow->saltation.fluxes, snow->snowpack.surface_count);
    const Buffer *concentrations =
        *suspension_find_concentrations(&snow->suspension, &grid->layout);
    LAUNCH(program, "show_puffs", range_list((size_t)high.count), LAYOUT(&grid->layout), buffer,
           BY_VALUE(Wisps, &high), BY_VALUE(LevelPlacement, &view->placement),
           snow->snowpack.surfaces, snow->snowpack.surface_count, concentrations,
           XYZ(grid->velocity), SETTLING_SPEED);
}

static void write_wisps(void *context, Buffer *buffer) {
    Display *display = context;
    Drifting *drifting = &display->drifting;
    if (!drifting->wisps_program) {
        drifting->wisps_program = grid_program(&display->level->grid, "frame/wisps.cl", "");
    }
    display_clear_portions(display, buffer);
    int first = 0;
    FOR_EACH_VIEW(view, display) {
        write_level_wisps(view, buffer, first);
        first += 2 * wisp_count(view);
    }
    display_gather(display, buffer);
}

void display_wisps(Display *display, bool exact) {
    DisplayBuffer *shown_buffer = &display->drifting.wisps;
    flurry_frame *frame = &display->frame;
    const size_t count =
        is_drifting(display) && display->features[FEATURE_FLAKES].on ? all_wisps(display) : 0;
    frame->wisp_count = display_buffer_show(shown_buffer, display->device, count, WISP_FLOATS,
                                            exact, write_wisps, display);
    frame->wisps = shown_buffer->shown.copy;
    frame->shared.wisps = shown_buffer->shown.gl_name;
}
