#include "models/snow/injection.h"
#include "base/array.h"

#include <stdlib.h>

enum { TOP_SIDE = 2 * AXIS_Z + END_HIGH, SIDE_COUNT = AXIS_COUNT * END_COUNT };

static size_t faces_on_side(const Layout *layout, int side) {
    return layout_has_axis(layout, side / 2) ? layout_cells(layout) / layout->size[side / 2] : 0;
}

static size_t most_gates(const Layout *layout) {
    size_t count = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        count += faces_on_side(layout, side);
    }
    return count;
}

double sky_bytes(const Layout *layout) {
    return (double)most_gates(layout) * sizeof(Gate);
}

static bool has_gates(const Flakes *flakes, int side) {
    return side == TOP_SIDE || (side < 2 * AXIS_Z && flakes->fall.open_sides >> side & 1);
}

size_t sky_list_gates(const Flakes *flakes, Gate *gates, size_t *numbers) {
    static const int sides[] = {TOP_SIDE, 0, 1, 2, 3};
    const Grid *grid = flakes->cover->grid;
    const int *size = grid->shape.size;
    size_t total = 0;
    for (const int *side = sides; side < sides + COUNT_OF(sides); side++) {
        const int axis = *side / 2;
        const int inner = axis == AXIS_X ? AXIS_Y : AXIS_X;
        const int outer = axis == AXIS_Z ? AXIS_Y : AXIS_Z;
        const size_t count = has_gates(flakes, *side) ? faces_on_side(&grid->domain, *side) : 0;
        for (size_t index = 0; index < count; index++, total++) {
            Gate gate = {.side = *side};
            gate.cell[axis] = *side % 2 ? size[axis] - 1 : 0;
            gate.cell[inner] = (int)(index % size[inner]);
            gate.cell[outer] = (int)(index / size[inner]);
            if (layout_holds(&grid->layout, gate.cell) && gates) {
                *gates++ = gate;
            } else if (layout_holds(&grid->layout, gate.cell)) {
                *numbers++ = total;
            }
        }
    }
    return total;
}

static size_t count_gates(const Flakes *flakes) {
    const Layout *block = &flakes->cover->grid->layout;
    size_t count = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        count += has_gates(flakes, side) && !HAS_SEAM(*block, side / 2, side % 2)
                     ? faces_on_side(block, side)
                     : 0;
    }
    return count;
}

void sky_init(Sky *sky, const Flakes *flakes) {
    *sky = (Sky){.flakes = flakes};
    if (flakes->fall.capacity == 0) {
        return;
    }
    const Grid *grid = flakes->cover->grid;
    const size_t count = count_gates(flakes);
    Gate *gates = device_new_array(grid->device, count, sizeof *gates);
    if (!gates) {
        return;
    }
    sky_list_gates(flakes, gates, NULL);
    sky->program = grid_program(grid, "models/snow/injection.cl", "");
    sky->gate_count = (int)count;
    sky->gates = buffer_create(grid->device, count * sizeof *gates);
    buffer_write(sky->gates, 0, gates, count * sizeof *gates);
    free(gates);
    LAUNCH(sky->program, "start_gates", range_line(count), sky->gates, sky->gate_count,
           flakes->fall.seed);
}

void sky_fill(Sky *sky, int account) {
    const Flakes *flakes = sky->flakes;
    const Cover *cover = flakes->cover;
    Snowfall fall = flakes->fall;
    fall.seed += sky->fills++;
    buffer_clear(flakes->free_slots);
    LAUNCH(sky->program, "fill_air", range_line(flakes->fall.capacity),
           LAYOUT(&cover->grid->layout), flakes->slots, flakes->free_slots, cover->counters,
           XYZ(cover->grid->velocity), cover->shafts, cover->surfaces, cover->marks,
           BY_VALUE(Snowfall, &fall), account);
}

void sky_refill(const Sky *sky, double factor, int account) {
    const Flakes *flakes = sky->flakes;
    LAUNCH(sky->program, "refill_air", range_line(flakes->fall.capacity), flakes->slots,
           flakes->free_slots, flakes->cover->counters, BY_VALUE(Snowfall, &flakes->fall), factor,
           account);
}

void sky_bear(const Sky *sky, double seconds) {
    const Flakes *flakes = sky->flakes;
    const Cover *cover = flakes->cover;
    const Grid *grid = cover->grid;
    const Range gates = range_list((size_t)sky->gate_count);
    const ByValue fall = BY_VALUE(Snowfall, &flakes->fall);
    LAUNCH(sky->program, "count_births", gates, LAYOUT(&grid->domain), sky->gates, sky->gate_count,
           cover->counters, XYZ(grid->velocity), cover->shafts, cover->surfaces, fall,
           seconds / grid->shape.cell);
    LAUNCH(sky->program, "bear_flakes", gates, LAYOUT(&grid->domain), sky->gates, sky->gate_count,
           flakes->slots, flakes->free_slots, cover->counters, cover->shafts, cover->surfaces,
           fall);
    LAUNCH(sky->program, "book_births", range_sparse(1), cover->counters, flakes->free_slots, fall);
}
