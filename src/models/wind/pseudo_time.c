#include "models/wind/pseudo_time.h"

#include "models/wind/advection.h"
#include "models/wind/wind.h"

#include <stdlib.h>
static double E(const char *name, double value) {
    return getenv(name) ? atof(getenv(name)) : value;
}

/* Steps in time cross about this many cells, and the wall function's limits go by theirs. */
static const double usual_courant = 0.7;

static Program *program_of(Wind *wind) {
    if (!wind->pseudo_time_program) {
        wind->pseudo_time_program =
            grid_stencil_program(wind->grid, "models/wind/pseudo_time.cl", "");
    }
    return wind->pseudo_time_program;
}

static Buffer *const *free_faces(const Wind *wind) {
    return projection_conductance(&wind->projection);
}

static double norm_of(Wind *wind, Buffer *const *vector, Buffer *spare) {
    const Grid *grid = wind->grid;
    float sum = 0;
    LAUNCH(program_of(wind), "find_squares", range_cells(&grid->layout), LAYOUT(&grid->layout),
           spare, XYZ(vector), projection_air(&wind->projection));
    grid_reduce_dot(grid, spare, spare, (Slot){wind->projection.scalars, SCALAR_SUMS});
    buffer_read(wind->projection.scalars, SCALAR_SUMS * sizeof sum, &sum, sizeof sum);
    return pow(sum / (double)layout_cells(&grid->domain), 0.25);
}

double pseudo_time_speed(Wind *wind) {
    return norm_of(wind, wind->grid->velocity, wind->grid->scratch[0]);
}

/* Of the eddies, and of the walls too if those are wanted. */
static void find_forces(Wind *wind, double speed, bool with_walls) {
    TurbulenceModel *turbulence = &wind->turbulence;
    FOR_EACH_AXIS(axis, &wind->grid->layout) {
        buffer_clear(turbulence->force[axis]);
    }
    wall_function_apply(&turbulence->walls, turbulence->energy, turbulence->force,
                        usual_courant * wind->grid->shape.cell / speed);
    boundary_fill(&wind->conditions, wind->grid->velocity, 2);
    turbulence_find_force(turbulence, with_walls);
}

/* Returns the scratch arrays that hold the change. */
static Buffer *const *solve_momentum(Wind *wind, double inertia) {
    const Grid *grid = wind->grid;
    const Layout *layout = &grid->layout;
    const TurbulenceModel *turbulence = &wind->turbulence;
    Buffer *const *change = grid->scratch;
    Buffer *const *other = grid->scratch + AXIS_COUNT;
    /* Free faces on the top reach into a plane that no sweep writes. */
    for (int index = 0;
         wind->conditions.pairs[AXIS_Z].at[END_HIGH].kind == SIDE_OUTLET && index < SCRATCH_COUNT;
         index++) {
        buffer_clear(grid->scratch[index]);
    }
    LAUNCH(program_of(wind), "start_momentum", range_cells(layout), LAYOUT(layout), XYZ(change),
           XYZ(other), XYZ(turbulence->force), XYZ(free_faces(wind)), XYZ(grid->velocity),
           turbulence->viscosity, turbulence->lateral, inertia);
    for (int sweep = 1; sweep < E("MS", 10); sweep++) {
        FOR_EACH_AXIS(axis, layout) {
            grid_exchange_all_along(grid, layout, change, AXIS_COUNT, axis, 1);
        }
        LAUNCH(program_of(wind), "relax_momentum", range_faces(layout), LAYOUT(layout), XYZ(other),
               XYZ(change), XYZ(turbulence->force), XYZ(free_faces(wind)), XYZ(grid->velocity),
               turbulence->viscosity, turbulence->lateral, inertia);
        Buffer *const *last = change;
        change = other;
        other = last;
    }
    return change;
}

static void change_velocity(Wind *wind, Buffer *const *change, double share) {
    const Grid *grid = wind->grid;
    LAUNCH(program_of(wind), "change_velocity", range_faces(&grid->layout), LAYOUT(&grid->layout),
           XYZ(grid->velocity), XYZ(change), XYZ(free_faces(wind)), share);
}

static void project(Wind *wind, double seconds) {
    Projection *projection = &wind->projection;
    const Grid *grid = wind->grid;
    boundary_fill(&wind->conditions, grid->velocity, 0);
    projection_begin(projection);
    projection_cycle(projection);
    projection_end(projection, seconds);
    LAUNCH(program_of(wind), "correct_pressure", range_cells(&grid->layout), LAYOUT(&grid->layout),
           projection->pressure, projection_potential(projection), XYZ(grid->velocity),
           wind->turbulence.viscosity, XYZ(free_faces(wind)), projection_air(projection),
           E("PCD", 0.8));
    grid_exchange(grid, &grid->layout, projection->pressure);
}

double pseudo_time_step(Wind *wind, double speed, double courant) {
    const double cell = wind->grid->shape.cell;
    const double seconds = courant * cell / speed;
    find_forces(wind, speed, true);
    turbulence_relax(&wind->turbulence, E("KT", 2) * seconds, E("KS", 4));
    fences_find_jumps(&wind->fences, E("FT", 0.3) * seconds);
    wind_add_momentum_residual(wind);
    Buffer *const *change = solve_momentum(wind, cell / seconds);
    const double size = norm_of(wind, change, wind->turbulence.force[AXIS_X]);
    change_velocity(wind, change, 1);
    project(wind, seconds);
    return size;
}

void pseudo_time_finish(Wind *wind, double speed) {
    find_forces(wind, speed, false);
    change_velocity(wind, wind->turbulence.force, 0);
    wind_remove_divergence(wind);
}
