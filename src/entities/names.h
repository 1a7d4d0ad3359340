/* The running world's entities by name. */
#ifndef ENTITIES_NAMES_H
#define ENTITIES_NAMES_H

#include "entities/store.h"

/* Start from {0}. */
typedef struct NameIndex {
    struct json_t *handles; /* by name */
    struct json_t *stems; /* for "hut", the numbers and handles of "hut_1" and its like, in order */
} NameIndex;

/* False without memory. */
bool names_add(NameIndex *names, const char *name, EntityHandle entity);
void names_remove(NameIndex *names, const char *name);

/* {0} for NULL, or an unknown one. */
EntityHandle names_find(const NameIndex *names, const char *name);

/* The highest number that follows the stem and an underscore in a living entity's name, or 0. */
unsigned long names_last_number(NameIndex *names, const EntityStore *store, const char *stem);

void names_free(NameIndex *names);

#endif
