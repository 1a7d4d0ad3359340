#include "models/movers/motion.h"

#include <stdlib.h>

/* The fewest steps to a swing, a turn or a trip. */
static const double steps_a_cycle = 24;

bool motion_init(Motion *motion, const MotionComponent *settings, Vec3 scale, double length) {
    const Vec3 swing = settings->amplitude;
    *motion = (Motion){.settings = *settings,
                       .amplitude = vec3(swing.x * scale.x, swing.y * scale.y, swing.z * scale.z),
                       .next_departure = settings->every.given
                                             ? settings->start.value + settings->every.value
                                             : INFINITY};
    motion->settings.waypoints = (Points){0};
    const bool done = path_make(&motion->path, settings, scale);
    motion->speed =
        settings->duration.given ? motion->path.length / settings->duration.value : settings->speed;
    motion->turning_length = clamp(length, motion->path.length / 100, motion->path.length / 8);
    return done;
}

void motion_free(Motion *motion) {
    free(motion->path.points);
}

static double trip_length(const Motion *motion) {
    const MotionComponent *settings = &motion->settings;
    const double ways = settings->repeat == REPEAT_ONCE ? 1 : settings->every.given ? 2 : INFINITY;
    return motion->path.length > 0 ? ways * motion->path.length : 0;
}

static bool has_arrived(const Motion *motion, Progress progress) {
    return progress.on_trip * motion->speed >= trip_length(motion);
}

bool motion_depart(Motion *motion, double storm_seconds) {
    if (storm_seconds < motion->next_departure || !has_arrived(motion, motion->progress)) {
        return false;
    }
    const double every = motion->settings.every.value;
    motion->next_departure += every * (floor((storm_seconds - motion->next_departure) / every) + 1);
    motion->progress.on_trip = 0;
    return true;
}

double motion_rests_until(const Motion *motion) {
    const bool has_end = isfinite(trip_length(motion));
    return has_end && !has_arrived(motion, motion->progress) ? motion->settings.start.value
                                                             : motion->next_departure;
}

static double dt_over_h_of(const Motion *motion, Interval step) {
    return motion->settings.clock == CLOCK_STORM ? step.acceleration : 1;
}

/* In wind seconds. */
static double wait_of(const Motion *motion, Interval step) {
    return fmax(motion->settings.start.value - step.storm_start, 0) / step.acceleration;
}

Progress motion_progress_after(const Motion *motion, Interval step) {
    const double seconds =
        fmax(step.seconds - wait_of(motion, step), 0) * dt_over_h_of(motion, step);
    return (Progress){motion->progress.since_start + seconds, motion->progress.on_trip + seconds};
}

static double distance_along(const Motion *motion, Progress progress) {
    const double length = motion->path.length;
    const double travelled = progress.on_trip * motion->speed;
    if (motion->settings.repeat != REPEAT_BACK_AND_FORTH) {
        return motion->path.is_closed ? travelled : fmin(travelled, length);
    }
    return has_arrived(motion, progress) ? 0 : length - fabs(fmod(travelled, 2 * length) - length);
}

Transform motion_pose(const Motion *motion, Progress progress) {
    const MotionComponent *settings = &motion->settings;
    const double distance = distance_along(motion, progress);
    const double heading =
        settings->steer ? path_heading(&motion->path, distance, motion->turning_length) : 0;
    Transform pose = transform_turn(vec3(0, 0, heading));
    pose.offset = path_at(&motion->path, distance);

    Transform about = transform_turn(vec3_scale(settings->spin, progress.since_start * PI / 180));
    if (settings->period.given) {
        const double phase = settings->phase + 360 * progress.since_start / settings->period.value;
        about.offset = vec3_scale(motion->amplitude, sin_degrees(phase));
    }
    return transform_compose(&pose, &about);
}

double motion_longest_step(const Motion *motion, Interval step) {
    const MotionComponent *settings = &motion->settings;
    double cycle = 360 / vec3_length(settings->spin);
    cycle = fmin(cycle, settings->period.given ? settings->period.value : INFINITY);
    cycle =
        fmin(cycle, has_arrived(motion, motion->progress) ? INFINITY
                                                          : motion->path.length / motion->speed);
    const double until_next = (motion->next_departure - step.storm_start) / step.acceleration;
    const double trip =
        motion->path.length / motion->speed / steps_a_cycle / dt_over_h_of(motion, step);
    return fmin(wait_of(motion, step) + cycle / steps_a_cycle / dt_over_h_of(motion, step),
                fmax(until_next, trip));
}
