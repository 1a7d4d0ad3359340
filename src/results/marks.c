#include "results/marks.h"

#include <stdlib.h>

bool mark_crosses(const Mark *mark, size_t point, double y, Vec3 *crossing) {
    const Vec3 from = mark->points[point - 1];
    const Vec3 to = mark->points[point];
    if ((from.y <= y) == (to.y <= y)) {
        return false;
    }
    *crossing = vec3_lerp(from, to, (y - from.y) / (to.y - from.y));
    return true;
}

void marks_free(Marks *marks) {
    for (size_t index = 0; index < marks->count; index++) {
        free(marks->at[index].points);
    }
    free(marks->at);
    *marks = (Marks){0};
}
