/* An entity store by archetype. It knows nothing of what the components mean.
 *
 * An archetype is a set of components. Its entities lie packed in chunks, each of which has an
 * array for each component. The chunks of all archetypes come from one pool. */
#ifndef ENTITIES_STORE_H
#define ENTITIES_STORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_COMPONENTS = 64 };

typedef uint64_t ComponentSet;
#define COMPONENT_BIT(component) ((ComponentSet)1 << (component))

/* It stays valid while other entities come and go, and is stale once its own has gone. {0} is none.
 */
typedef struct EntityHandle {
    uint32_t slot;
    uint32_t generation;
} EntityHandle;

static inline uint64_t handle_to_number(EntityHandle entity) {
    return (uint64_t)entity.generation << 32 | entity.slot;
}

static inline EntityHandle handle_from_number(uint64_t number) {
    return (EntityHandle){(uint32_t)number, (uint32_t)(number >> 32)};
}

typedef struct Chunk Chunk;

/* Start from {0}, and set `component_bytes`. A component of 0 bytes is a tag. */
typedef struct EntityStore {
    size_t component_bytes[MOST_COMPONENTS];
    struct Archetype *archetypes;
    Chunk *pool; /* those that are empty */
    struct EntitySlot *slots;
    size_t slot_count, slot_capacity;
    uint32_t free_slot; /* counted from 1; 0 if there is none */
    uint64_t revision;  /* changes whenever an entity comes, goes or changes its archetype */
} EntityStore;

/* Its components start as zeroes. {0} without memory. */
EntityHandle store_create(EntityStore *store, ComponentSet components);

/* It does nothing for a stale handle. */
void store_destroy(EntityStore *store, EntityHandle entity);

/* Moves an entity to another archetype, with the components that both have. False without memory.
 */
bool store_set_components(EntityStore *store, EntityHandle entity, ComponentSet components);

bool store_is_alive(const EntityStore *store, EntityHandle entity);

/* None for a stale handle. */
ComponentSet store_components(const EntityStore *store, EntityHandle entity);

/* NULL if the entity lacks it, or the handle is stale. It is valid until the revision changes. */
void *store_get(const EntityStore *store, EntityHandle entity, int component);

typedef struct Query {
    ComponentSet any_of;
    ComponentSet none_of;
} Query;

/* The chunks that match: the first with NULL, and NULL after the last. */
Chunk *store_next_chunk(const EntityStore *store, Query query, const Chunk *after);
size_t chunk_count(const Chunk *chunk);

/* Its array of a component that it has. */
void *chunk_array(Chunk *chunk, int component);

void store_free(EntityStore *store);

#endif
