#include "models/wind/step_control.h"

#include "models/wind/shared.h"

/* By von Neumann's analysis the stages are stable up to 1.44 for the Courant numbers summed over
 * the axes, and up to 2 for diffusion. The margins cover the lag. */
static const double courant_limit = 1.3;
static const double diffusion_limit = 1.8;

static const double maccormack_courant = 2;

/* Warm air is reckoned to have gathered speed over this many cells, until readings have had time to
 * catch up with it: this share of its lift is remembered from step to step. */
static const double cells_risen = 8;
static const double lift_kept = 0.9;

/* Still air has no limit of its own; this keeps its steps finite. In m/s. */
static const double slowest_speed = 0.1;

/* The solver aims this far inside the tolerance, as the next steps may be harder than those read.
 */
static const double tolerance_share = 0.5;

/* |div u| dt to reckon with after a jolt, while the pressure is still that of the old flow. */
static const double jolt_divergence = 0.2;

/* What a step leaves undone burdens the next ones, so stopping a cycle earlier would in time leave
 * about this many times what that cycle left now. */
static const double carry_over = 2;

/* A cautious figure for how much a cycle divides the residual by. */
static const double gain_per_cycle = 8;

void governor_set_least_speed(Governor *governor, double speed) {
    governor->least_speed = fmax(speed, slowest_speed);
}

void governor_init(Governor *governor, const Grid *grid, const WindSettings *settings,
                   double least_speed, double speed) {
    *governor = (Governor){.shape = &grid->shape, .settings = settings, .speed = speed};
    governor_set_least_speed(governor, least_speed);
    for (int index = 0; index < READING_LAG; index++) {
        governor->readings[index].readback =
            readback_create(grid->device, SCALAR_COUNT * sizeof(float));
    }
}

/* Speed from pushes that no reading has shown yet. */
static double unread_speed(const Governor *governor) {
    double sum = governor->pushed;
    for (int index = 0; index < READING_LAG; index++) {
        sum += governor->readings[index].pushed;
    }
    return sum;
}

/* MacCormack's steps do not answer to the flow at all. They go by the wind that arrives, or in
 * still air by a stir that would cross the domain's height in a couple of seconds. */
static double longest_for_advection(const Governor *governor) {
    const GridShape *shape = governor->shape;
    if (governor->settings->advection == ADVECTION_MACCORMACK) {
        const double stir = shape->size[AXIS_Z] * shape->cell / 2;
        const double speed = governor->least_speed > slowest_speed ? governor->least_speed : stir;
        return maccormack_courant * shape->cell / speed;
    }
    const double rising = sqrt(2 * governor->lift * cells_risen * shape->cell);
    return courant_limit * shape->cell /
           (hypot(fmax(governor->speed, governor->least_speed), rising) + unread_speed(governor));
}

double governor_longest_step(const Governor *governor) {
    const double cell = governor->shape->cell;
    const double diffusion =
        4 * governor->shape->dimensions * governor->settings->viscosity / (cell * cell);
    return 1 / (1 / longest_for_advection(governor) + diffusion / diffusion_limit);
}

static int cycles_to_reduce(const Governor *governor, double divergence) {
    const double excess = divergence / (tolerance_share * governor->settings->tolerance);
    return excess > 1 ? (int)fmin(ceil(log(excess) / log(gain_per_cycle)), MOST_CYCLES) : 0;
}

void governor_note_jolt(Governor *governor, double speed) {
    /* As a push, it outlasts the readings that are still on their way. */
    governor->pushed += fmax(speed - governor->speed - unread_speed(governor), 0);
    for (int index = 0; index < CYCLE_MEMORY; index++) {
        governor->needs[index] =
            max_int(governor->needs[index], cycles_to_reduce(governor, jolt_divergence));
    }
}

void governor_scale(Governor *governor, double factor) {
    governor->speed *= factor;
    governor->pushed *= factor;
    for (int index = 0; index < READING_LAG; index++) {
        governor->readings[index].pushed *= factor;
        governor->readings[index].scale *= factor;
    }
}

int governor_cycles(const Governor *governor) {
    /* Before the first reading, and after a push, reckon with a divergence as large as can be. */
    const double unread =
        governor->steps < READING_LAG
            ? courant_limit
            : unread_speed(governor) * governor_longest_step(governor) / governor->shape->cell;
    int cycles = max_int(cycles_to_reduce(governor, unread), 1);
    for (int index = 0; index < CYCLE_MEMORY; index++) {
        cycles = max_int(cycles, governor->needs[index]);
    }
    return min_int(cycles, MOST_CYCLES);
}

static void take_in(Governor *governor, Reading *reading, const float *scalars) {
    const double to_divergence = reading->seconds / governor->shape->cell / FACE_OPEN;
    int need = 0;
    int short_by = 0;
    do {
        const double divergence = scalars[SCALAR_RESIDUAL + need++] * to_divergence;
        short_by =
            cycles_to_reduce(governor, divergence * (need < reading->cycles ? carry_over : 1));
    } while (short_by > 0 && need < reading->cycles);
    governor->needs[governor->steps % CYCLE_MEMORY] = need + short_by;
    governor->divergence = scalars[SCALAR_RESIDUAL + reading->cycles - 1] * to_divergence;
    governor->speed = scalars[SCALAR_SPEED] * reading->scale;
    reading->pushed = 0;
}

bool governor_record(Governor *governor, const Buffer *scalars, double seconds, int cycles) {
    Reading *newest = &governor->readings[governor->steps++ % READING_LAG];
    *newest = (Reading){newest->readback, cycles, seconds, governor->pushed, 1};
    governor->pushed = 0;
    governor->lift *= lift_kept;
    readback_start(newest->readback, scalars);

    Reading *due = &governor->readings[governor->steps % READING_LAG];
    const float *read = due->cycles ? readback_wait(due->readback) : NULL;
    if (read) {
        take_in(governor, due, read);
    }
    return governor->speed < ABSURD_SPEED;
}
