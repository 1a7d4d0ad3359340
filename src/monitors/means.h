/* The wind's mean since time.average_from, each step weighted by its length. */
#ifndef MONITORS_MEANS_H
#define MONITORS_MEANS_H

#include "base/notifier.h"
#include "models/field.h"
#include "scene/settings.h"

typedef struct Means {
    const Grid *grid;
    Program *program;             /* NULL if no mean was asked for */
    Buffer *velocity[AXIS_COUNT]; /* laid out as the grid's */
    double from;                  /* storm seconds */
    double storm_seconds;         /* at the end of the last step */
    double seconds;               /* of wind in the mean so far */
    uint64_t steps;               /* in it so far */
    FieldSet fields;
} Means;

extern const FieldTable mean_fields;

/* Warns of a storm that ends before the mean begins. */
void means_check(const TimeSettings *time, const Notifier *notifier);

void means_init(Means *means, const Grid *grid, const Settings *settings);

/* Takes in a step of so many wind seconds, which ended at that storm time. */
void means_add(Means *means, double seconds, double storm_seconds);

/* The mean or, until it has begun, the wind as it is. */
Buffer *const *means_velocity(const Means *means);

void means_serialise(Means *means, Archive *archive);

#endif
