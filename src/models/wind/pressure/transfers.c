#include "models/wind/pressure/transfers.h"

#include "models/wind/pressure/smoothing.h"

void gather_level(const Grid *grid, const MultigridLevel *level, Buffer *field) {
    const int axis = grid->shape.split.axis;
    if (level->own.size[axis] < level->layout.size[axis]) {
        grid_gather_level(grid, &level->own, field);
    }
}

/* Whether the transfers to and from the next level reach into ghosts that are real cells. */
static bool halves_across_ghosts(const MultigridLevel *level) {
    return level->halving.wraps || layout_is_cut(&level->layout, level->axis);
}

static Buffer *transfer_weights(const MultigridLevel *level) {
    return level->weights ? level->weights : level->conductance[level->axis];
}

/* Along each axis that is halved from one level to its next. */
static void exchange_for_transfer(const Grid *grid, const MultigridLevel *level,
                                  const MultigridLevel *holder) {
    for (const MultigridLevel *halved = level; halved < next_of(level); halved++) {
        if (halves_across_ghosts(halved)) {
            grid_exchange_along(grid, &holder->layout, passing(holder), halved->axis);
        }
    }
}

void restrict_to_next(const Grid *grid, const MultigridLevel *level) {
    static const char *const kernels[] = {"restrict_x", "restrict_y", "restrict_z"};
    const MultigridLevel *next = next_of(level);
    const Range range = range_block(&next->own, 0);
    const ByValue halving = BY_VALUE(Halving, &level->halving);
    exchange_for_transfer(grid, level, level);
    if (skips_next(level)) {
        LAUNCH(level->transfer_program, "restrict_zy", range, LAYOUT(&next->own),
               LAYOUT(&level[1].layout), LAYOUT(&level->layout), next->right_side, passing(level),
               transfer_weights(level), level[1].weights, halving,
               BY_VALUE(Halving, &level[1].halving));
    } else {
        LAUNCH(level->transfer_program, kernels[level->axis], range, LAYOUT(&next->own),
               LAYOUT(&level->layout), next->right_side, passing(level), transfer_weights(level),
               halving);
    }
    gather_level(grid, next, next->right_side);
}

void prolong_from_next(const Grid *grid, const MultigridLevel *level) {
    static const char *const kernels[] = {"prolong_x", "prolong_y", "prolong_z"};
    const MultigridLevel *next = next_of(level);
    const Range range = range_block(&level->layout, 0);
    const ByValue halving = BY_VALUE(Halving, &level->halving);
    if (!next->sweeps) {
        exchange_for_transfer(grid, level, next);
    }
    if (skips_next(level)) {
        LAUNCH(level->transfer_program, "prolong_yz", range, LAYOUT(&next->own),
               LAYOUT(&level[1].layout), LAYOUT(&level->layout), passing(level), rough_guess(level),
               next->solution, transfer_weights(level), level[1].weights, halving,
               BY_VALUE(Halving, &level[1].halving));
    } else {
        LAUNCH(level->transfer_program, kernels[level->axis], range, LAYOUT(&next->own),
               LAYOUT(&level->layout), passing(level), level->sweeps ? rough_guess(level) : NULL,
               next->solution, transfer_weights(level), halving);
    }
}
