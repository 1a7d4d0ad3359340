#include "models/movers/movers.h"

double mover_greatest_move(const Mover *mover, const Transform *from, const Transform *to) {
    double greatest = 0;
    for (int index = 0; index < CORNER_COUNT; index++) {
        const Vec3 corner = corner_of(&mover->bounds, index);
        greatest = fmax(greatest, vec3_length(vec3_subtract(transform_point(to, corner),
                                                            transform_point(from, corner))));
    }
    return greatest;
}

/* Half way between the next place and the last, if the step were repeated either way. */
Transform mover_velocity(const Mover *mover, double seconds) {
    const Transform back = transform_invert(&mover->before);
    const Transform onwards = transform_compose(&mover->shift, &back);
    const Transform backwards = transform_invert(&onwards);
    return transform_blend(&onwards, 0.5 / seconds, &backwards, -0.5 / seconds);
}
