#include "models/state_hash.h"

#include "grid/transfer.h"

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

static void add_up(const Grid *grid, uint32_t *words, size_t count) {
    for (uint32_t *low = words; low < words + 2 * count; low += 2) {
        const uint64_t sum = grid_reduce_count(grid, (uint64_t)low[1] << 32 | low[0]);
        low[0] = (uint32_t)sum;
        low[1] = (uint32_t)(sum >> 32);
    }
}

/* The faces on a block boundary are the next block's. */
static int normal_in_block(const Layout *layout, int normal) {
    return normal == CELL_CENTRED || HAS_NEIGHBOUR(*layout, normal, 1) ? CELL_CENTRED : normal;
}

static size_t count_in_block(const Layout *layout, int normal) {
    const size_t cells = layout_cells(layout);
    return normal == CELL_CENTRED ? cells : cells + cells / layout->size[normal];
}

static uint64_t hash_buffer(const Grid *grid, const FieldSpec *spec, const Buffer *buffer,
                            int index) {
    const int normal =
        normal_in_block(&grid->layout, spec->location == AT_FACES ? index : CELL_CENTRED);
    size_t count = field_is_on_grid(spec) ? count_in_block(&grid->layout, normal) *
                                                grid_element_bytes(&grid->layout, buffer)
                                          : buffer_bytes(buffer);
    char *bytes = device_new_array(grid->device, count, 1);
    if (!bytes) {
        return 0;
    }
    if (field_is_on_grid(spec)) {
        grid_read_block(grid, buffer, normal, bytes);
    } else {
        buffer_read(buffer, 0, bytes, count);
    }
    if (spec->location == IN_SUMS) {
        add_up(grid, (uint32_t *)bytes, count / sizeof(uint64_t));
    }
    /* How much room an array has to spare depends on what it has held before. */
    while (!field_is_on_grid(spec) && spec->location != IN_PARTICLES && count > 0 &&
           bytes[count - 1] == 0) {
        count--;
    }
    const size_t record = spec->location == IN_PARTICLES ? PARTICLE_BYTES : count;
    uint64_t sum = 0;
    for (size_t offset = 0; offset < count; offset += record) {
        sum += hash_bytes(bytes + offset, record);
    }
    free(bytes);
    return sum;
}

uint64_t state_hash(const Grid *grid, const FieldSet *const *sets, size_t count) {
    uint64_t hash = 0;
    for (size_t set = 0; set < count; set++) {
        FOR_EACH_FIELD(field, sets[set]) {
            for (int index = 0;
                 field.spec->role == FIELD_STATE && index < field_buffer_count(field.spec);
                 index++) {
                const Buffer *buffer = field_buffers(field)[index];
                hash = buffer ? absorb(hash, hash_buffer(grid, field.spec, buffer, index)) : hash;
            }
        }
    }
    return grid_reduce_count(grid, hash);
}
