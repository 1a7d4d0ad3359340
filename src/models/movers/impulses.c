/* Sequential impulses: each contact in turn is given what would put it right, within what it can
 * give in all, and that is repeated. */
#include "models/movers/contacts.h"

enum { SWEEPS = 12 };

/* Slower blows, in m/s, give nothing back, so that bouncing ends. */
static const double gentlest_bounce = 0.3;

/* The torque against rolling, over the load times the radius. */
static const double rolling_on_solids = 0.03;
static const double rolling_on_snow = 0.15;

/* An overlap of this share of the skin is left alone, and that share of the rest undone at a time.
 */
static const double harmless_overlap = 0.002;
static const double recovery = 0.3;

static Vec3 slip_of(const Contact *contact) {
    return vec3_subtract(body_velocity_at(contact->body, contact->point),
                         contact->other ? body_velocity_at(contact->other, contact->point)
                                        : contact->velocity);
}

/* The speed along a unit direction that a unit impulse gives the point. */
static double give_of(const Body *body, Vec3 point, Vec3 direction) {
    if (!body) {
        return 0;
    }
    const Vec3 lever = vec3_cross(vec3_subtract(point, body->frame.offset), direction);
    return 1 / body->mass + vec3_dot(lever, body_spin_from(body, lever));
}

static double mass_along(const Contact *contact, Vec3 direction) {
    return 1 / (give_of(contact->body, contact->point, direction) +
                give_of(contact->other, contact->point, direction));
}

static void strike(const Contact *contact, Vec3 impulse) {
    body_strike(contact->body, contact->point, impulse);
    if (contact->other) {
        body_strike(contact->other, contact->point, vec3_scale(impulse, -1));
    }
}

/* Adds as much of `more` to the total as keeps that within a length, and returns it. */
static Vec3 add_within(Vec3 *total, Vec3 more, double most) {
    const Vec3 before = *total;
    const Vec3 wanted = vec3_add(before, more);
    *total = vec3_length(wanted) > most ? vec3_scale(vec3_unit(wanted), most) : wanted;
    return vec3_subtract(*total, before);
}

static void press(Contact *contact) {
    const double lack = contact->parting - vec3_dot(slip_of(contact), contact->normal);
    const double impulse = fmax(lack * mass_along(contact, contact->normal), -contact->pressure);
    contact->pressure += impulse;
    strike(contact, vec3_scale(contact->normal, impulse));
}

static void rub(Contact *contact) {
    Vec3 slip = slip_of(contact);
    slip = vec3_subtract(slip, vec3_scale(contact->normal, vec3_dot(slip, contact->normal)));
    const double friction =
        sqrt(contact->body->friction * (contact->other ? contact->other : contact->body)->friction);
    const Vec3 stop = vec3_scale(slip, -mass_along(contact, vec3_unit(slip)));
    strike(contact, add_within(&contact->friction, stop, friction * contact->pressure));
}

static void resist_rolling(Contact *contact) {
    Body *body = contact->body;
    const double most =
        (contact->is_snow ? rolling_on_snow : rolling_on_solids) * body->skin * contact->pressure;
    const double inertia = fmin(fmin(body->inertia.x, body->inertia.y), body->inertia.z);
    const Vec3 turn = add_within(&contact->rolling, vec3_scale(body->spin, -inertia), most);
    body->spin = vec3_add(body->spin, body_spin_from(body, turn));
}

/* Overlaps are undone by moving, not by speed, which would give them energy. */
static void separate(const Contact *contact) {
    Body *body = contact->body;
    Body *other = contact->other;
    const Vec3 so_far = other ? vec3_subtract(body->nudge, other->nudge) : body->nudge;
    const double wanted =
        recovery * fmin(contact->depth - harmless_overlap * body->skin, body->skin);
    const Vec3 more =
        vec3_scale(contact->normal, fmax(wanted - vec3_dot(so_far, contact->normal), 0));
    const double share = other ? other->mass / (body->mass + other->mass) : 1;
    body->nudge = vec3_add(body->nudge, vec3_scale(more, share));
    if (other) {
        other->nudge = vec3_add(other->nudge, vec3_scale(more, share - 1));
    }
}

void contacts_resolve(Contacts *contacts) {
    for (size_t index = 0; index < contacts->count; index++) {
        Contact *contact = &contacts->at[index];
        const double closing = -vec3_dot(slip_of(contact), contact->normal);
        const double bounce =
            fmin(contact->body->bounce, contact->other ? contact->other->bounce : 1);
        contact->parting = closing > gentlest_bounce && !contact->is_snow ? bounce * closing : 0;
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t index = 0; index < contacts->count; index++) {
            press(&contacts->at[index]);
            rub(&contacts->at[index]);
            resist_rolling(&contacts->at[index]);
            separate(&contacts->at[index]);
        }
    }
    contacts->count = 0;
}
