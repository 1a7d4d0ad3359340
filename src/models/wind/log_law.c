#include "models/wind/log_law.h"

#include "models/wind/shared.h"

#include <math.h>

/* For roughness that is not small beside a cell. */
static const double least_log_law = 0.5;

double wall_log_law(double roughness, double height) {
    double fall = 0;
    while (height < DISTANCE_IN_CELLS(DISTANCE_FAR) - 1e-6) {
        const double mixing =
            (fmax(height, LEAST_MIXING_HEIGHT) + fmax(height + 1, LEAST_MIXING_HEIGHT)) / 2;
        fall += 1 / (mixing + roughness);
        height++;
    }
    return fmax(log1p(height / roughness) - fall, least_log_law);
}
