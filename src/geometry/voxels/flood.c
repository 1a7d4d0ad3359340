#include "base/array.h"
#include "geometry/voxels/lattice.h"

#include <stdlib.h>

typedef struct Flood {
    Lattice *lattice;
    uint32_t *pending; /* cells whose air has grown since their neighbours were looked at */
    size_t pending_count;
    size_t pending_capacity;
    size_t reached; /* samples */
    bool failed;
} Flood;

static void reach(Flood *flood, size_t index, SampleSet arriving) {
    Lattice *lattice = flood->lattice;
    const SampleSet before = lattice_air(lattice, index);
    if (samples_first(samples_without(arriving, before)) < 0) {
        return;
    }
    CutCell *cell = lattice_cut_cell(lattice, index);
    if (cell) {
        cell->air = samples_spread(samples_or(before, arriving), cell->cut);
        flood->reached += samples_count(samples_without(cell->air, before));
    } else {
        lattice->cells[index] = PLAIN_AIR;
        flood->reached += CELL_SAMPLES;
    }
    if (ARRAY_RESERVE(flood->pending, flood->pending_capacity, flood->pending_count + 1)) {
        flood->pending[flood->pending_count++] = (uint32_t)index;
    } else {
        flood->failed = true;
    }
}

static void reach_neighbours(Flood *flood, size_t index) {
    const Lattice *lattice = flood->lattice;
    const SampleSet air = lattice_air(lattice, index);
    int cell[AXIS_COUNT];
    cell_of_index(lattice->size, index, cell);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        for (int direction = -1; direction <= 1; direction += 2) {
            const int place = cell[axis] + direction;
            const size_t next = index + direction * cell_stride(lattice->size, axis);
            if (place >= 0 && place < lattice->size[axis] && lattice->cells[next] != PLAIN_AIR) {
                reach(flood, next, lattice_cross(lattice, index, air, axis, direction));
            }
        }
    }
}

/* Returns whether that added anything. */
static bool flood_on(Flood *flood, size_t index, SampleSet arriving) {
    const size_t before = flood->reached;
    reach(flood, index, arriving);
    while (flood->pending_count > 0) {
        reach_neighbours(flood, flood->pending[--flood->pending_count]);
    }
    return flood->reached > before;
}

static void give_air(void *context, size_t cell, void *item) {
    *(SampleSet *)item = lattice_air(((Flood *)context)->lattice, cell);
}

static bool take_air(void *context, size_t cell, const void *item) {
    return flood_on(context, cell, *(const SampleSet *)item);
}

/* The top of a cell's centre line. */
static int seed_number(void) {
    return sample_number(MIDDLE_SAMPLE, MIDDLE_SAMPLE, SAMPLES - 1);
}

/* Floods all slabs from a seed on one of them, and returns how many samples that added. */
static double flood_from(Flood *flood, bool has_seed, size_t index) {
    const Lattice *lattice = flood->lattice;
    SampleSet seed = {{0}};
    samples_add(&seed, seed_number());
    flood->reached = 0;
    if (has_seed) {
        flood_on(flood, index, seed);
    }
    const FloodFront air = {sizeof(SampleSet), give_air, take_air, flood};
    flood->failed = flood->failed || !slab_spread(&lattice->slab, lattice->size, &air);
    double reached = (double)flood->reached;
    flood->failed = flood->failed || !slab_sum(&lattice->slab, &reached);
    return reached;
}

/* Moves `index` on to the next seed that is not yet air. False if no slab has one. */
static bool find_seed(Flood *flood, bool from_sky, size_t *index, bool *has_seed) {
    const Lattice *lattice = flood->lattice;
    const size_t count = cell_count(lattice->size);
    const size_t top = count - cell_stride(lattice->size, AXIS_Z);
    for (; *index < count; ++*index) {
        const SampleSet air = lattice_air(lattice, *index);
        if (!samples_have(&air, seed_number()) && !(from_sky && lattice->roofed[*index - top])) {
            break;
        }
    }
    double any = *index < count;
    flood->failed = flood->failed || !slab_choose(&lattice->slab, &any, has_seed);
    return any > 0 && !flood->failed;
}

static void drain(Lattice *lattice) {
    for (size_t index = 0; index < cell_count(lattice->size); index++) {
        if (lattice->cells[index] == PLAIN_AIR) {
            lattice->cells[index] = PLAIN_SOLID;
        }
    }
    for (size_t index = 0; index < lattice->cut_count; index++) {
        lattice->cut_cells[index].air = (SampleSet){{0}};
    }
}

/* Leaves only the largest region that has a seed. False if there was none. */
static bool flood_largest(Flood *flood, bool from_sky) {
    Lattice *lattice = flood->lattice;
    const size_t count = cell_count(lattice->size);
    size_t index = from_sky ? count - cell_stride(lattice->size, AXIS_Z) : 0;
    size_t best = 0;
    bool has_best = false;
    double most = 0;
    double total = 0;
    for (bool has_seed = false; find_seed(flood, from_sky, &index, &has_seed);) {
        const double reached = flood_from(flood, has_seed, index);
        if (reached > most) {
            best = index;
            has_best = has_seed;
            most = reached;
        }
        total += reached;
    }
    if (total > most) {
        drain(lattice);
        flood_from(flood, has_best, best);
    }
    return most > 0;
}

bool lattice_flood(Lattice *lattice) {
    Flood flood = {.lattice = lattice};
    if (!flood_largest(&flood, true)) {
        flood_largest(&flood, false);
    }
    free(flood.pending);
    return !flood.failed;
}
