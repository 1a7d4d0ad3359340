#include "viewer/stroke.h"

void stroke_extend(Stroke *stroke, ScreenPoint point) {
    stroke->count = min_int(stroke->count + 1, MOST_STROKE_POINTS);
    stroke->points[stroke->count - 1] = point;
}

static double leg_length(const Stroke *stroke, int leg) {
    const ScreenPoint *from = &stroke->points[leg];
    return hypot(from[1].x - from->x, from[1].y - from->y);
}

static ScreenPoint point_along(const Stroke *stroke, double distance) {
    for (int leg = 0; leg + 1 < stroke->count; leg++) {
        const double length = leg_length(stroke, leg);
        if (distance < length) {
            const ScreenPoint *from = &stroke->points[leg];
            const double share = distance / length;
            return (ScreenPoint){lerp(from->x, from[1].x, share), lerp(from->y, from[1].y, share)};
        }
        distance -= length;
    }
    return stroke->points[stroke->count - 1];
}

int stroke_divide(const Stroke *stroke, double spacing, double seconds, Dab dabs[MOST_DABS]) {
    if (stroke->count == 0) {
        return 0;
    }
    double length = 0;
    for (int leg = 0; leg + 1 < stroke->count; leg++) {
        length += leg_length(stroke, leg);
    }
    const int count = (int)clamp(ceil(length / spacing), 1, MOST_DABS);
    for (int index = 0; index < count; index++) {
        const ScreenPoint from = point_along(stroke, length * index / count);
        const ScreenPoint to = point_along(stroke, length * (index + 1) / count);
        dabs[index] = (Dab){
            .at = point_along(stroke, length * (index + 0.5) / count),
            .movement = {to.x - from.x, to.y - from.y},
            .seconds = seconds / count,
        };
    }
    return count;
}
