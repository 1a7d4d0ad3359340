#include "base/array.h"
#include "geometry/lattice.h"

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

/* Floods from the top of a cell's centre line, and returns how many samples that added. */
static size_t flood_from(Flood *flood, size_t index) {
    SampleSet seed = {{0}};
    samples_add(&seed, sample_number(MIDDLE_SAMPLE, MIDDLE_SAMPLE, SAMPLES - 1));
    flood->reached = 0;
    reach(flood, index, seed);
    while (flood->pending_count > 0) {
        reach_neighbours(flood, flood->pending[--flood->pending_count]);
    }
    return flood->reached;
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
    const size_t first = from_sky ? count - cell_stride(lattice->size, AXIS_Z) : 0;
    size_t best = 0;
    size_t most = 0;
    size_t total = 0;
    for (size_t index = first; index < count; index++) {
        const bool skipped = from_sky && lattice->roofed[index - first];
        const size_t reached = skipped ? 0 : flood_from(flood, index);
        best = reached > most ? index : best;
        most = reached > most ? reached : most;
        total += reached;
    }
    if (total > most) {
        drain(lattice);
        flood_from(flood, best);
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
