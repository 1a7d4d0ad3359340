#include "entities/selection.h"

#include "base/array.h"
#include "scene/entities.h"

#include <jansson.h>
#include <stdlib.h>

static bool append(Selection *selection, const Identity *identity) {
    if (!ARRAY_RESERVE(selection->at, selection->capacity, selection->count + 1)) {
        return false;
    }
    selection->at[selection->count++] = (Selected){identity->order, identity->handle};
    return true;
}

static int earlier_first(const void *a, const void *b) {
    const int64_t first = ((const Selected *)a)->order;
    const int64_t second = ((const Selected *)b)->order;
    return (first > second) - (first < second);
}

static void sort(Selection *selection) {
    if (selection->count > 1) {
        qsort(selection->at, selection->count, sizeof *selection->at, earlier_first);
    }
}

bool selection_update(Selection *selection, const Entities *entities, ComponentSet any_of) {
    const EntityStore *store = &entities->store;
    if (selection->any_of == any_of && selection->revision == store->revision) {
        return true;
    }
    const Query query = {any_of, COMPONENT_BIT(TAG_DISABLED)};
    bool done = true;
    selection->count = 0;
    for (Chunk *chunk = NULL; (chunk = store_next_chunk(store, query, chunk));) {
        const Identity *identities = chunk_array(chunk, COMPONENT_IDENTITY);
        for (size_t row = 0; done && row < chunk_count(chunk); row++) {
            done = append(selection, &identities[row]);
        }
    }
    sort(selection);
    selection->any_of = done ? any_of : 0;
    selection->revision = store->revision;
    return done;
}

bool selection_of_family(Selection *selection, const Entities *entities, EntityHandle head) {
    selection->count = selection->any_of = 0;
    bool done = append(selection, entities_get(entities, head, COMPONENT_IDENTITY));
    for (size_t index = 0; done && index < selection->count; index++) {
        const Identity *member =
            entities_get(entities, selection->at[index].handle, COMPONENT_IDENTITY);
        for (member = entities_get(entities, member->last_child, COMPONENT_IDENTITY);
             done && member;
             member = entities_get(entities, member->siblings.before, COMPONENT_IDENTITY)) {
            done = append(selection, member);
        }
    }
    sort(selection);
    return done;
}

bool selection_describe(const Selection *selection, const Entities *entities, EntityList *list) {
    *list = (EntityList){.at = array_new(selection->count, sizeof *list->at)};
    for (; list->at && list->count < selection->count; list->count++) {
        list->at[list->count] = entities_describe(entities, selection->at[list->count].handle);
        json_incref(entity_own_json(&list->at[list->count]));
    }
    return list->at != NULL;
}

void selection_free(Selection *selection) {
    free(selection->at);
    *selection = (Selection){0};
}
