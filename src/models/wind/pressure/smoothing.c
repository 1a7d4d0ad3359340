#include "models/wind/pressure/smoothing.h"

#include "base/maths.h"

/* One for each thread. It is 0 where wavefronts will not do: on a GPU, if ghosts must be filled
 * between the passes, or if there are too few planes for the threads. */
static int count_slabs(const Grid *grid, const Layout *layout, int passes) {
    const DeviceFacts *facts = device_facts(grid->device);
    const int most = layout->size[AXIS_Z] / (2 * passes + 1);
    FOR_EACH_AXIS(axis, layout) {
        if (layout->periodic[axis] || layout_is_cut(layout, axis)) {
            return 0;
        }
    }
    return facts->is_cpu && facts->compute_units <= most ? facts->compute_units : 0;
}

/* The first pass reads the guess before so many swaps. */
static void take_passes(const Grid *grid, const MultigridLevel *level, const Passes *passes,
                        int swaps) {
    const Layout *layout = &level->layout;
    const int slabs = count_slabs(grid, layout, passes->count);
    for (int between = 0; between < min_int(slabs, 2); between++) {
        LAUNCH(level->smoothing_program, "smooth_slabs", range_teams((size_t)(slabs - between)),
               LAYOUT(layout), guess_before(level, swaps), guess_before(level, swaps - 1),
               level->right_side, XYZ(level->conductance), level->air, BY_VALUE(Passes, passes),
               between);
    }
    for (int index = 0; !slabs && index < passes->count; index++) {
        const Pass *pass = &passes->at[index];
        Buffer *from = guess_before(level, swaps - index);
        Buffer *to = guess_before(level, swaps - index - 1);
        if (pass->kind != PASS_FROM_ZERO) {
            grid_wrap(grid, layout, from);
        }
        for (int part = 0; part < grid_part_count(grid, layout); part++) {
            const Layout planes = grid_begin_part(grid, layout, part);
            LAUNCH(level->smoothing_program, "smooth", range_runs(&planes), LAYOUT(&planes), to,
                   from, level->right_side, XYZ(level->conductance), level->air,
                   BY_VALUE(Pass, pass));
            if (pass->kind != PASS_RESIDUAL) {
                grid_post_part(grid, layout, part, to);
            }
        }
    }
}

void smooth_going_down(const Grid *grid, const MultigridLevel *level) {
    Passes passes = {.count = level->sweeps + 1};
    for (int sweep = 0; sweep < level->sweeps; sweep++) {
        passes.at[sweep] =
            (Pass){sweep ? PASS_SWEEP : PASS_FROM_ZERO, (float)weight_of(level, sweep)};
    }
    passes.at[level->sweeps].kind = PASS_RESIDUAL;
    take_passes(grid, level, &passes, 2 * level->sweeps + 1);
}

void smooth_going_up(const Grid *grid, const MultigridLevel *level) {
    Passes passes = {.count = level->sweeps};
    for (int sweep = 0; sweep < level->sweeps; sweep++) {
        passes.at[sweep] = (Pass){PASS_SWEEP, (float)weight_of(level, level->sweeps - 1 - sweep)};
    }
    for (int part = 0; part < grid_part_count(grid, &level->layout); part++) {
        grid_post_part(grid, &level->layout, part, passing(level));
    }
    take_passes(grid, level, &passes, level->sweeps);
    grid_finish_exchanges(grid);
    grid_wrap(grid, &level->layout, level->solution);
}
