/* Where bodies touch things, and the impulses that keep them apart. */
#ifndef MODELS_MOVERS_CONTACTS_H
#define MODELS_MOVERS_CONTACTS_H

#include "models/movers/body.h"

typedef struct Contact {
    Body *body;
    Body *other;   /* NULL for what a body cannot move */
    Vec3 velocity; /* of that */
    Vec3 point;
    Vec3 normal;  /* towards `body` */
    double depth; /* m that they overlap */
    bool is_snow;

    double parting;  /* the speed at which they are to part */
    double pressure; /* this and the next two: impulses so far */
    Vec3 friction;
    Vec3 rolling;
} Contact;

/* Start from {0}. Running out of memory sets `failed`. */
typedef struct Contacts {
    Contact *at;
    size_t count, capacity;
    bool failed;
} Contacts;

/* A mesh that bodies cannot move. */
typedef struct Obstacle {
    const Bins *bins;
    Transform shift;    /* from where the mesh has it to where it is */
    Transform velocity; /* from there, too, to its velocity */
} Obstacle;

/* The plane through `point` is solid on the side away from `normal`. */
void contacts_add_plane(Contacts *contacts, Body *body, Vec3 corner, Vec3 point, Vec3 normal,
                        bool is_snow);
void contacts_add_obstacle(Contacts *contacts, Body *body, const Obstacle *obstacle);
void contacts_add_pair(Contacts *contacts, Body *body, Body *other);

/* impulses.c: changes the bodies' velocities and nudges, and empties the list. */
void contacts_resolve(Contacts *contacts);

#endif
