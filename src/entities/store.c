#include "entities/store.h"

#include "base/array.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 16384, ALIGNMENT = alignof(max_align_t) };

typedef struct Archetype {
    struct Archetype *next;
    ComponentSet components;
    size_t capacity;                 /* of a chunk */
    size_t offsets[MOST_COMPONENTS]; /* of the arrays, which follow that of the slots' numbers */
    Chunk *chunks;                   /* only the first can have room */
} Archetype;

struct Chunk {
    Chunk *next;
    Archetype *archetype;
    size_t count;
    alignas(max_align_t) char bytes[CHUNK_BYTES];
};

typedef struct EntitySlot {
    Chunk *chunk; /* NULL if it is free */
    uint32_t row; /* or, if it is free, the next such slot */
    uint32_t generation;
} EntitySlot;

static Archetype *archetype_of(EntityStore *store, ComponentSet components) {
    Archetype *archetype = store->archetypes;
    while (archetype && archetype->components != components) {
        archetype = archetype->next;
    }
    if (archetype || !(archetype = calloc(1, sizeof *archetype))) {
        return archetype;
    }
    size_t row_bytes = sizeof(uint32_t);
    for (int component = 0; component < MOST_COMPONENTS; component++) {
        row_bytes += components & COMPONENT_BIT(component) ? store->component_bytes[component] : 0;
    }
    *archetype = (Archetype){store->archetypes, components,
                             .capacity = (CHUNK_BYTES - MOST_COMPONENTS * ALIGNMENT) / row_bytes};
    size_t end = archetype->capacity * sizeof(uint32_t);
    for (int component = 0; component < MOST_COMPONENTS; component++) {
        if (components & COMPONENT_BIT(component)) {
            archetype->offsets[component] = (end + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
            end = archetype->offsets[component] +
                  archetype->capacity * store->component_bytes[component];
        }
    }
    return store->archetypes = archetype;
}

static uint32_t *slots_in(Chunk *chunk) {
    return (uint32_t *)chunk->bytes;
}

static void *item_at(const EntityStore *store, EntitySlot place, int component) {
    return (char *)chunk_array(place.chunk, component) +
           place.row * store->component_bytes[component];
}

/* Components that `from` lacks become zeroes. Its chunk may be NULL. */
static void copy_row(const EntityStore *store, EntitySlot to, EntitySlot from) {
    const ComponentSet given = from.chunk ? from.chunk->archetype->components : 0;
    for (int component = 0; component < MOST_COMPONENTS; component++) {
        const size_t bytes = store->component_bytes[component];
        if (to.chunk->archetype->components & given & COMPONENT_BIT(component)) {
            memmove(item_at(store, to, component), item_at(store, from, component), bytes);
        } else if (to.chunk->archetype->components & COMPONENT_BIT(component)) {
            memset(item_at(store, to, component), 0, bytes);
        }
    }
}

/* NULL without memory. */
static Chunk *chunk_with_room(EntityStore *store, ComponentSet components) {
    Archetype *archetype = archetype_of(store, components);
    if (!archetype || (archetype->chunks && archetype->chunks->count < archetype->capacity)) {
        return archetype ? archetype->chunks : NULL;
    }
    Chunk *chunk = store->pool ? store->pool : calloc(1, sizeof *chunk);
    if (chunk) {
        store->pool = chunk->next;
        chunk->next = archetype->chunks;
        chunk->archetype = archetype;
        archetype->chunks = chunk;
    }
    return chunk;
}

/* The archetype's last entity takes the row, so the chunks stay packed. */
static void vacate(EntityStore *store, EntitySlot place) {
    Archetype *archetype = place.chunk->archetype;
    Chunk *chunk = archetype->chunks;
    const EntitySlot last = {chunk, .row = (uint32_t)--chunk->count};
    if (last.chunk != place.chunk || last.row != place.row) {
        const uint32_t slot = slots_in(place.chunk)[place.row] = slots_in(chunk)[last.row];
        copy_row(store, place, last);
        store->slots[slot].chunk = place.chunk;
        store->slots[slot].row = place.row;
    }
    if (chunk->count == 0) {
        archetype->chunks = chunk->next;
        chunk->next = store->pool;
        store->pool = chunk;
    }
}

static void move_into(EntityStore *store, uint32_t slot, Chunk *chunk) {
    const EntitySlot before = store->slots[slot];
    store->slots[slot] = (EntitySlot){chunk, (uint32_t)chunk->count, before.generation};
    slots_in(chunk)[chunk->count++] = slot;
    copy_row(store, store->slots[slot], before);
    if (before.chunk) {
        vacate(store, before);
    }
    store->revision++;
}

EntityHandle store_create(EntityStore *store, ComponentSet components) {
    Chunk *chunk = ARRAY_RESERVE(store->slots, store->slot_capacity, store->slot_count + 1)
                       ? chunk_with_room(store, components)
                       : NULL;
    if (!chunk) {
        return (EntityHandle){0};
    }
    if (!store->free_slot) {
        store->slots[store->slot_count++] = (EntitySlot){.generation = 1};
        store->free_slot = (uint32_t)store->slot_count;
    }
    const uint32_t slot = store->free_slot - 1;
    store->free_slot = store->slots[slot].row;
    move_into(store, slot, chunk);
    return (EntityHandle){slot, store->slots[slot].generation};
}

bool store_is_alive(const EntityStore *store, EntityHandle entity) {
    return entity.slot < store->slot_count && store->slots[entity.slot].chunk &&
           store->slots[entity.slot].generation == entity.generation;
}

/* A slot whose generations have run out is not used again. */
void store_destroy(EntityStore *store, EntityHandle entity) {
    if (store_is_alive(store, entity)) {
        vacate(store, store->slots[entity.slot]);
        store->slots[entity.slot] = (EntitySlot){NULL, store->free_slot, entity.generation + 1};
        store->free_slot = entity.generation < UINT32_MAX ? entity.slot + 1 : store->free_slot;
        store->revision++;
    }
}

bool store_set_components(EntityStore *store, EntityHandle entity, ComponentSet components) {
    if (!store_is_alive(store, entity) || store_components(store, entity) == components) {
        return true;
    }
    Chunk *chunk = chunk_with_room(store, components);
    if (chunk) {
        move_into(store, entity.slot, chunk);
    }
    return chunk != NULL;
}

ComponentSet store_components(const EntityStore *store, EntityHandle entity) {
    return store_is_alive(store, entity) ? store->slots[entity.slot].chunk->archetype->components
                                         : 0;
}

void *store_get(const EntityStore *store, EntityHandle entity, int component) {
    return store_components(store, entity) & COMPONENT_BIT(component)
               ? item_at(store, store->slots[entity.slot], component)
               : NULL;
}

Chunk *store_next_chunk(const EntityStore *store, Query query, const Chunk *after) {
    if (after && after->next) {
        return after->next;
    }
    const Archetype *archetype = after ? after->archetype->next : store->archetypes;
    while (archetype && !(archetype->chunks && archetype->components & query.any_of &&
                          !(archetype->components & query.none_of))) {
        archetype = archetype->next;
    }
    return archetype ? archetype->chunks : NULL;
}

size_t chunk_count(const Chunk *chunk) {
    return chunk->count;
}

void *chunk_array(Chunk *chunk, int component) {
    return chunk->bytes + chunk->archetype->offsets[component];
}

static void free_chunks(Chunk *chunk) {
    while (chunk) {
        Chunk *next = chunk->next;
        free(chunk);
        chunk = next;
    }
}

void store_free(EntityStore *store) {
    while (store->archetypes) {
        Archetype *archetype = store->archetypes;
        store->archetypes = archetype->next;
        free_chunks(archetype->chunks);
        free(archetype);
    }
    free_chunks(store->pool);
    free(store->slots);
    *store = (EntityStore){0};
}
