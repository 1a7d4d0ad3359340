#include "models/wind/pseudo_time.h"

#include "models/wind/advection.h"
#include "models/wind/wind.h"

/* A sweep carries a change by a cell, or spreads it as far. */
enum { MOMENTUM_SWEEPS = 10, TURBULENCE_SWEEPS = 4 };

/* Of the pressure's correction for advection and diffusion, which is too large along walls. */
static const double pressure_relaxation = 0.8;

/* Their steps over the velocity's. Advection keeps the wind through a fence from answering its jump
 * for a whole step. */
static const double turbulence_step_ratio = 3;
static const double fence_step_ratio = 0.3;

/* Steps in time cross about this many cells, and the wall function's limits go by theirs. */
static const double usual_courant = 0.7;

static Program *program_of(Wind *wind) {
    if (!wind->pseudo_time_program) {
        wind->pseudo_time_program = grid_wide_program(wind->grid, "models/wind/pseudo_time.cl", "");
    }
    return wind->pseudo_time_program;
}

static Buffer *const *free_faces(const Wind *wind) {
    return projection_conductance(&wind->projection);
}

/* Of the velocity, or of its change from what the force's arrays hold. */
static double norm_of(Wind *wind, bool is_change) {
    const Grid *grid = wind->grid;
    Buffer *squares = grid->scratch[0];
    float sum = 0;
    LAUNCH(program_of(wind), "find_squares", range_runs(&grid->layout), LAYOUT(&grid->layout),
           squares, XYZ(grid->velocity), XYZ(wind->turbulence.force), XYZ(free_faces(wind)),
           projection_air(&wind->projection), (int)is_change);
    grid_reduce_dot(grid, squares, squares, (Slot){wind->projection.scalars, SCALAR_SUMS});
    buffer_read(wind->projection.scalars, SCALAR_SUMS * sizeof sum, &sum, sizeof sum);
    return pow(sum / (double)layout_cells(&grid->domain), 0.25);
}

double pseudo_time_speed(Wind *wind) {
    return norm_of(wind, false);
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
    const int top = wind->conditions.pairs[AXIS_Z].at[END_HIGH].kind;
    for (int index = 0; (top == SIDE_OUTLET || top == SIDE_OPEN_TOP) && index < SCRATCH_COUNT;
         index++) {
        buffer_clear(grid->scratch[index]);
    }
    LAUNCH(program_of(wind), "start_momentum", range_runs(layout), LAYOUT(layout), XYZ(change),
           XYZ(other), XYZ(turbulence->force), XYZ(free_faces(wind)), XYZ(grid->velocity),
           turbulence->viscosity, turbulence->lateral, inertia);
    for (int sweep = 1; sweep < MOMENTUM_SWEEPS; sweep++) {
        FOR_EACH_AXIS(axis, layout) {
            grid_exchange_all_along(grid, layout, change, AXIS_COUNT, axis, 1);
        }
        LAUNCH(program_of(wind), "relax_momentum", range_runs(layout), LAYOUT(layout), XYZ(other),
               XYZ(change), XYZ(turbulence->force), XYZ(free_faces(wind)), XYZ(grid->velocity),
               turbulence->viscosity, turbulence->lateral, inertia);
        Buffer *const *last = change;
        change = other;
        other = last;
    }
    return change;
}

/* The force has been used, so its arrays take the old velocity. */
static void change_velocity(Wind *wind, Buffer *const *change) {
    const Grid *grid = wind->grid;
    LAUNCH(program_of(wind), "change_velocity", range_runs(&grid->layout), LAYOUT(&grid->layout),
           XYZ(grid->velocity), XYZ(wind->turbulence.force), XYZ(change), XYZ(free_faces(wind)));
}

static void project(Wind *wind, double seconds) {
    Projection *projection = &wind->projection;
    const Grid *grid = wind->grid;
    boundary_fill(&wind->conditions, grid->velocity, 0);
    projection_begin(projection);
    projection_cycle(projection);
    projection_end(projection, seconds);
    LAUNCH(program_of(wind), "correct_pressure", range_runs(&grid->layout), LAYOUT(&grid->layout),
           projection->pressure, projection_potential(projection), XYZ(grid->velocity),
           wind->turbulence.viscosity, XYZ(free_faces(wind)), projection_air(projection),
           pressure_relaxation);
    boundary_extend_pressure(&wind->conditions, projection->pressure, free_faces(wind), false);
    grid_exchange(grid, &grid->layout, projection->pressure);
}

double pseudo_time_step(Wind *wind, double speed, double courant) {
    const double cell = wind->grid->shape.cell;
    const double seconds = courant * cell / speed;
    find_forces(wind, speed, true);
    turbulence_relax(&wind->turbulence, turbulence_step_ratio * seconds, TURBULENCE_SWEEPS);
    fences_find_jumps(&wind->fences, fence_step_ratio * seconds);
    wind_add_momentum_residual(wind);
    change_velocity(wind, solve_momentum(wind, cell / seconds));
    project(wind, seconds);
    return norm_of(wind, true);
}

void pseudo_time_finish(Wind *wind, double speed) {
    const Grid *grid = wind->grid;
    find_forces(wind, speed, false);
    FOR_EACH_AXIS(axis, &grid->layout) {
        LAUNCH(program_of(wind), "clear_closed_faces", range_runs(&grid->layout),
               LAYOUT(&grid->layout), grid->velocity[axis], free_faces(wind)[axis]);
    }
    wind_remove_divergence(wind);
}
