/* The logarithmic law of the wall, as the grid has it. Shared by host and device. */
#ifndef GRID_LOG_LAW_H
#define GRID_LOG_LAW_H

#ifndef __OPENCL_VERSION__
#include <math.h>
#endif

/* In cells. Nearer a wall than this the eddies grow no smaller, so the speed falls off linearly,
 * which the grid can follow where the wall crosses it. From the second on, the wall function has no
 * part. */
#define LEAST_MIXING_HEIGHT 0.5f
#define WALL_LAYER 1.5f

/* For roughness that is not small beside a cell. */
#define LEAST_LOG_LAW 0.5f

/* Speed times KARMAN over u*, in a cell whose centre is `height` from a wall; both lengths are in
 * cells. It is the logarithm, but for the lowest cells, which have what the grid's own stresses
 * make of it there. */
static inline float wall_log_law(float roughness, float height) {
    float fall = 0;
    while (height < WALL_LAYER - 1e-6f) {
        const float mixing =
            (float)(fmax(height, LEAST_MIXING_HEIGHT) + fmax(height + 1, LEAST_MIXING_HEIGHT)) / 2;
        fall += 1 / (mixing + roughness);
        height += 1;
    }
    return (float)fmax(log1p(height / roughness) - fall, LEAST_LOG_LAW);
}

#endif
