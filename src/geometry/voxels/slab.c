#include "geometry/voxels/slab.h"

#include "base/array.h"
#include "base/ranks.h"

#include <stdlib.h>

void slab_size(const Slab *slab, const int domain[AXIS_COUNT], int size[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        size[axis] = axis == slab->axis && !slab_is_whole(slab) ? slab->length : domain[axis];
    }
}

bool slab_sum(const Slab *slab, double *value) {
    return slab_is_whole(slab) || !ranks_sum(value, NULL);
}

bool slab_choose(const Slab *slab, double *claim, bool *is_chosen) {
    const double own = *claim;
    uint64_t before = 0;
    const bool done = slab_is_whole(slab) || !(ranks_largest(claim, NULL) ||
                                               ranks_count_up(own == *claim, &before, NULL, NULL));
    *is_chosen = own == *claim && before == 0;
    return done;
}

bool slab_merge(const Slab *slab, void *items, size_t bytes) {
    return slab_is_whole(slab) || !ranks_merge(items, bytes, NULL);
}

/* Whatever enters a slab does so through its outermost layers, which their owners tell it of. */
static bool pass_on(const Slab *slab, const int size[AXIS_COUNT], const FloodFront *front,
                    char *items, double *news) {
    int layer[] = {size[AXIS_X], size[AXIS_Y], size[AXIS_Z]};
    layer[slab->axis] = 1;
    const size_t stride = cell_stride(size, slab->axis);
    const size_t bytes = cell_count(layer) * front->item_bytes;
    const int given[] = {2 * slab->margins[0] - 1, slab->length - 2 * slab->margins[1]};
    SendReceive messages[2];
    for (int end = 0; end < 2; end++) {
        char *item = items + end * bytes;
        const bool has_neighbour = slab->margins[end] > 0;
        messages[end] = (SendReceive){has_neighbour ? ranks_index() + 2 * end - 1 : -1, item,
                                      item + 2 * bytes, (int)bytes, (int)bytes};
        for (int cell[AXIS_COUNT] = {0}; has_neighbour && cell[AXIS_Z] < layer[AXIS_Z];
             cell_next(layer, cell), item += front->item_bytes) {
            front->give(front->context, cell_index(size, cell) + given[end] * stride, item);
        }
    }
    if (ranks_send_receive(messages, NULL)) {
        return false;
    }
    *news = 0;
    for (int end = 0; end < 2; end++) {
        const char *item = messages[end].received;
        const size_t outermost = stride * end * (slab->length - 1);
        for (int cell[AXIS_COUNT] = {0}; slab->margins[end] > 0 && cell[AXIS_Z] < layer[AXIS_Z];
             cell_next(layer, cell), item += front->item_bytes) {
            *news += front->take(front->context, cell_index(size, cell) + outermost, item);
        }
    }
    return slab_sum(slab, news);
}

bool slab_spread(const Slab *slab, const int size[AXIS_COUNT], const FloodFront *front) {
    if (slab_is_whole(slab)) {
        return true;
    }
    char *items = array_new(4 * cell_count(size) / slab->length, front->item_bytes);
    bool done = items != NULL;
    for (double news = 1; done && news > 0;) {
        done = pass_on(slab, size, front, items, &news);
    }
    free(items);
    return done;
}
