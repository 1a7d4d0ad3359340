#include "wind/wind.h"

#include "wind/advection.h"
#include "wind/blob.h"

/* Snow changes the openings a little every step, and the coarse levels are dear to rebuild. */
enum { STEPS_BETWEEN_COARSENINGS = 64 };

double wind_bytes(const Layout *layout) {
    return (double)layout_length(layout) * sizeof(float) + multigrid_bytes(layout);
}

/* Projects to well within the tolerance, as an impulse that leaves the pressure alone, and returns
 * the largest |u| + |v| + |w|. It waits for the device. */
static double redirect_flow(Wind *wind, double speed_scale) {
    Projection *projection = &wind->projection;
    const double enough = 0.1 * wind->settings->tolerance * speed_scale;
    projection_begin(projection);
    do {
        projection_cycle(projection);
    } while (projection_residual(projection) > enough && projection->cycles < MOST_CYCLES);
    projection_end(projection, INFINITY);

    float speed = 0;
    projection_find_speed(projection);
    buffer_read(projection->scalars, SCALAR_SPEED * sizeof speed, &speed, sizeof speed);
    return speed;
}

void wind_init(Wind *wind, Grid *grid, const BoundarySettings *boundaries,
               const WindSettings *settings) {
    *wind = (Wind){.grid = grid, .settings = settings, .open_revision = grid->open_revision};
    sides_init(&wind->sides, grid, boundaries, settings);
    projection_init(&wind->projection, grid, &wind->sides);
    sides_blow_through(&wind->sides, projection_conductance(&wind->projection));
    const double speed = redirect_flow(wind, wind->sides.fastest);
    governor_init(&wind->governor, grid, settings, wind->sides.fastest, speed);
    wind->last_step = wind_longest_step(wind);
}

void wind_follow_settings(Wind *wind, const BoundarySettings *boundaries) {
    sides_update(&wind->sides, boundaries, wind->settings);
    governor_set_least_speed(&wind->governor, wind->sides.fastest);
    wind_brace(wind);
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
    Blob push = blob_make(layout, centre, radius, 1, 1);
    vec3_to_floats(velocity, push.amount);
    FOR_EACH_AXIS(axis, layout) {
        wind->governor.pushed += fabs(velocity.at[axis]);
    }
    wind->stirred = true;
    LAUNCH(forces(wind), "push_air", range_box(layout, push.size), LAYOUT(layout),
           XYZ(grid->velocity), XYZ(projection_conductance(&wind->projection)),
           BY_VALUE(Blob, &push));
}

void wind_brace(Wind *wind) {
    wind->jolted = true;
}

void wind_absorb_jolt(Wind *wind) {
    if (!wind->jolted) {
        return;
    }
    wind->jolted = false;
    wind->open_revision = wind->grid->open_revision;
    wind->steps_since_stale = 0;
    projection_update(&wind->projection, true);
    sides_fill(&wind->sides, wind->grid->velocity, 1);
    const Governor *governor = &wind->governor;
    const double scale = fmax(governor->speed, governor->least_speed) + governor->pushed;
    governor_note_jolt(&wind->governor, redirect_flow(wind, scale));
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
    if (confines || wind->stirred) {
        sides_fill(&wind->sides, wind->grid->velocity, 1);
    }
    wind->stirred = false;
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
    wind_advect(wind, seconds);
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
