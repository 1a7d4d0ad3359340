#include "models/wind/pressure/multigrid.h"

#include "models/wind/pressure/smoothing.h"
#include "models/wind/pressure/transfers.h"

/* Transfers reach this far beyond a block boundary, so no block of a smoothed level may be much
 * thinner. */
enum { HALO_GHOSTS = 2, THINNEST_LEVEL = 2 * HALO_GHOSTS };

/* A level costs less to repeat than to exchange if it has this share of a block's cells, or so few.
 */
static const double largest_whole_share = 1.0 / 32;
static const double few_cells = 4096;

/* z counts from the top, so that the coarsest cells lie in the air and not in the ground. */
static Halving halving_of(const Layout *layout, int axis) {
    const bool even = layout->size[axis] % 2 == 0;
    const bool periodic = layout->periodic[axis];
    return (Halving){.phase = axis == AXIS_Z ? even && !periodic : layout->offset[axis] % 2,
                     .wraps = periodic && even};
}

/* Whether every rank is to hold all of the level that ends so many rounds. */
static bool is_held_whole(const Layout *finest, Split split, int rounds) {
    const int thinnest = finest->whole[split.axis] / (split.cuts + 1) >> rounds;
    const Layout domain = layout_domain(finest);
    const double cells = (double)layout_cells(&domain);
    const double most = fmax(largest_whole_share * cells / (split.cuts + 1), few_cells);
    return thinnest < THINNEST_LEVEL || ldexp(cells, -rounds * layout_dimensions(finest)) <= most;
}

/* The levels are the same however many ranks there are. Each has its block of the finer ones. From
 * some level on, they gather the right side instead, and each does all the rest. */
static int plan_multigrid(const Layout *finest, Split split, MultigridLevel *levels) {
    MultigridLevel *level = levels;
    *level = (MultigridLevel){.layout = *finest, .own = *finest, .sweeps = FINEST_SWEEPS};
    int size[AXIS_COUNT] = {XYZ(finest->whole)};
    for (int rounds = 1; size[AXIS_X] > 1 || size[AXIS_Y] > 1 || size[AXIS_Z] > 1; rounds++) {
        int start = level->layout.offset[split.axis];
        int end = start + level->layout.size[split.axis];
        Layout whole = {0};
        for (int axis = AXIS_Z; axis >= AXIS_X; axis--) {
            if (size[axis] > 1) {
                size[axis] = (size[axis] + 1) / 2;
                start = axis == split.axis ? (start + 1) / 2 : start;
                end = axis == split.axis ? (end + 1) / 2 : end;
                level->axis = axis;
                level->halving = halving_of(&level->layout, axis);
                whole = layout_make(layout_dimensions(finest), size, finest->periodic, 1, 1);
                const Layout block = layout_block(&whole, split.axis, start, end, HALO_GHOSTS);
                *++level = (MultigridLevel){.layout = block, .own = block};
            }
        }
        level->sweeps = COARSE_SWEEPS;
        if (is_held_whole(finest, split, rounds)) {
            level->layout = whole;
            level->own = layout_window(&whole, split.axis, start, end);
        }
    }
    return (int)(level - levels) + 1;
}

/* Such a level is always held whole. */
static int find_first_coarse(const MultigridLevel *levels) {
    int index = 1;
    while (!levels[index].sweeps || layout_is_cut(&levels[index].layout, AXIS_X) ||
           layout_is_cut(&levels[index].layout, AXIS_Y) ||
           (double)layout_cells(&levels[index].layout) > few_cells) {
        index++;
    }
    return index;
}

static bool fits_scratch(const MultigridLevel *levels, int index) {
    return layout_length(&levels[index].layout) <= layout_length(&levels->layout);
}

/* The largest level that values are stored for on their way, if it is not smoothed; else NULL. */
static const MultigridLevel *passing_in_scratch(const Multigrid *multigrid) {
    const MultigridLevel *level = next_of(multigrid->levels);
    return level->is_in_scratch ? level : NULL;
}

/* Gives an array for a level, or a view of that size. Without a grid it only counts the bytes. */
typedef struct Allocator {
    const Grid *grid;
    double bytes;
} Allocator;

static Buffer *allocate(Allocator *allocator, const MultigridLevel *level, size_t element_bytes,
                        bool is_view) {
    const size_t bytes = layout_length(&level->layout) * element_bytes;
    allocator->bytes += is_view ? 0 : (double)bytes;
    return allocator->grid
               ? (is_view ? buffer_create_view : buffer_create)(allocator->grid->device, bytes)
               : NULL;
}

static double allocate_levels(Multigrid *multigrid) {
    Allocator allocator = {multigrid->grid, 0};
    for (int index = 0; index < multigrid->level_count; index++) {
        MultigridLevel *level = &multigrid->levels[index];
        const size_t conductance_bytes = index == 0 ? 1 : sizeof(float);
        const bool has_weights = !level->sweeps && index < multigrid->first_coarse;
        level->is_in_scratch = has_weights && fits_scratch(multigrid->levels, index);
        FOR_EACH_AXIS(axis, &level->layout) {
            level->conductance[axis] =
                allocate(&allocator, level, conductance_bytes, level->is_in_scratch);
        }
        level->weights = has_weights ? allocate(&allocator, level, 1, false) : NULL;
        level->air = level->sweeps ? allocate(&allocator, level, conductance_bytes, false) : NULL;
        if (index > 0 && index <= multigrid->first_coarse && !skips_next(level - 1)) {
            level->right_side =
                allocate(&allocator, level, sizeof(float), level == passing_in_scratch(multigrid));
            level->solution = level->sweeps ? allocate(&allocator, level, sizeof(float), false)
                                            : level->right_side;
            level->spare = level->sweeps ? allocate(&allocator, level, sizeof(float), false) : NULL;
        }
    }
    return allocator.bytes;
}

double multigrid_bytes(const Layout *layout, Split split) {
    Multigrid plan = {0};
    plan.level_count = plan_multigrid(layout, split, plan.levels);
    plan.first_coarse = find_first_coarse(plan.levels);
    return allocate_levels(&plan) + coarse_cycle_bytes(plan.levels + plan.first_coarse,
                                                       plan.level_count - plan.first_coarse);
}

void multigrid_init(Multigrid *multigrid, const Grid *grid) {
    static const char *const types[] = {"-DCONDUCTANCE=uchar", "-DCONDUCTANCE=float"};
    multigrid->grid = grid;
    multigrid->level_count = plan_multigrid(&grid->layout, grid->shape.split, multigrid->levels);
    const int first_coarse = multigrid->first_coarse = find_first_coarse(multigrid->levels);
    allocate_levels(multigrid);
    Program *programs[2];
    Program *smoothing_programs[2];
    for (int type = 0; type < 2; type++) {
        programs[type] = grid_program(grid, "models/wind/pressure/multigrid.cl", types[type]);
        smoothing_programs[type] =
            grid_wide_program(grid, "models/wind/pressure/smooth.cl", types[type]);
    }
    for (int index = 0; index < multigrid->level_count; index++) {
        multigrid->levels[index].program = programs[index > 0];
        multigrid->levels[index].transfer_program =
            programs[index > 0 && !multigrid->levels[index].weights];
        multigrid->levels[index].smoothing_program = smoothing_programs[index > 0];
    }
    coarse_cycle_init(&multigrid->coarse, grid, multigrid->levels + first_coarse,
                      multigrid->level_count - first_coarse);
}

static void find_air(const MultigridLevel *level) {
    LAUNCH(level->program, "find_air", range_block(&level->layout, 0), LAYOUT(&level->layout),
           level->air, XYZ(level->conductance));
}

void multigrid_update_finest(const Multigrid *multigrid) {
    find_air(&multigrid->levels[0]);
}

void multigrid_follow_conductances(const Multigrid *multigrid) {
    for (int index = 0; index < multigrid->level_count; index++) {
        if (multigrid->levels[index].sweeps) {
            find_air(&multigrid->levels[index]);
        }
    }
    coarse_cycle_follow_levels(&multigrid->coarse);
}

static void coarsen(const MultigridLevel *fine, const MultigridLevel *coarse, int normal) {
    const Range range = range_block(&coarse->own, 1);
    const ByValue halving = BY_VALUE(Halving, &fine->halving);
    if (normal == fine->axis) {
        LAUNCH(fine->program, "coarsen_along", range, LAYOUT(&coarse->own), LAYOUT(&fine->layout),
               coarse->conductance[normal], fine->conductance[normal], halving, fine->axis);
    } else {
        LAUNCH(fine->program, "coarsen_across", range, LAYOUT(&coarse->own), LAYOUT(&fine->layout),
               coarse->conductance[normal], fine->conductance[normal],
               fine->conductance[fine->axis], halving, fine->axis, normal);
    }
}

static void find_weights(const Grid *grid, const MultigridLevel *level) {
    LAUNCH(level->program, "find_weights", range_block(&level->layout, 1), LAYOUT(&level->layout),
           level->weights, level->conductance[level->axis], BY_VALUE(Halving, &level->halving),
           level->axis);
    grid_exchange(grid, &level->layout, level->weights);
}

void multigrid_update_coarse(const Multigrid *multigrid) {
    const Grid *grid = multigrid->grid;
    for (int index = 1; index < multigrid->level_count; index++) {
        const MultigridLevel *level = &multigrid->levels[index];
        FOR_EACH_AXIS(normal, &level->layout) {
            if (level->is_in_scratch) {
                buffer_point_view(level->conductance[normal],
                                  grid->scratch[index % 2 * AXIS_COUNT + normal]);
                buffer_clear(level->conductance[normal]);
            }
            coarsen(level - 1, level, normal);
            gather_level(grid, level, level->conductance[normal]);
            grid_exchange(grid, &level->layout, level->conductance[normal]);
        }
        if (level->sweeps) {
            find_air(level);
        } else if (level->weights) {
            find_weights(grid, level);
        }
    }
    coarse_cycle_follow_levels(&multigrid->coarse);
}

void multigrid_cycle(Multigrid *multigrid, Buffer *right_side, Buffer *solution, Buffer *spare) {
    MultigridLevel *first = multigrid->levels;
    const MultigridLevel *last = first + multigrid->first_coarse;
    first->right_side = right_side;
    first->solution = solution;
    first->spare = spare;
    const MultigridLevel *borrower = passing_in_scratch(multigrid);
    if (borrower) {
        buffer_point_view(borrower->right_side, multigrid->grid->scratch[SCRATCH_COUNT - 1]);
        buffer_clear(borrower->right_side);
    }
    for (const MultigridLevel *level = first; level < last; level = next_of(level)) {
        if (level->sweeps) {
            smooth_going_down(multigrid->grid, level);
        }
        restrict_to_next(multigrid->grid, level);
    }
    coarse_cycle_run(&multigrid->coarse);
    for (const MultigridLevel *level = last; level-- > first;) {
        level -= level > first && skips_next(level - 1);
        prolong_from_next(multigrid->grid, level);
        if (level->sweeps) {
            smooth_going_up(multigrid->grid, level);
        }
    }
}
