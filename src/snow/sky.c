#include "snow/sky.h"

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

static size_t list_gates(const Layout *layout, int side, Gate *gates) {
    const int axis = side / 2;
    const int inner = axis == AXIS_X ? AXIS_Y : AXIS_X;
    const int outer = axis == AXIS_Z ? AXIS_Y : AXIS_Z;
    const size_t count = faces_on_side(layout, side);
    for (size_t index = 0; index < count; index++) {
        gates[index].side = side;
        gates[index].cell[axis] = side % 2 ? layout->size[axis] - 1 : 0;
        gates[index].cell[inner] = (int)(index % layout->size[inner]);
        gates[index].cell[outer] = (int)(index / layout->size[inner]);
    }
    return count;
}

void sky_init(Sky *sky, const Flakes *flakes) {
    *sky = (Sky){.flakes = flakes};
    if (flakes->fall.capacity == 0) {
        return;
    }
    const Grid *grid = flakes->cover->grid;
    Gate *gates = array_new(most_gates(&grid->layout), sizeof *gates);
    if (!gates) {
        device_fail(grid->device, FLURRY_NO_RESOURCES, "out of memory");
        return;
    }
    size_t count = list_gates(&grid->layout, TOP_SIDE, gates);
    for (int side = 0; side < 2 * AXIS_Z; side++) {
        count += flakes->fall.open_sides >> side & 1
                     ? list_gates(&grid->layout, side, gates + count)
                     : 0;
    }
    sky->program = grid_program(grid, "snow/births.cl", "");
    sky->gate_count = (int)count;
    sky->gates = buffer_create(grid->device, count * sizeof *gates);
    buffer_write(sky->gates, 0, gates, count * sizeof *gates);
    free(gates);
    LAUNCH(sky->program, "start_gates", range_line(count), LAYOUT(&grid->layout), sky->gates,
           sky->gate_count, flakes->fall.seed);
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
    const Range gates = range_line((size_t)sky->gate_count);
    const ByValue fall = BY_VALUE(Snowfall, &flakes->fall);
    LAUNCH(sky->program, "count_births", gates, LAYOUT(&grid->layout), sky->gates, sky->gate_count,
           cover->counters, XYZ(grid->velocity), cover->shafts, cover->surfaces, fall,
           seconds / grid->shape.cell);
    LAUNCH(sky->program, "bear_flakes", gates, LAYOUT(&grid->layout), sky->gates, sky->gate_count,
           flakes->slots, flakes->free_slots, cover->counters, cover->shafts, cover->surfaces,
           fall);
    LAUNCH(sky->program, "book_births", range_sparse(1), cover->counters, flakes->free_slots, fall);
}
