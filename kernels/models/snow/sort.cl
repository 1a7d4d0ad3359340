/* A counting sort of the slots, so that flakes which read the same part of the wind lie together.
 * No result depends on their order. */
#include "grid/grid.cl"
#include "models/snow/followed.cl"
#include "models/snow/shared.h"

/* A bin is a stretch of 2^`shift` cells of the grid's arrays. Empty slots have the last one. */
INLINE int bin_of(Layout grid, Flake flake, int shift) {
    const Index bin = at(grid, (int)flake.x, (int)flake.y, (int)flake.z) >> shift;
    return flake.amount ? (int)bin : FLAKE_BINS - 1;
}

kernel void count_in_bins(Layout grid, global uint *bins, global const Flake *flakes, uint capacity,
                          int shift) {
    if (get_global_id(0) < capacity) {
        atomic_inc(bins + bin_of(grid, flakes[get_global_id(0)], shift));
    }
}

/* Turns each count into the bin's first slot. */
kernel void line_up_bins(global uint *bins) {
    uint before = 0;
    for (int bin = 0; get_global_id(0) == 0 && bin < FLAKE_BINS; bin++) {
        const uint count = bins[bin];
        bins[bin] = before;
        before += count;
    }
}

/* The sorted flakes wait in an array for each member. */
#define SORTED global float *x, global float *y, global float *z, global uint *amounts

/* The stack of free slots keeps its height, and gets the lowest on top. Each flake leaves its
 * new slot behind, in place of its amount. */
kernel void sort_flakes(Layout grid, SORTED, global uint *free_slots, global uint *bins,
                        global Flake *flakes, uint capacity, int shift) {
    const uint home = get_global_id(0);
    if (home >= capacity) {
        return;
    }
    const Flake flake = flakes[home];
    const uint slot = atomic_inc(bins + bin_of(grid, flake, shift));
    x[slot] = flake.x;
    y[slot] = flake.y;
    z[slot] = flake.z;
    amounts[slot] = flake.amount;
    flakes[home].amount = slot;
    if (!flake.amount) {
        free_slots[capacity - slot] = slot;
    }
}

kernel void follow_flakes(global uint *strayed, uint count, global const Flake *flakes,
                          uint capacity) {
    const uint n = get_global_id(0);
    const uint first = first_slot_of(n, capacity);
    if (n < count) {
        strayed[n] = flakes[first + strayed[n]].amount - first;
    }
}

kernel void take_sorted(global Flake *flakes, SORTED, uint capacity) {
    const uint slot = get_global_id(0);
    if (slot < capacity) {
        const Flake flake = {x[slot], y[slot], z[slot], amounts[slot]};
        flakes[slot] = flake;
    }
}
