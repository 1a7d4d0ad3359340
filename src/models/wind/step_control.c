#include "models/wind/step_control.h"

#include "models/wind/shared.h"

/* By von Neumann's analysis the stages are stable up to 1.44 for the Courant numbers summed over
 * the axes, or 1.63 if all are upwind, and up to 2 for diffusion. The margins cover the lag. */
static const double courant_limit = 1.3;
static const double upwind_courant_limit = 1.45;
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

/* |div u| dt to reckon with after a reprojection, while the pressure is still that of the old flow.
 */
static const double reprojection_divergence = 0.2;

/* What a step leaves undone burdens the next ones, so stopping a cycle earlier would in time leave
 * about this many times what that cycle left now. */
static const double carry_over = 2;

/* A cautious figure for how much a cycle divides the residual by. */
static const double gain_per_cycle = 8;

void step_control_set_least_speed(StepControl *step_control, double speed) {
    step_control->least_speed = fmax(speed, slowest_speed);
}

void step_control_init(StepControl *step_control, const Grid *grid, const WindSettings *settings,
                       double least_speed, double speed) {
    *step_control = (StepControl){.shape = &grid->shape, .settings = settings, .speed = speed};
    step_control_set_least_speed(step_control, least_speed);
    for (int index = 0; index < READING_LAG; index++) {
        step_control->readings[index].readback =
            readback_create(grid->device, SCALAR_COUNT * sizeof(float));
    }
}

/* Speed from pushes that no reading has shown yet. */
static double unread_speed(const StepControl *step_control) {
    double sum = step_control->pushed;
    for (int index = 0; index < READING_LAG; index++) {
        sum += step_control->readings[index].pushed;
    }
    return sum;
}

/* MacCormack's steps do not answer to the flow at all. They go by the wind that arrives, or in
 * still air by a stir that would cross the domain's height in a couple of seconds. */
static double longest_for_advection(const StepControl *step_control) {
    const GridShape *shape = step_control->shape;
    if (step_control->settings->advection == ADVECTION_MACCORMACK) {
        const double stir = shape->size[AXIS_Z] * shape->cell / 2;
        const double speed =
            step_control->least_speed > slowest_speed ? step_control->least_speed : stir;
        return maccormack_courant * shape->cell / speed;
    }
    const double rising = sqrt(2 * step_control->buoyancy * cells_risen * shape->cell);
    return (wind_has_upwind_stages(step_control->settings) ? upwind_courant_limit : courant_limit) *
           shape->cell /
           (hypot(fmax(step_control->speed, step_control->least_speed), rising) +
            unread_speed(step_control));
}

double step_control_longest_step(const StepControl *step_control) {
    const double cell = step_control->shape->cell;
    const double diffusion =
        4 * step_control->shape->dimensions * step_control->settings->viscosity / (cell * cell);
    return 1 / (1 / longest_for_advection(step_control) + diffusion / diffusion_limit);
}

static int cycles_to_reduce(const StepControl *step_control, double divergence) {
    const double excess = divergence / (tolerance_share * step_control->settings->tolerance);
    return excess > 1 ? (int)fmin(ceil(log(excess) / log(gain_per_cycle)), MOST_CYCLES) : 0;
}

void step_control_restart(StepControl *step_control, double speed) {
    /* As a push, it outlasts the readings that are still on their way. */
    step_control->pushed += fmax(speed - step_control->speed - unread_speed(step_control), 0);
    for (int index = 0; index < CYCLE_MEMORY; index++) {
        step_control->needs[index] = max_int(
            step_control->needs[index], cycles_to_reduce(step_control, reprojection_divergence));
    }
}

void step_control_scale(StepControl *step_control, double factor) {
    step_control->speed *= factor;
    step_control->pushed *= factor;
    for (int index = 0; index < READING_LAG; index++) {
        step_control->readings[index].pushed *= factor;
        step_control->readings[index].scale *= factor;
    }
}

int step_control_cycles(const StepControl *step_control) {
    /* Before the first reading, and after a push, reckon with a divergence as large as can be. */
    const double unread = step_control->steps < READING_LAG
                              ? courant_limit
                              : unread_speed(step_control) *
                                    step_control_longest_step(step_control) /
                                    step_control->shape->cell;
    int cycles = max_int(cycles_to_reduce(step_control, unread), 1);
    for (int index = 0; index < CYCLE_MEMORY; index++) {
        cycles = max_int(cycles, step_control->needs[index]);
    }
    return min_int(cycles, MOST_CYCLES);
}

static void take_in(StepControl *step_control, Reading *reading, const float *scalars) {
    const double to_divergence = reading->seconds / step_control->shape->cell / FACE_OPEN;
    int need = 0;
    int short_by = 0;
    do {
        const double divergence = scalars[SCALAR_RESIDUAL + need++] * to_divergence;
        short_by =
            cycles_to_reduce(step_control, divergence * (need < reading->cycles ? carry_over : 1));
    } while (short_by > 0 && need < reading->cycles);
    step_control->needs[step_control->steps % CYCLE_MEMORY] = need + short_by;
    step_control->divergence = scalars[SCALAR_RESIDUAL + reading->cycles - 1] * to_divergence;
    step_control->speed = scalars[SCALAR_SPEED] * reading->scale;
    reading->pushed = 0;
}

bool step_control_record(StepControl *step_control, const Buffer *scalars, double seconds,
                         int cycles) {
    Reading *newest = &step_control->readings[step_control->steps++ % READING_LAG];
    *newest = (Reading){newest->readback, cycles, seconds, step_control->pushed, 1};
    step_control->pushed = 0;
    step_control->buoyancy *= lift_kept;
    readback_start(newest->readback, scalars);

    Reading *due = &step_control->readings[step_control->steps % READING_LAG];
    const float *read = due->cycles ? readback_wait(due->readback) : NULL;
    if (read) {
        take_in(step_control, due, read);
    }
    return step_control->speed < ABSURD_SPEED;
}
