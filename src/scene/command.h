/* A change to a running world. The mouse, the panel, a scene's events, a replay and the library's
 * callers all make theirs as one of these. */
#ifndef SCENE_COMMAND_H
#define SCENE_COMMAND_H

#include "base/maths.h"
#include "flurry/sim.h"

typedef enum CommandKind {
    COMMAND_SET,     /* the parameter `name` to `value`, over `seconds`; NaN is "auto" */
    COMMAND_FEATURE, /* `name` to `value`: 1, 0 or FEATURE_FLIP */
    COMMAND_SPLAT,
    COMMAND_SPAWN,  /* `name` is an entity's JSON, or a name */
    COMMAND_REMOVE, /* the entity `name` */
    COMMAND_EMIT,   /* `name`, `subject` and `value`, after `seconds` */
    COMMAND_WATCH,  /* the zone `name` for the depth `value` */
    COMMAND_LIMIT,  /* steps to `value` wind seconds; 0 for no limit */
    COMMAND_KINDS
} CommandKind;

enum { FEATURE_FLIP = -1 };

/* It does not own its strings. */
typedef struct Command {
    CommandKind kind;
    const char *name;
    const char *subject;
    double value;
    double seconds; /* of storm time */
    flurry_splat splat;
} Command;

/* A splat as JSON gives it. */
typedef struct SplatSettings {
    bool present;
    Vec3 position;
    double radius;
    Vec3 push;
    Vec3 dye;
    double heat;
    double snow;
    int64_t wall;
    double food;
    double gaps;
    flurry_material material;
} SplatSettings;

static inline flurry_splat splat_from_settings(const SplatSettings *given) {
    return (flurry_splat){
        sizeof(flurry_splat), {given->position.x, given->position.y, given->position.z},
        given->radius,        {given->push.x, given->push.y, given->push.z},
        given->snow,          {given->dye.x, given->dye.y, given->dye.z},
        given->heat,          (int)given->wall,
        given->food,          given->gaps,
        given->material};
}

#endif
