/* The enabled entities that have certain components, in their order: so no result depends on where
 * the store has put them. */
#ifndef ENTITIES_SELECTION_H
#define ENTITIES_SELECTION_H

#include "entities/entities.h"

typedef struct Selected {
    int64_t order;
    EntityHandle handle;
} Selected;

/* Start from {0}. */
typedef struct Selection {
    Selected *at;
    size_t count, capacity;
    ComponentSet any_of;
    uint64_t revision; /* of the store */
} Selection;

/* Walks the chunks that match, unless nothing has changed since it last did. False without memory.
 */
bool selection_update(Selection *selection, const Entities *entities, ComponentSet any_of);

/* An entity and its descendants, enabled or not. */
bool selection_of_family(Selection *selection, const Entities *entities, EntityHandle head);

/* Describes each of them. The list keeps their names, but not their points, past their removal. */
bool selection_describe(const Selection *selection, const Entities *entities, EntityList *list);

void selection_free(Selection *selection);

#endif
