/* What is drawn over a map: zones, fences and probes. */
#ifndef RESULTS_MARKS_H
#define RESULTS_MARKS_H

#include "base/maths.h"

typedef enum MarkKind { MARK_ZONE, MARK_FENCE, MARK_PROBE, MARK_KIND_COUNT } MarkKind;

typedef struct Mark {
    MarkKind kind;
    const char *name;
    Vec3 *points; /* as footprint_place gives them; a zone's last is its first again */
    size_t count;
    double height; /* m, of a fence */
} Mark;

typedef struct Marks {
    Mark *at;
    size_t count;
} Marks;

/* Where the side that ends with a point, not the first, meets the upright plane at `y`. */
bool mark_crosses(const Mark *mark, size_t point, double y, Vec3 *crossing);

void marks_free(Marks *marks);

#endif
