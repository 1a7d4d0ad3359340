#include "models/wind/inflow.h"

#include "weather/wind_profile.h"

#include <stdlib.h>

/* A gust is this many reference heights long: the 100 m or so that is measured at 10 m. */
static const double gust_length = 10;
static const double least_gust = 0.1;
enum { GUST_WAVES = 12 };

/* Single precision places an eddy to a sixteenth of a cell this far along; then they start over. */
static const double longest_travel = 1 << 19;

static size_t row_count(const Layout *layout) {
    return (size_t)(layout->size[AXIS_Z] + 1) * PROFILE_ROWS + 2;
}

static size_t edge_ground_bytes(const Layout *layout) {
    return 2 * ((size_t)layout->whole[AXIS_X] + layout->whole[AXIS_Y]) * sizeof(float);
}

double inflow_bytes(const Layout *layout, bool is_nested) {
    size_t bytes = (is_nested ? nest_boundary_bytes(layout) : 0) + edge_ground_bytes(layout) +
                   row_count(layout) * sizeof(Air);
    FOR_EACH_AXIS(axis, layout) {
        bytes += 2 * layout_side_length(layout, axis) * sizeof(InflowValue);
    }
    return (double)bytes;
}

void inflow_init(Inflow *inflow, const Grid *grid, const WindSettings *settings, uint32_t seed) {
    *inflow =
        (Inflow){.grid = grid,
                 .settings = settings,
                 .program = grid_program(grid, "models/wind/inflow.cl", ""),
                 .profile = buffer_create(grid->device, row_count(&grid->layout) * sizeof(Air)),
                 .edge_ground = buffer_create(grid->device, edge_ground_bytes(&grid->layout)),
                 .parameters = {.eddies = settings->turbulence == TURBULENCE_LES, .seed = seed},
                 .strength = 1,
                 .gust = 1};
    FOR_EACH_AXIS(axis, &grid->layout) {
        inflow->inflow_values[axis] = buffer_create(
            grid->device, 2 * layout_side_length(&grid->layout, axis) * sizeof(InflowValue));
    }
    inflow_follow_settings(inflow);
}

void inflow_nest(Inflow *inflow, const Inflow *parent, Buffer *const *energy,
                 Buffer *const *dissipation) {
    const Grid *grid = inflow->grid;
    inflow->nest = (Nest){parent, energy, dissipation, nest_program(grid),
                          buffer_create(grid->device, nest_boundary_bytes(&grid->layout))};
    /* A parent that has large eddies of its own hands them on. */
    inflow->parameters.eddies =
        inflow->parameters.eddies && parent->settings->turbulence != TURBULENCE_LES;
}

double inflow_base_speed(const Inflow *inflow) {
    return vec3_length(inflow->wind) / inflow->strength;
}

double inflow_present_speed(const Inflow *inflow) {
    return inflow_base_speed(inflow) * inflow->gust;
}

/* For a cell whose centre is `height` cells up. One that the ground cuts stands for its open part.
 * Under a turbulence model the lowest cells get what the wall function itself would keep there. */
static Air air_at(const WindSettings *settings, double cell, double height, double scale) {
    const double open = fmax(height, (height + 0.5) / 2) * cell;
    const double mixing = fmax(height, LEAST_MIXING_HEIGHT) * cell;
    double speed = profile_speed(settings, open);
    if (settings->turbulence != TURBULENCE_NONE && settings->profile.kind == PROFILE_LOG) {
        speed = profile_friction(settings, mixing) / KARMAN *
                wall_log_law((float)(settings->roughness / cell), (float)height);
    }
    return (Air){(float)speed, (float)(scale * scale * profile_energy(settings, mixing)),
                 (float)(pow(scale, 3) * profile_dissipation(settings, mixing)),
                 (float)(scale * profile_friction(settings, mixing))};
}

static void point(Inflow *inflow, Vec3 direction, double speed) {
    inflow->wind = vec3_scale(direction, speed);
    inflow->fastest = inflow->top_speed * (fabs(direction.x) + fabs(direction.y));
    inflow->parameters.direction[AXIS_X] = (float)direction.x;
    inflow->parameters.direction[AXIS_Y] = (float)direction.y;
}

void inflow_turn(Inflow *inflow, Vec3 direction) {
    point(inflow, direction, vec3_length(inflow->wind));
}

void inflow_strengthen(Inflow *inflow, double factor) {
    inflow->wind = vec3_scale(inflow->wind, factor);
    inflow->strength *= factor;
    inflow->gust *= factor;
}

void inflow_follow_settings(Inflow *inflow) {
    const GridShape *shape = &inflow->grid->shape;
    const Vec3 direction = wind_direction(shape, inflow->settings);
    const size_t count = row_count(&inflow->grid->layout);
    Air *rows = device_new_array(inflow->grid->device, count, sizeof *rows);
    if (!rows) {
        return;
    }
    inflow->gust /= inflow->strength;
    inflow->strength = 1;
    inflow->top_speed = 0;
    for (size_t row = 0; row < count; row++) {
        const double height = (double)row / PROFILE_ROWS - 0.5;
        rows[row] = air_at(inflow->settings, shape->cell, height, vec3_length(direction));
        inflow->top_speed = fmax(inflow->top_speed, rows[row].speed);
    }
    inflow->eddy_speed = rows[count / 8].speed;
    point(inflow, direction, inflow->settings->speed);
    buffer_write(inflow->profile, 0, rows, count * sizeof *rows);
    free(rows);
}

/* Of variance 1, and 0 at the start: waves with von Karman's spectrum, whose frequencies step by an
 * irrational factor so that their sum never repeats. The seed shifts them all, and sets signs. */
static double gust_signal(double phase, uint32_t seed) {
    const uint32_t bits = (seed + 1) * 0x9e3779b9U;
    double sum = 0;
    double variance = 0;
    for (int wave = 0; wave < GUST_WAVES; wave++) {
        const double frequency = 0.02 * exp(0.45 * (wave + ldexp(bits, -32)));
        const double power = frequency * pow(1 + 70.8 * frequency * frequency, -5.0 / 6);
        sum += (bits >> (wave + 8) & 1 ? 1 : -1) * sqrt(power) * sin(2 * PI * frequency * phase);
        variance += power / 2;
    }
    return sum / sqrt(variance);
}

void inflow_advance(Inflow *inflow, double seconds) {
    const WindSettings *settings = inflow->settings;
    inflow->gust_phase += seconds * settings->speed / (gust_length * settings->height);
    inflow->gust =
        inflow->strength *
        fmax(1 + settings->gusts * gust_signal(inflow->gust_phase, inflow->parameters.seed),
             least_gust);
    inflow->travelled += seconds * inflow->gust * inflow->eddy_speed / inflow->grid->shape.cell;
    inflow->parameters.travelled = (float)fmod(inflow->travelled, longest_travel);
}

void inflow_find_ground(const Inflow *inflow) {
    const Grid *grid = inflow->grid;
    const int *size = grid->shape.size;
    const Range edges = {{max_int(size[AXIS_X], size[AXIS_Y]), 4, 1}, GROUP_XY, 0};
    LAUNCH(inflow->program, "find_edge_ground", edges, LAYOUT(&grid->layout), inflow->edge_ground,
           grid->open[AXIS_X], grid->open[AXIS_Y]);
    grid_gather_items(grid, inflow->edge_ground, edge_ground_bytes(&grid->layout));
}

void inflow_sample_parent(const Inflow *inflow) {
    const Nest *nest = &inflow->nest;
    if (nest->parent) {
        const double speed = inflow_present_speed(nest->parent);
        const CoarseFlow flow = {nest->parent->grid, *nest->energy, *nest->dissipation,
                                 speed > 0 ? inflow_base_speed(inflow) / speed : 1 / inflow->gust,
                                 inflow->settings->roughness};
        nest_sample_boundary(nest->program, &flow, inflow->grid, inflow->edge_ground, nest->values);
    }
}

void inflow_follow_outflow(const Inflow *inflow, int axis) {
    const Grid *grid = inflow->grid;
    LAUNCH(inflow->nest.program, "follow_outflow", range_side(&grid->layout, axis),
           LAYOUT(&grid->layout), inflow->inflow_values[axis], inflow->nest.values,
           grid->velocity[axis], grid->open[axis], axis, inflow->gust);
}

void inflow_find_values(const Inflow *inflow, int axis, int ends, int inlets) {
    const Grid *grid = inflow->grid;
    LAUNCH(inflow->program, "find_inflow_values", range_side(&grid->layout, axis),
           LAYOUT(&grid->layout), inflow->inflow_values[axis], inflow->edge_ground, inflow->profile,
           inflow->nest.values, BY_VALUE(InflowParameters, &inflow->parameters), axis, ends,
           inflow->parameters.eddies ? inlets : 0);
}

/* It has ghost columns to spare. */
static Range range_columns(const Grid *grid) {
    return range_side(&grid->layout, AXIS_Z);
}

void inflow_fill_velocity(const Inflow *inflow, Buffer *const free[AXIS_COUNT]) {
    const Grid *grid = inflow->grid;
    inflow_find_ground(inflow);
    LAUNCH(inflow->program, "fill_with_wind", range_columns(grid), LAYOUT(&grid->layout),
           XYZ(grid->velocity), XYZ(free), inflow->edge_ground, inflow->profile,
           BY_VALUE(InflowParameters, &inflow->parameters));
}

void inflow_fill_turbulence(const Inflow *inflow, Buffer *energy, Buffer *dissipation) {
    const Grid *grid = inflow->grid;
    inflow_find_ground(inflow);
    LAUNCH(inflow->program, "fill_with_turbulence", range_columns(grid), LAYOUT(&grid->layout),
           energy, dissipation, inflow->edge_ground, inflow->profile);
}

void inflow_fill_ground_mixing(const Inflow *inflow, Buffer *mixing, double reach) {
    const Grid *grid = inflow->grid;
    inflow_find_ground(inflow);
    LAUNCH(inflow->program, "find_ground_mixing", range_columns(grid), LAYOUT(&grid->layout),
           mixing, inflow->edge_ground, inflow->profile, reach);
}
