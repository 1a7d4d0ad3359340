/* Blown snow that runs off an edge becomes flakes. As with snowfall, all are injected in a step or
 * none, so that a full pool cannot make the outcome depend on timing. */
#include "models/snow/flake.cl"

/* An edge gives a flake once in so many steps. */
#define STEPS_PER_BIRTH 4

INLINE bool is_due(global const SaltationFlux *fluxes, global const int *numbers, int count,
                   uint step) {
    const size_t index = get_global_id(0);
    return index < (size_t)count && fluxes[index].over_edge &&
           (numbers[index] + step) % STEPS_PER_BIRTH == 0;
}

kernel void count_spindrift(global SaltationFlux *fluxes, global const int *numbers, int count,
                            global uint *counters, uint step) {
    if (is_due(fluxes, numbers, count, step)) {
        fluxes[get_global_id(0)].queued = atomic_inc(counters + COUNTER_EDGE_INJECTED);
    }
}

/* A flake starts just past the edge, in the lowest half cell of the air that comes over it. */
kernel void inject_spindrift(Layout grid, global const Surface *surfaces,
                             global SaltationFlux *fluxes, global const int *numbers, int count,
                             global Flake *flakes, global const uint *free_slots,
                             global const uint *counters, uint step, uint seed) {
    if (!is_due(fluxes, numbers, count, step)) {
        return;
    }
    global SaltationFlux *saltation = fluxes + get_global_id(0);
    global const Surface *here = surfaces + get_global_id(0);
    const uint queued = saltation->queued;
    saltation->queued = 0;
    if (counters[COUNTER_EDGE_INJECTED] > free_slots[0]) {
        return;
    }
    const int axis = saltation->edge / 2;
    const int end = saltation->edge % 2;
    int past = here->cell[axis] + (end ? 1 : -1);
    migrate(grid, axis, &past);
    const float2 point =
        even_point(hash_of(seed, numbers[get_global_id(0)]), step / STEPS_PER_BIRTH);
    const float out = place_in(past, 1 - end);
    const float along = place_in(here->cell[1 - axis], point.x);
    const float z = fmin(here->height + 0.5f * point.y, place_in(here->ceiling - 1, 1));
    const Flake flake = {axis == AXIS_X ? out : along, axis == AXIS_X ? along : out, z,
                         saltation->over_edge | NEWBORN};
    flakes[slot_for_injected(free_slots, queued)] = flake;
    saltation->over_edge = 0;
}

kernel void book_spindrift(global uint *counters, global uint *free_slots) {
    if (get_global_id(0) == 0) {
        const uint injected = counters[COUNTER_EDGE_INJECTED];
        free_slots[0] -= injected <= free_slots[0] ? injected : 0;
        counters[COUNTER_EDGE_INJECTED] = 0;
    }
}
