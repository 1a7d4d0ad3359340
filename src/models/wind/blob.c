#include "models/wind/blob.h"

/* A Gaussian has fallen to 1e-4 at this many radii. */
static const double radii_reached = 3;

Blob blob_make(const Layout *layout, Vec3 centre, double radius, int detail, int extra) {
    Blob blob = {.size = {1, 1, 1}, .radius = (float)radius};
    centre = layout_place(layout, centre);
    vec3_to_floats(centre, blob.centre);
    FOR_EACH_AXIS(axis, layout) {
        const double items = layout->size[axis] * detail + extra;
        const double reach = radii_reached * radius;
        blob.corner[axis] = (int)clamp((centre.at[axis] - reach) * detail, 0, items);
        blob.size[axis] =
            (int)clamp((centre.at[axis] + reach) * detail + 1, 0, items) - blob.corner[axis];
    }
    return blob;
}
