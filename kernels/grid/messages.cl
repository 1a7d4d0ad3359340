/* Packing what crosses a block boundary, and unpacking it. */
#include "grid/grid.cl"

/* A message holds one layer after another. */
#define MOVE_LAYERS(name, type, target, source)                                               \
    kernel void name(Layout grid, global type *restrict field, global type *restrict message, \
                     int axis, Crossing crossing) {                                           \
        const SideRow row = row_of_side(grid, axis);                                          \
        const Index lines = row.width * get_global_size(1);                                   \
        for (int end = 0; end < 2; end++) {                                                   \
            for (int layer = 0; layer < crossing.layers[end]; layer++) {                      \
                global type *in_field =                                                       \
                    field + (crossing.first[end] + layer) * stride(grid, axis);               \
                global type *in_message =                                                     \
                    message + crossing.place[end] + layer * lines + row.number;               \
                FOR_EACH_LINE(place, line, row) {                                             \
                    target = source;                                                          \
                }                                                                             \
            }                                                                                 \
        }                                                                                     \
    }

#define MOVE_BOTH_WAYS(suffix, type)                                    \
    MOVE_LAYERS(pack_##suffix, type, in_message[place], in_field[line]) \
    MOVE_LAYERS(unpack_##suffix, type, in_field[line], in_message[place])

MOVE_BOTH_WAYS(bytes, uchar)
MOVE_BOTH_WAYS(words, uint)
MOVE_BOTH_WAYS(quads, uint4)

/* These two take the words in `mask` of the records that `places` lists from `first` on. */
kernel void pack_records(global uint *records, global uint *message, global const int *places,
                         int first, int count, int stride, uint mask, int clears) {
    if (get_global_id(0) < (size_t)count) {
        global uint *word = records + (Index)places[first + get_global_id(0)] * stride;
        for (message += get_global_id(0) * popcount(mask); mask; mask >>= 1, word++) {
            if (mask & 1) {
                *message++ = *word;
                *word = clears ? 0 : *word;
            }
        }
    }
}

kernel void unpack_records(global uint *records, global const uint *message,
                           global const int *places, int first, int count, int stride, uint mask,
                           int adds) {
    if (get_global_id(0) < (size_t)count) {
        global uint *word = records + (Index)places[first + get_global_id(0)] * stride;
        for (message += get_global_id(0) * popcount(mask); mask; mask >>= 1, word++) {
            if (mask & 1) {
                *word = (adds ? *word : 0) + *message++;
            }
        }
    }
}
