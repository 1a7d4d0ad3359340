#include "models/wind/steady.h"

#include "base/array.h"
#include "models/wind/anderson.h"
#include "models/wind/coarse_wind.h"
#include "models/wind/pseudo_time.h"
#include "models/wind/wind.h"

/* Cells that the wind crosses in a step of pseudo-time. Longer ones gain nothing. */
static const double first_courant = 7;

/* A search has stalled once its residual has not fallen to this share for so many iterations, and
 * one more for so many cells of the grid's length. */
static const double clear_fall = 0.7;
enum { LEAST_PATIENCE = 40, CELLS_AN_ITERATION = 8 };

/* Its step is then halved, which ends a cycle that is of the iteration's own making; so many times,
 * and after a blow-up so many. */
enum { MOST_STALLS = 1, MOST_SETBACKS = 4 };
static const double absurd_residual = 3;

/* A residual that is over the first, and has grown by the second, is on its way there. */
static const double large_residual = 0.08;
static const double runaway_growth = 2;

/* An average takes so many times its patience. */
enum { AVERAGED_SPANS = 4 };

enum { ITERATIONS_BETWEEN_MIXINGS = 4 };

/* A coarser grid's flow differs from the fine one by far more than this. */
static const double coarse_tolerance = 4e-3;

/* In m/s. Slower air is still. */
static const double least_speed = 1e-3;

typedef struct Search {
    Wind *wind;
    const SteadyGoal *goal;
    Anderson anderson;
    double speed;
    double courant;
    double first_residual;
    bool runs_away;
    SteadyOutcome outcome;
} Search;

double steady_bytes(const Layout *layout) {
    return anderson_bytes(layout);
}

static int patience_of(const GridShape *shape) {
    return LEAST_PATIENCE + max_int(shape->size[AXIS_X], shape->size[AXIS_Y]) / CELLS_AN_ITERATION;
}

static void tell(const Search *search, const char *doing, double share) {
    enum { BAR_WIDTH = 24 };
    const int done = (int)(clamp(share, 0, 1) * BAR_WIDTH);
    if (search->goal->notifier) {
        notify(search->goal->notifier, FLURRY_NOTICE_ACTIVITY,
               "[%.*s%.*s] %s%s: iteration %d, residual %.1e of %.1e", done,
               "########################", BAR_WIDTH - done, "------------------------", doing,
               search->goal->name, search->outcome.iterations, search->outcome.residual,
               search->goal->tolerance);
    }
}

static void iterate(Search *search) {
    SteadyOutcome *outcome = &search->outcome;
    outcome->residual =
        pseudo_time_step(search->wind, search->speed, search->courant) / search->speed;
    outcome->has_diverged = !(outcome->residual < absurd_residual);
    outcome->iterations++;
}

static bool is_enough(const Search *search) {
    const SteadyGoal *goal = search->goal;
    const SteadyOutcome *outcome = &search->outcome;
    return outcome->iterations == goal->most_iterations ||
           (outcome->residual < goal->tolerance && outcome->iterations >= goal->least_iterations);
}

/* Until it converges, stalls or blows up. */
static bool converges(Search *search) {
    const SteadyOutcome *outcome = &search->outcome;
    const double tolerance = search->goal->tolerance;
    const int patience = patience_of(&search->wind->grid->shape);
    double least = INFINITY;
    for (int stalled = 0; stalled < patience; stalled++) {
        iterate(search);
        if (outcome->has_diverged || is_enough(search)) {
            return !outcome->has_diverged;
        }
        search->runs_away = outcome->residual > fmax(large_residual, runaway_growth * least);
        if (search->runs_away) {
            return false;
        }
        if (outcome->residual < clear_fall * least) {
            least = outcome->residual;
            stalled = 0;
        }
        if (outcome->iterations % ITERATIONS_BETWEEN_MIXINGS == 0) {
            anderson_mix(&search->anderson);
        }
        search->first_residual = fmax(search->first_residual, outcome->residual);
        tell(search, "steady wind",
             log(search->first_residual / least) / log(search->first_residual / tolerance));
    }
    return false;
}

/* With no acceleration, the flow goes through its cycles. The means take the memory of that. */
static void average(Search *search) {
    Wind *wind = search->wind;
    const TurbulenceModel *turbulence = &wind->turbulence;
    Buffer *const *const fields[] = {&wind->grid->velocity[AXIS_X], &wind->grid->velocity[AXIS_Y],
                                     &wind->grid->velocity[AXIS_Z], &wind->projection.pressure,
                                     &turbulence->energy,           &turbulence->dissipation,
                                     &turbulence->viscosity,        &turbulence->lateral};
    Buffer *means[COUNT_OF(fields)] = {0};
    for (size_t index = 0, slot = 0; index < COUNT_OF(fields); index++) {
        for (; *fields[index] && !means[index]; slot++) {
            means[index] = search->anderson.arrays[slot / AXIS_COUNT][slot % AXIS_COUNT];
        }
        buffer_clear(means[index]);
    }
    const int count = AVERAGED_SPANS * patience_of(&wind->grid->shape);
    for (int done = 1; done <= count && !search->outcome.has_diverged; done++) {
        iterate(search);
        for (size_t index = 0; index < COUNT_OF(fields); index++) {
            wind_blend(wind, means[index], 1 - 1.0 / done, *fields[index], 1.0 / done);
        }
        tell(search, "averaging the unsteady wind", (double)done / count);
    }
    for (size_t index = 0; index < COUNT_OF(fields); index++) {
        wind_blend(wind, *fields[index], 0, means[index], 1);
    }
}

/* Grid sequencing. */
static void start_from_coarser(Wind *wind, Device *device) {
    CoarseWind coarse;
    coarse_wind_init(&coarse, wind, device);
    const SteadyGoal goal = {.tolerance = coarse_tolerance};
    if (steady_solve(&coarse.wind, &goal).convergence != FLURRY_NOT_SOLVED) {
        coarse_wind_prolong(&coarse, wind);
    }
}

static void start(Wind *wind, bool is_sequenced) {
    wind_restart(wind);
    wind_reproject(wind);
    Device *device = is_sequenced && coarse_wind_is_possible(&wind->grid->shape)
                         ? device_begin_temporary(wind->grid->device)
                         : NULL;
    if (device) {
        start_from_coarser(wind, device);
        device_end_temporary(device);
        wind_remove_divergence(wind);
    }
}

static void search_from_start(Search *search) {
    SteadyOutcome *outcome = &search->outcome;
    int stalls = 0;
    for (int setbacks = 0; !converges(search); setbacks++) {
        const bool blows_up = outcome->has_diverged || search->runs_away;
        stalls += !blows_up;
        if (setbacks == MOST_SETBACKS || stalls > (search->goal->averages ? MOST_STALLS : 0)) {
            if (search->goal->averages) {
                average(search);
            }
            outcome->convergence = outcome->has_diverged ? FLURRY_NOT_SOLVED : FLURRY_AVERAGED;
            return;
        }
        if (blows_up) {
            start(search->wind, false);
        }
        search->courant /= 2;
        anderson_restart(&search->anderson);
    }
    outcome->convergence = FLURRY_CONVERGED;
}

SteadyOutcome steady_solve(Wind *wind, const SteadyGoal *goal) {
    if (goal->is_warm) {
        wind_request_reprojection(wind);
        wind_reproject(wind);
    } else {
        start(wind, true);
    }
    Search search = {.wind = wind,
                     .goal = goal,
                     .speed = fmax(pseudo_time_speed(wind), wind->conditions.fastest_wall / 2),
                     .courant = first_courant};
    Device *device = search.speed > least_speed ? device_begin_temporary(wind->grid->device) : NULL;
    if (device) {
        anderson_init(&search.anderson, &wind->projection, device);
        search_from_start(&search);
        device_end_temporary(device);
        pseudo_time_finish(wind, search.speed);
    }
    return search.outcome;
}
