#include "report/charts/axis.h"

#include <math.h>

/* In steps: how far rounding may carry an end past its tick. */
static const double slack = 1e-6;

double round_step(double least) {
    const double power = pow(10, floor(log10(least)));
    const double share = least / power - slack;
    return power * (share <= 1 ? 1 : share <= 2 ? 2 : share <= 5 ? 5 : 10);
}

Axis axis_between(double low, double high, double most_steps) {
    if (!(high - low > 1e-12 * fmax(1, fabs(low)))) {
        low = isfinite(low) ? low : 0;
        high = low + 1;
    }
    return (Axis){low, high, round_step((high - low) / most_steps)};
}

Axis axis_around(double low, double high, double most_steps) {
    const Axis axis = axis_between(low, high, most_steps);
    return (Axis){axis.step * floor(axis.low / axis.step + slack),
                  axis.step * ceil(axis.high / axis.step - slack), axis.step};
}

static double first_tick(const Axis *axis) {
    return ceil(axis->low / axis->step - slack);
}

int axis_tick_count(const Axis *axis) {
    return (int)(floor(axis->high / axis->step + slack) - first_tick(axis)) + 1;
}

double axis_tick(const Axis *axis, int index) {
    return (first_tick(axis) + index) * axis->step + 0.0;
}

double axis_share(const Axis *axis, double value) {
    return (value - axis->low) / (axis->high - axis->low);
}

Label label_tick(double value) {
    return label_format("%.10g", value + 0.0);
}

Unit unit_for(double metres) {
    return metres < 0.02 ? (Unit){"mm", 1000} : metres < 2 ? (Unit){"cm", 100} : (Unit){"m", 1};
}
