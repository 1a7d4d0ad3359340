/* Boxes along the axes. */
#ifndef BASE_BOUNDS_H
#define BASE_BOUNDS_H

#include "base/maths.h"

typedef struct Bounds {
    Vec3 low;
    Vec3 high;
} Bounds;

/* Round nothing, until they are given a point to hold. */
Bounds bounds_empty(void);
bool bounds_are_empty(const Bounds *bounds);
void bounds_hold(Bounds *bounds, Vec3 point);

/* The least bounds round some points, widened by a margin. */
Bounds bounds_round(const Vec3 *points, size_t count, double margin);

/* The least bounds round other bounds, once those are transformed. */
Bounds bounds_moved(const Bounds *bounds, const Transform *transform, double margin);

bool bounds_meet(const Bounds *a, const Bounds *b);
Bounds bounds_overlap(Bounds a, const Bounds *b);

Vec3 bounds_centre(const Bounds *bounds);
Vec3 bounds_size(const Bounds *bounds);

/* Half the diagonal. */
double bounds_radius(const Bounds *bounds);

/* Bit `axis` of the index chooses the high side. */
enum { CORNER_COUNT = 8 };
Vec3 corner_of(const Bounds *bounds, int index);

#endif
