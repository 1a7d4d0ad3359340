#include "models/movers/body.h"

#include "base/constants.h"

static const double sphere_drag = 0.47;
static const double box_drag = 1.05;

/* Of half a box's least length. */
static const double skin_share = 0.2;

/* Of the air that a body displaces: exact for a sphere in potential flow. */
static const double added_mass_share = 0.5;

/* Unit axes at right angles, as near to the frame's as its shear and its rounding allow. */
static void square_up(Transform *frame) {
    Vec3 *axes = frame->columns;
    axes[AXIS_X] = vec3_unit(axes[AXIS_X]);
    axes[AXIS_Z] = vec3_unit(vec3_cross(axes[AXIS_X], axes[AXIS_Y]));
    axes[AXIS_Y] = vec3_cross(axes[AXIS_Z], axes[AXIS_X]);
}

/* These two return its volume. */
static double shape_box(Body *body, Vec3 size, const Transform *placed, double mass) {
    body->frame.offset = transform_point(placed, vec3(0, 0, size.z / 2));
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        size.at[axis] *= vec3_length(placed->columns[axis]);
    }
    body->skin = skin_share * fmin(fmin(size.x, size.y), size.z) / 2;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        body->core.at[axis] = size.at[axis] / 2 - body->skin;
        body->inertia.at[axis] = mass * (vec3_dot(size, size) - size.at[axis] * size.at[axis]) / 12;
    }
    return size.x * size.y * size.z;
}

static double shape_sphere(Body *body, double radius, double mass) {
    const double inertia = 0.4 * mass * radius * radius;
    body->skin = radius;
    body->inertia = vec3(inertia, inertia, inertia);
    return 4 * PI / 3 * pow(radius, 3);
}

Body body_make(const Entity *entity, const Transform *placed, Vec3 velocity, bool is_flat) {
    const BodyComponent *given = &entity->body;
    const bool is_box = entity->box.present;
    Body body = {.bounce = given->bounce,
                 .friction = given->friction,
                 .drag = given->drag.given ? given->drag.value
                         : is_box          ? box_drag
                                           : sphere_drag,
                 .is_flat = is_flat,
                 .frame = *placed,
                 .velocity = velocity};
    const double volume =
        is_box ? shape_box(&body, entity->box.size, placed, given->mass)
               : shape_sphere(&body, entity->sphere.radius * vec3_length(placed->columns[AXIS_X]),
                              given->mass);
    body.mass = given->mass + added_mass_share * AIR_DENSITY * volume;
    body.weight = GRAVITY * (given->mass - AIR_DENSITY * volume);
    square_up(&body.frame);
    return body;
}

int body_corners(const Body *body, Vec3 corners[CORNER_COUNT]) {
    const Bounds core = {vec3_scale(body->core, -1), body->core};
    const int count = body_is_round(body) ? 1 : CORNER_COUNT;
    for (int index = 0; index < count; index++) {
        corners[index] = transform_point(&body->frame, corner_of(&core, index));
    }
    return count;
}

Vec3 body_nearest_in_core(const Body *body, Vec3 point) {
    const Vec3 offset = vec3_subtract(point, body->frame.offset);
    Vec3 within;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        within.at[axis] = clamp(vec3_dot(offset, body->frame.columns[axis]), -body->core.at[axis],
                                body->core.at[axis]);
    }
    return transform_point(&body->frame, within);
}

Vec3 body_velocity_at(const Body *body, Vec3 point) {
    return vec3_add(body->velocity,
                    vec3_cross(body->spin, vec3_subtract(point, body->frame.offset)));
}

Vec3 body_spin_from(const Body *body, Vec3 angular_impulse) {
    Vec3 own;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        own.at[axis] =
            vec3_dot(angular_impulse, body->frame.columns[axis]) / body->inertia.at[axis];
    }
    const Vec3 spin = transform_direction(&body->frame, own);
    return body->is_flat ? vec3(0, spin.y, 0) : spin;
}

void body_strike(Body *body, Vec3 point, Vec3 impulse) {
    const Vec3 arm = vec3_subtract(point, body->frame.offset);
    body->velocity = vec3_add(body->velocity, vec3_scale(impulse, 1 / body->mass));
    body->spin = vec3_add(body->spin, body_spin_from(body, vec3_cross(arm, impulse)));
}

/* The area that it shows to a flow, times the flow's speed. */
static double swept_by(const Body *body, Vec3 flow) {
    if (body_is_round(body)) {
        return PI * body->skin * body->skin * vec3_length(flow);
    }
    double swept = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const double area = 4 * (body->core.at[(axis + 1) % AXIS_COUNT] + body->skin) *
                            (body->core.at[(axis + 2) % AXIS_COUNT] + body->skin);
        swept += area * fabs(vec3_dot(flow, body->frame.columns[axis]));
    }
    return swept;
}

/* The drag is implicit, so that the lightest body only ever nears the wind's speed. */
void body_accelerate(Body *body, Vec3 wind, double seconds) {
    const double rate = 0.5 * AIR_DENSITY * body->drag *
                        swept_by(body, vec3_subtract(wind, body->velocity)) / body->mass;
    body->velocity.z -= body->weight / body->mass * seconds;
    body->velocity = vec3_lerp(wind, body->velocity, 1 / (1 + rate * seconds));
}

void body_move(Body *body, double seconds) {
    if (body->is_flat) {
        body->velocity.y = body->nudge.y = 0;
    }
    const Vec3 centre =
        vec3_add(body->frame.offset, vec3_add(vec3_scale(body->velocity, seconds), body->nudge));
    const Transform turn = transform_turn(vec3_scale(body->spin, seconds));
    body->frame = transform_compose(&turn, &body->frame);
    body->frame.offset = centre;
    body->nudge = vec3(0, 0, 0);
    square_up(&body->frame);
}
