#include "models/movers/contacts.h"

#include "base/array.h"

/* Going to the nearest point of each of two convex things in turn closes in on their nearest pair.
 */
enum { APPROACHES = 6 };

static void add(Contacts *contacts, Contact contact) {
    if (contact.body->is_flat) {
        contact.normal = vec3_unit(vec3(contact.normal.x, 0, contact.normal.z));
    }
    if (!(contact.depth > 0) || vec3_length(contact.normal) == 0) {
        return;
    }
    contacts->failed =
        contacts->failed || !ARRAY_RESERVE(contacts->at, contacts->capacity, contacts->count + 1);
    if (!contacts->failed) {
        contacts->at[contacts->count++] = contact;
    }
}

/* Between a point of the body's core and one of another core, or of a surface. */
static Contact between(Body *body, Vec3 own, Body *other, Vec3 theirs) {
    const Vec3 gap = vec3_subtract(own, theirs);
    const Vec3 normal = vec3_unit(gap);
    return (Contact){.body = body,
                     .other = other,
                     .point = vec3_subtract(own, vec3_scale(normal, body->skin)),
                     .normal = normal,
                     .depth = body->skin + (other ? other->skin : 0) - vec3_length(gap)};
}

void contacts_add_plane(Contacts *contacts, Body *body, Vec3 corner, Vec3 point, Vec3 normal,
                        bool is_snow) {
    add(contacts, (Contact){.body = body,
                            .point = vec3_subtract(corner, vec3_scale(normal, body->skin)),
                            .normal = normal,
                            .depth = body->skin - vec3_dot(vec3_subtract(corner, point), normal),
                            .is_snow = is_snow});
}

typedef struct Meeting {
    Contacts *contacts;
    Body *body;
    const Obstacle *obstacle;
    Transform back; /* the inverse of its shift */
} Meeting;

static void touch(const Meeting *meeting, Vec3 own, Vec3 theirs) {
    Contact contact = between(meeting->body, own, NULL, theirs);
    contact.velocity =
        transform_point(&meeting->obstacle->velocity, transform_point(&meeting->back, theirs));
    add(meeting->contacts, contact);
}

/* A box's corners carry it on a face, and the nearest pair on an edge or a point. */
static void meet_triangle(void *context, const Triangle *at_rest) {
    const Meeting *meeting = context;
    const Body *body = meeting->body;
    Triangle triangle;
    for (int corner = 0; corner < 3; corner++) {
        triangle.corners[corner] =
            transform_point(&meeting->obstacle->shift, at_rest->corners[corner]);
    }
    Vec3 corners[CORNER_COUNT];
    for (int index = body_corners(body, corners); index-- > 0;) {
        touch(meeting, corners[index], triangle_nearest(&triangle, corners[index]));
    }
    for (int start = 0; !body_is_round(body) && start < 3; start++) {
        Vec3 theirs = triangle.corners[start];
        for (int approach = 0; approach < APPROACHES; approach++) {
            theirs = triangle_nearest(&triangle, body_nearest_in_core(body, theirs));
        }
        touch(meeting, body_nearest_in_core(body, theirs), theirs);
    }
}

void contacts_add_obstacle(Contacts *contacts, Body *body, const Obstacle *obstacle) {
    Meeting meeting = {contacts, body, obstacle, transform_invert(&obstacle->shift)};
    Vec3 corners[CORNER_COUNT];
    const Bounds here = bounds_round(corners, (size_t)body_corners(body, corners), body->skin);
    const Bounds there = bounds_moved(&here, &meeting.back, 0);
    bins_visit(obstacle->bins, &there, meet_triangle, &meeting);
}

/* From each corner of the one, as far as the other's core and, for crossed edges, on from there. */
static void meet_corners(Contacts *contacts, Body *body, Body *other) {
    Vec3 corners[CORNER_COUNT];
    for (int index = body_corners(body, corners); index-- > 0;) {
        Vec3 own = corners[index];
        Contact contact = between(body, own, other, body_nearest_in_core(other, own));
        for (int approach = 0; contact.depth <= 0 && approach < APPROACHES; approach++) {
            own = body_nearest_in_core(body, body_nearest_in_core(other, own));
            contact = between(body, own, other, body_nearest_in_core(other, own));
        }
        add(contacts, contact);
    }
}

void contacts_add_pair(Contacts *contacts, Body *body, Body *other) {
    const Vec3 apart = vec3_subtract(body->frame.offset, other->frame.offset);
    if (vec3_length(apart) >= body_radius(body) + body_radius(other)) {
        return;
    }
    if (body_is_round(body) || !body_is_round(other)) {
        meet_corners(contacts, body, other);
    }
    if (!body_is_round(body)) {
        meet_corners(contacts, other, body);
    }
}
