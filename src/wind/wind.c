#include "wind/wind.h"

#include <stdio.h>

/* Snow changes the openings a little every step, and the coarse levels are dear to rebuild. */
enum { STEPS_BETWEEN_COARSENINGS = 64 };

/* A Gaussian has fallen to 2e-3 at this many radii. */
static const double push_reach = 2.5;

double wind_bytes(const Layout *layout) {
    return (double)layout_length(layout) * sizeof(float) + multigrid_bytes(layout);
}

static void start_flow(Wind *wind) {
    Projection *projection = &wind->projection;
    const double enough = 0.1 * wind->settings->tolerance * wind->sides.fastest;
    sides_blow_through(&wind->sides, projection_conductance(projection));
    projection_begin(projection);
    do {
        projection_cycle(projection);
    } while (projection_residual(projection) > enough && projection->cycles < 4 * MOST_CYCLES);
    projection_end(projection, INFINITY);

    float speed = 0;
    projection_find_speed(projection);
    buffer_read(projection->scalars, SCALAR_SPEED * sizeof speed, &speed, sizeof speed);
    governor_init(&wind->governor, wind->grid, wind->settings, wind->sides.fastest, speed);
}

void wind_init(Wind *wind, Grid *grid, const BoundarySettings *boundaries,
               const WindSettings *settings) {
    *wind = (Wind){.grid = grid, .settings = settings, .open_revision = grid->open_revision};
    char strides[64];
    snprintf(strides, sizeof strides, "-DROW=%d -DPLANE=%d", grid->layout.stride[AXIS_Y],
             grid->layout.stride[AXIS_Z]);
    wind->advect_program = grid_program(grid, "wind/advect.cl", strides);
    sides_init(&wind->sides, grid, boundaries, settings);
    projection_init(&wind->projection, grid, &wind->sides);
    start_flow(wind);
    wind->last_step = wind_longest_step(wind);
}

static Program *forces(Wind *wind) {
    if (!wind->forces_program) {
        wind->forces_program = grid_program(wind->grid, "wind/forces.cl", "");
    }
    return wind->forces_program;
}

void wind_push(Wind *wind, Vec3 centre, double radius, Vec3 velocity) {
    const Grid *grid = wind->grid;
    const Layout *layout = &grid->layout;
    Push push = {.size = {1, 1, 1}, .radius = (float)radius};
    vec3_to_floats(centre, push.centre);
    vec3_to_floats(velocity, push.velocity);
    FOR_EACH_AXIS(axis, layout) {
        const double faces = layout->size[axis] + 1;
        const double reach = push_reach * radius;
        push.corner[axis] = (int)clamp(centre.at[axis] - reach, 0, faces);
        push.size[axis] = (int)clamp(centre.at[axis] + reach + 1, 0, faces) - push.corner[axis];
        wind->governor.pushed += fabs(velocity.at[axis]);
    }
    LAUNCH(forces(wind), "push_air", range_box(layout, push.size), LAYOUT(layout),
           XYZ(grid->velocity), XYZ(projection_conductance(&wind->projection)),
           BY_VALUE(Push, &push));
}

/* Air that is suddenly stopped or let through is as good as pushed by its own speed. */
void wind_brace(Wind *wind) {
    wind->governor.pushed += wind->sides.fastest / READING_LAG;
    wind->steps_since_stale = STEPS_BETWEEN_COARSENINGS;
}

double wind_longest_step(const Wind *wind) {
    return governor_longest_step(&wind->governor);
}

static void follow_openings(Wind *wind) {
    const bool changed = wind->open_revision != wind->grid->open_revision;
    wind->open_revision = wind->grid->open_revision;
    wind->steps_since_stale += changed || wind->steps_since_stale > 0;
    const bool overdue = wind->steps_since_stale >= STEPS_BETWEEN_COARSENINGS;
    if (changed || overdue) {
        projection_update(&wind->projection, overdue);
    }
    wind->steps_since_stale = overdue ? 0 : wind->steps_since_stale;
}

static void confine_vorticity(Wind *wind, double seconds) {
    const Grid *grid = wind->grid;
    const Layout *layout = &grid->layout;
    Buffer *const *field = grid->scratch;
    Buffer *magnitude = grid->scratch[AXIS_COUNT];
    LAUNCH(forces(wind), "find_vorticity", range_faces(layout), LAYOUT(layout), XYZ(field),
           magnitude, XYZ(grid->velocity));
    grid_extend(grid, magnitude);
    LAUNCH(forces(wind), "find_confinement", range_faces(layout), LAYOUT(layout), XYZ(field),
           magnitude);
    FOR_EACH_AXIS(axis, layout) {
        grid_extend(grid, field[axis]);
        LAUNCH(forces(wind), "accelerate", range_faces(layout), LAYOUT(layout),
               grid->velocity[axis], field[axis], projection_conductance(&wind->projection)[axis],
               layout->stride[axis], seconds * wind->settings->confinement);
    }
}

static void apply_forces(Wind *wind, double seconds) {
    const bool confines = wind->settings->confinement > 0;
    if (confines) {
        confine_vorticity(wind, seconds);
    }
    if (confines || wind->governor.pushed > 0) {
        sides_fill(&wind->sides, wind->grid->velocity, 1);
    }
}

static void advect_stage(const Wind *wind, const char *kernel, Buffer *const *from,
                         Buffer *const *to, double seconds) {
    const Grid *grid = wind->grid;
    const double cell = grid->shape.cell;
    LAUNCH(wind->advect_program, kernel, range_faces(&grid->layout), LAYOUT(&grid->layout), XYZ(to),
           XYZ(grid->velocity), XYZ(from), XYZ(projection_conductance(&wind->projection)),
           wind->projection.pressure, seconds / cell, wind->settings->viscosity / cell);
}

/* Three stages, all under one pressure: second order in time. Going half way in the first stage,
 * not a third, is what lets central stages take nearly as long a step as upwind ones. */
static void advect(Wind *wind, double seconds) {
    Grid *grid = wind->grid;
    Buffer **odd = grid->scratch;
    Buffer **even = grid->scratch + AXIS_COUNT;
    advect_stage(wind, "advect_central", grid->velocity, odd, seconds / 2);
    sides_fill(&wind->sides, odd, 1);
    advect_stage(wind, "advect_central", odd, even, seconds / 2);
    sides_fill(&wind->sides, even, 2);
    advect_stage(wind, "advect_upwind", even, odd, seconds);
    sides_fill(&wind->sides, odd, 0);
    FOR_EACH_AXIS(axis, &grid->layout) {
        Buffer *old = grid->velocity[axis];
        grid->velocity[axis] = odd[axis];
        odd[axis] = old;
    }
}

static void project(Wind *wind, double seconds) {
    projection_begin(&wind->projection);
    for (int cycle = governor_cycles(&wind->governor); cycle > 0; cycle--) {
        projection_cycle(&wind->projection);
    }
    projection_end(&wind->projection, seconds);
}

bool wind_step(Wind *wind, double seconds) {
    follow_openings(wind);
    apply_forces(wind, seconds);
    advect(wind, seconds);
    project(wind, seconds);
    projection_find_speed(&wind->projection);
    wind->last_step = seconds;
    return governor_record(&wind->governor, wind->projection.scalars, seconds,
                           wind->projection.cycles);
}

double wind_divergence(Wind *wind) {
    projection_begin(&wind->projection);
    return projection_residual(&wind->projection) * wind->last_step / wind->grid->shape.cell;
}

void wind_list_state(const Wind *wind, FieldList *fields) {
    static const char *const names[] = {"u", "v", "w"};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        field_list_add(fields, (Field){names[axis], FIELD_GRID, wind->grid->velocity[axis], axis});
    }
    field_list_add(fields,
                   (Field){"pressure", FIELD_GRID, wind->projection.pressure, CELL_CENTRED});
}
