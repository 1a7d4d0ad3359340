/* What the blocks of a grid pass each other from the host's memory. */
#include "grid/blocks.h"

#include "base/ranks.h"

#include <stdlib.h>

bool blocks_accept(Device *device, flurry_status status, const flurry_error *cause) {
    if (status) {
        device_fail(device, status, "%s", cause->message);
    }
    return !status;
}

bool blocks_are_sound(Device *device) {
    flurry_error cause;
    const flurry_status status = device_check(device, &cause);
    if (status) {
        ranks_agree(status, &cause);
    }
    return !status;
}

bool blocks_send_receive(const Grid *grid, const void *sent, const size_t sent_bytes[2],
                         void *received, const size_t received_bytes[2]) {
    if (!blocks_are_sound(grid->device)) {
        return false;
    }
    const Split split = grid->shape.split;
    const SendReceive messages[] = {
        {split.block - 1, sent, received, (int)sent_bytes[0], (int)received_bytes[0]},
        {split.block < split.cuts ? split.block + 1 : -1, (const char *)sent + sent_bytes[0],
         (char *)received + received_bytes[0], (int)sent_bytes[1], (int)received_bytes[1]}};
    flurry_error cause;
    return blocks_accept(grid->device, ranks_send_receive(messages, &cause), &cause);
}

static bool can_call(const Grid *grid) {
    return grid->halo_exchange && blocks_are_sound(grid->device);
}

double grid_reduce_value(const Grid *grid, double own, ReduceOperation fold) {
    flurry_error cause;
    if (can_call(grid)) {
        blocks_accept(grid->device, (fold == REDUCE_SUM ? ranks_sum : ranks_largest)(&own, &cause),
                      &cause);
    }
    return own;
}

uint64_t grid_reduce_count(const Grid *grid, uint64_t own) {
    flurry_error cause;
    if (can_call(grid)) {
        blocks_accept(grid->device, ranks_count_up(own, NULL, &own, &cause), &cause);
    }
    return own;
}

void grid_reduce_blocks(const Grid *grid, Slot first, int count, ReduceOperation fold) {
    for (int index = first.index; grid->halo_exchange && index < first.index + count; index++) {
        float value = 0;
        buffer_read(first.buffer, index * sizeof value, &value, sizeof value);
        value = (float)grid_reduce_value(grid, value, fold);
        buffer_write(first.buffer, index * sizeof value, &value, sizeof value);
    }
}

void grid_gather_bytes(const Grid *grid, void *items, size_t bytes) {
    flurry_error cause;
    if (can_call(grid)) {
        blocks_accept(grid->device, ranks_merge(items, bytes, &cause), &cause);
    }
}

static void pass_particles(const Grid *grid, Buffer *transit, const size_t sent[2],
                           const size_t received[2]) {
    char *leaving =
        device_new_array(grid->device, sent[0] + sent[1] + received[0] + received[1], 1);
    if (!leaving) {
        return;
    }
    char *coming = leaving + sent[0] + sent[1];
    buffer_read(transit, 0, leaving, sent[0]);
    buffer_read(transit, buffer_bytes(transit) - sent[1], leaving + sent[0], sent[1]);
    blocks_send_receive(grid, leaving, sent, coming, received);
    buffer_write(transit, 0, coming, received[0] + received[1]);
    free(leaving);
}

int grid_migrate(const Grid *grid, Buffer *transit, Buffer *counts, size_t particle_bytes) {
    if (!grid->halo_exchange || !transit) {
        return 0;
    }
    uint32_t leaving[2] = {0};
    uint32_t coming[2] = {0};
    const size_t count_bytes[] = {sizeof *leaving, sizeof *leaving};
    buffer_read(counts, 0, leaving, sizeof leaving);
    buffer_clear(counts);
    blocks_send_receive(grid, leaving, count_bytes, coming, count_bytes);
    const size_t count = (size_t)coming[0] + coming[1];
    if (count * particle_bytes > buffer_bytes(transit)) {
        device_fail(grid->device, FLURRY_NO_RESOURCES,
                    "%zu particles cross into a block in one step, which is more than it holds; "
                    "use fewer ranks",
                    count);
        return 0;
    }
    pass_particles(grid, transit,
                   (size_t[]){leaving[0] * particle_bytes, leaving[1] * particle_bytes},
                   (size_t[]){coming[0] * particle_bytes, coming[1] * particle_bytes});
    return (int)count;
}
