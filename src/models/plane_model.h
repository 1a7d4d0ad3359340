/* A plane model lives on a finer grid of its own, laid over that of a 2D world, and advances in
 * ticks of one length. This is all that it knows of the world, and all that the world knows of it.
 */
#ifndef MODELS_PLANE_MODEL_H
#define MODELS_PLANE_MODEL_H

#include "base/archive/archive.h"
#include "flurry/features.h"
#include "models/field.h"
#include "scene/settings.h"

/* The widest picture that OpenGL drivers take. It also keeps an index within 32 bits. */
enum { LONGEST_PLANE_SIDE = 16384 };

/* The fine cells fill the domain. Dense arrays of them run along x, in rows from the bottom up. */
typedef struct PlaneShape {
    int width, height;
    int detail;  /* fine cells along the edge of one of the wind's */
    double cell; /* m */
} PlaneShape;

static inline size_t plane_cells(const PlaneShape *shape) {
    return (size_t)shape->width * (size_t)shape->height;
}

static inline Range plane_range(int width, int height) {
    return (Range){{(size_t)width, (size_t)height, 1}, GROUP_XY, 0};
}

/* It stays where it is, and current, for as long as the model lives. */
typedef struct Plane {
    PlaneShape shape;
    Grid *grid; /* the wind's */
    const Settings *settings;
    const flurry_feature *features; /* by FeatureId */
    const flurry_sim_info *info;
    FieldSet fields; /* on the fine cells; the model's `init` gives them their table */
    Layout layout;   /* of those cells, with no padding */
    uint64_t ticks;  /* that are done */
    bool air_moves;  /* until it does, the wind is zero and takes no steps */
} Plane;

typedef struct PlaneDemand {
    double device_bytes;
    double largest_buffer;
    const char *remedy; /* such as "Ask for a lower grains.detail" */
} PlaneDemand;

/* A splat's centre and radius, in fine cells from the lowest corner. It may lie far outside. */
typedef struct PlaneSpot {
    double x, z, radius;
} PlaneSpot;

/* A figure for summary.json. */
typedef struct Tally {
    const char *name;
    uint64_t count;
} Tally;

enum { MOST_TALLIES = 4 };

/* `self` is `bytes` of zeroes at first. Failures latch on the device, which owns what is made. */
typedef struct PlaneModel {
    const char *name; /* of its group in a scene and in summary.json */
    size_t keys;      /* that group's offset in Settings; it starts with PlaneSettings */
    size_t bytes;
    bool is_crisp; /* its cells are drawn as squares, and not blended */

    PlaneDemand (*demand)(const PlaneShape *shape, const Settings *settings);

    /* At the start, these are called in this order. `solid` has 1 in each cell that the solids and
     * the drawn walls cover, and 0 elsewhere; it comes again when they change. `place` gets every
     * entity, and later those that are spawned, with the map from its frame to fine cells. */
    void (*init)(void *self, Plane *plane);
    void (*set_solids)(void *self, const uint8_t *solid);
    void (*place)(void *self, const Entity *entity, const Transform *to_cells); /* or NULL */

    /* Before live parameters change to `next`; or NULL. It may refuse them. */
    flurry_status (*adopt)(void *self, const Settings *next, flurry_error *error);

    /* A step: its splats, then the wind, then the ticks that have fallen due, if any. `stop_air`,
     * which may be NULL, can slow the wind by at most so many m/s, between its advection and its
     * projection. */
    void (*splat)(void *self, PlaneSpot spot, const flurry_splat *splat);
    void (*stop_air)(void *self, double most);
    void (*tick)(void *self);

    /* Writes red, green, blue and opacity, a byte each, for every cell. The colour is already
     * multiplied by the opacity. The buffer cannot be read, and the state must not change. */
    void (*paint)(void *self, Buffer *texels);

    /* Its part of a checkpoint, before its fields: see grid/serialise.h. The solids and the
     * settings are restored first. */
    void (*serialise)(void *self, Archive *archive);

    /* Returns how many. It may wait for the device. */
    size_t (*tally)(void *self, Tally tallies[MOST_TALLIES]);

    /* The seconds that a plain C loop of the same rules takes for so many ticks in still air, from
     * a copy of the present state. */
    double (*time_reference)(void *self, uint64_t ticks);

} PlaneModel;

static inline const PlaneSettings *plane_keys(const PlaneModel *model, const Settings *settings) {
    return (const PlaneSettings *)((const char *)settings + model->keys);
}

#endif
