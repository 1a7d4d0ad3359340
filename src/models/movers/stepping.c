#include "models/movers/movers.h"

#include "base/constants.h"

/* Cells that a solid may move in a step. The air that it parts moves up to three times as far. */
static const double longest_move = 0.4;

/* A step that was too long is shortened so many times at most. */
enum { MOST_SHORTENINGS = 8 };

static double lowest_floor(const Voxels *voxels, int x, int y) {
    const int *size = voxels->shape.size;
    const size_t *first = &voxels->first_floor[voxels_column(
        voxels, clamp_int(x, 0, size[AXIS_X] - 1), clamp_int(y, 0, size[AXIS_Y] - 1))];
    return first[0] < first[1] ? voxels->floors[first[0]].height : 0;
}

static double ground_under(const Voxels *voxels, Vec3 point) {
    const double cell = voxels->shape.cell;
    const double x = clamp(point.x / cell - 0.5, -1, voxels->shape.size[AXIS_X]);
    const double y = clamp(point.y / cell - 0.5, -1, voxels->shape.size[AXIS_Y]);
    const int west = (int)floor(x);
    const int south = (int)floor(y);
    return cell * lerp(lerp(lowest_floor(voxels, west, south),
                            lowest_floor(voxels, west + 1, south), x - west),
                       lerp(lowest_floor(voxels, west, south + 1),
                            lowest_floor(voxels, west + 1, south + 1), x - west),
                       y - south);
}

/* Bodies are taken to be where they are now. */
static Transform shift_after(const Movers *movers, const Mover *mover, Interval step) {
    Transform frame = mover->body.frame;
    if (!mover->is_body) {
        const Transform pose =
            motion_pose(&mover->motion, motion_progress_after(&mover->motion, step));
        frame = transform_compose(&mover->rest, &pose);
    }
    if (mover->follows_ground) {
        frame.offset.z += ground_under(movers->ground.voxels, frame.offset) -
                          ground_under(movers->ground.voxels, mover->rest.offset);
    }
    const Transform back = transform_invert(&mover->rest);
    const Transform own = transform_compose(&frame, &back);
    const Transform carried =
        mover->parent ? shift_after(movers, mover->parent, step) : transform_identity();
    return transform_compose(&carried, &own);
}

void movers_place(Movers *movers) {
    for (size_t index = 0; index < movers->count; index++) {
        movers->at[index].shift =
            shift_after(movers, &movers->at[index], (Interval){.acceleration = 1});
    }
}

static double longest_for_body(const Mover *mover, const GridShape *shape) {
    const Body *body = &mover->body;
    const Bounds domain = {.high = vec3_scale(vec3(XYZ(shape->size)), shape->cell)};
    const Bounds near = bounds_round(&body->frame.offset, 1, body_radius(body) + shape->cell);
    const bool may_drop_in = near.low.z > domain.high.z;
    const double reach = longest_move * shape->cell;
    const double speed =
        vec3_length(body->velocity) + vec3_length(body->spin) * vec3_length(body->core);
    return may_drop_in || bounds_meet(&near, &domain) ? reach / (speed + sqrt(GRAVITY * reach / 2))
                                                      : INFINITY;
}

static double shorten_for(const Movers *movers, const Mover *mover, Interval step) {
    const double reach = longest_move * movers->ground.shape->cell;
    const Mover *link = mover;
    do {
        step.seconds =
            fmin(step.seconds, link->is_body ? longest_for_body(link, movers->ground.shape)
                                             : motion_longest_step(&link->motion, step));
    } while ((link = link->parent));
    for (int attempt = 0; attempt < MOST_SHORTENINGS; attempt++) {
        const Transform shift = shift_after(movers, mover, step);
        const double move = mover_greatest_move(mover, &mover->shift, &shift);
        if (move <= 1.01 * reach) {
            break;
        }
        step.seconds *= reach / move;
    }
    return step.seconds;
}

double movers_plan_step(Movers *movers, Interval step) {
    for (size_t index = 0; index < movers->count; index++) {
        Mover *mover = &movers->at[index];
        if (!mover->is_body && motion_depart(&mover->motion, step.storm_start)) {
            mover->speed = -1;
        }
    }
    movers_place(movers);
    for (size_t index = 0; index < movers->count; index++) {
        if (movers->at[index].is_felt) {
            step.seconds = shorten_for(movers, &movers->at[index], step);
        }
    }
    return step.seconds;
}

double movers_skip_time(Movers *movers, double storm_seconds, double until) {
    for (const Mover *mover = movers->at; mover < movers->at + movers->count; mover++) {
        if (!mover->is_body && mover->is_felt) {
            until = clamp(motion_rests_until(&mover->motion), storm_seconds, until);
        }
    }
    for (Mover *mover = movers->at; mover < movers->at + movers->count; mover++) {
        if (mover->motion.settings.clock == CLOCK_STORM) {
            mover->motion.progress = motion_progress_after(
                &mover->motion, (Interval){until - storm_seconds, storm_seconds, 1});
        }
    }
    movers_place(movers);
    return until;
}

bool movers_advance(Movers *movers, Interval step) {
    for (size_t index = 0; index < movers->count; index++) {
        Mover *mover = &movers->at[index];
        mover->before = mover->shift;
        mover->motion.progress = motion_progress_after(&mover->motion, step);
    }
    movers_place(movers);
    if (movers->body_count) {
        movers_tumble(movers, step.seconds);
        movers_place(movers);
    }
    return !movers->contacts.failed;
}
