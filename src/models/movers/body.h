/* A free rigid box or sphere. Either is a core, which is a smaller box or a point, within a skin of
 * even thickness: so things touch while their cores are still apart, and have a plain normal. */
#ifndef MODELS_MOVERS_BODY_H
#define MODELS_MOVERS_BODY_H

#include "geometry/nearness.h"
#include "scene/settings.h"

typedef struct Body {
    Vec3 core;     /* half its lengths, m */
    double skin;   /* m */
    double mass;   /* kg, with the air that it must move along */
    double weight; /* N, less its buoyancy */
    Vec3 inertia;  /* about its own axes */
    double bounce, friction, drag;
    bool is_flat; /* it keeps to a plane y = constant */

    Transform frame; /* its centre and its axes */
    Vec3 velocity;
    Vec3 spin;  /* rad/s */
    Vec3 nudge; /* m that it has yet to move to come out of what it has sunk into */
} Body;

/* `placed` is the entity's frame, and `velocity` is along the same axes as that. */
Body body_make(const Entity *entity, const Transform *placed, Vec3 velocity, bool is_flat);

static inline bool body_is_round(const Body *body) {
    return body->core.x == 0;
}

/* Of the least sphere that holds it. */
static inline double body_radius(const Body *body) {
    return vec3_length(body->core) + body->skin;
}

/* The corners of its core: eight, or one. Returns their number. */
int body_corners(const Body *body, Vec3 corners[CORNER_COUNT]);
Vec3 body_nearest_in_core(const Body *body, Vec3 point);

Vec3 body_velocity_at(const Body *body, Vec3 point);

/* The change of spin that an angular impulse gives. */
Vec3 body_spin_from(const Body *body, Vec3 angular_impulse);
void body_strike(Body *body, Vec3 point, Vec3 impulse);

/* Gravity, and the drag of that wind. */
void body_accelerate(Body *body, Vec3 wind, double seconds);
void body_move(Body *body, double seconds);

#endif
