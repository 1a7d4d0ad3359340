#include "grid/state.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum { PARTICLE_BYTES = 16 };

static uint64_t absorb(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

static uint64_t hash_bytes(const char *bytes, size_t count) {
    uint64_t hash = count;
    for (size_t offset = 0; offset < count; offset += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + offset, count - offset < sizeof word ? count - offset : sizeof word);
        hash = absorb(absorb(hash, word), offset);
    }
    return hash;
}

static uint64_t hash_field(const Grid *grid, const Field *field) {
    size_t count = field->kind == FIELD_GRID ? grid_dense_count(grid, field->normal) *
                                                   grid_element_bytes(&grid->layout, field->buffer)
                                             : buffer_bytes(field->buffer);
    char *bytes = array_new(count, 1);
    if (!bytes) {
        device_fail(grid->device, FLURRY_NO_RESOURCES, "out of memory");
        return 0;
    }
    if (field->kind == FIELD_GRID) {
        grid_gather(grid, field->buffer, field->normal, bytes);
    } else {
        buffer_read(field->buffer, 0, bytes, count);
    }
    /* How much room an array has to spare depends on what it has held before. */
    while (field->kind == FIELD_ARRAY && count > 0 && bytes[count - 1] == 0) {
        count--;
    }
    const size_t record = field->kind == FIELD_PARTICLES ? PARTICLE_BYTES : count;
    uint64_t sum = 0;
    for (size_t offset = 0; offset < count; offset += record) {
        sum += hash_bytes(bytes + offset, record);
    }
    free(bytes);
    return sum;
}

uint64_t state_hash(const Grid *grid, const FieldList *fields) {
    uint64_t hash = 0;
    for (size_t index = 0; index < fields->count; index++) {
        hash = absorb(hash, hash_field(grid, &fields->at[index]));
    }
    return hash;
}
