/* Adding entities to a running world, and taking them away.
 *
 * Each change gives the world's scene a new list of entities, so a pointer or an index into it
 * lasts only until the next. Their names and points last as long as the world. */
#ifndef ENTITIES_SPAWNING_H
#define ENTITIES_SPAWNING_H

#include "scene/instance.h"

typedef struct RosterChange {
    bool spawns; /* or else removes */
    char *entity;
} RosterChange;

/* Start from {0}. */
typedef struct Roster {
    Scene sited;       /* as the world began; with no entities until the first change */
    Instance *spawned; /* ever */
    size_t count;
    size_t capacity;
    RosterChange *changes; /* all that were made, for checkpoints */
    size_t change_count;
    size_t change_capacity;
    bool is_repeating;
} Roster;

struct flurry_sim;

/* `entity` is as flurry_sim_spawn has it. A change that is refused leaves all as it was. */
flurry_status roster_spawn(struct flurry_sim *sim, const char *entity, flurry_error *error);
flurry_status roster_remove(struct flurry_sim *sim, const char *name, flurry_error *error);

/* Makes those changes again, unannounced. The solids are made once, at the end. */
flurry_status roster_repeat(struct flurry_sim *sim, const RosterChange *changes, size_t count,
                            flurry_error *error);

/* The first that has ever had this name, or NULL. */
const Entity *roster_recall(const struct flurry_sim *sim, const char *name);

/* Among the enabled and the disabled. */
flurry_status roster_find(const struct flurry_sim *sim, const char *name, size_t *index,
                          flurry_error *error);

/* Gives the scene its first list back. */
void roster_free(Roster *roster, Scene *scene);

#endif
