/* A rank's part of a domain, for voxelising: its own cells, and a margin of each neighbour's.
 *
 * Every rank makes each call. For a whole domain none of them calls on the ranks. Those that return
 * false have run out of memory, or have heard of another rank's failure. */
#ifndef GEOMETRY_VOXELS_SLAB_H
#define GEOMETRY_VOXELS_SLAB_H

#include "geometry/cells.h"

#include <stdint.h>

/* {0} is the whole domain. */
typedef struct Slab {
    int axis;
    int start;      /* among the domain's cells, margin and all */
    int length;     /* the same */
    int margins[2]; /* 0 at an end of the domain, and else alike on all ranks */
} Slab;

static inline bool slab_is_whole(const Slab *slab) {
    return slab->margins[0] + slab->margins[1] == 0;
}

/* Its cells along each axis. */
void slab_size(const Slab *slab, const int domain[AXIS_COUNT], int size[AXIS_COUNT]);

/* Whether one of those is the rank's own. */
static inline bool slab_owns(const Slab *slab, const int cell[AXIS_COUNT]) {
    return slab_is_whole(slab) || (cell[slab->axis] >= slab->margins[0] &&
                                   cell[slab->axis] < slab->length - slab->margins[1]);
}

bool slab_sum(const Slab *slab, double *value);

/* Replaces `claim` by the greatest, and says whether this is the first rank to have made that. */
bool slab_choose(const Slab *slab, double *claim, bool *is_chosen);

/* For an array in which each rank has filled in its own part, and left the rest zero. */
bool slab_merge(const Slab *slab, void *items, size_t bytes);

/* Something that spreads from cell to cell. `take` gets what `give` wrote for the same cell on a
 * neighbour; it lets that spread as far as it can in this slab, and says whether it was news. */
typedef struct FloodFront {
    size_t item_bytes;
    void (*give)(void *context, size_t cell, void *item);
    bool (*take)(void *context, size_t cell, const void *item);
    void *context;
} FloodFront;

/* Carries it from slab to slab until it has stopped. `size` is the slab's. */
bool slab_spread(const Slab *slab, const int size[AXIS_COUNT], const FloodFront *front);

#endif
