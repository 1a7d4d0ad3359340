#include "snow/flakes.h"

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

double flakes_bytes(const Layout *layout, const Storm *storm) {
    const double slots = (double)storm->capacity * (sizeof(Flake) + sizeof(uint32_t));
    return storm->capacity ? slots + (double)most_gates(layout) * sizeof(Gate) : 0;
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

static void make_gates(Flakes *flakes) {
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
    flakes->gate_count = (int)count;
    flakes->gates = buffer_create(grid->device, count * sizeof *gates);
    buffer_write(flakes->gates, 0, gates, count * sizeof *gates);
    free(gates);
    LAUNCH(flakes->births_program, "start_gates", range_line(count), LAYOUT(&grid->layout),
           flakes->gates, flakes->gate_count, flakes->fall.seed);
}

void flakes_init(Flakes *flakes, const Cover *cover, const Settings *settings, const Storm *storm) {
    const Grid *grid = cover->grid;
    *flakes = (Flakes){.cover = cover,
                       .fall = {.flakes_per_cell = (float)storm->flakes_per_cell,
                                .fall_speed = (float)settings->snow.fall_speed,
                                .amount = storm->flake_amount,
                                .seed = (uint32_t)settings->seed,
                                .capacity = storm->capacity}};
    if (storm->capacity == 0) {
        return;
    }
    flakes->fall.open_sides = open_sides_of(&settings->domain.boundaries);
    flakes->births_program = grid_program(grid, "snow/births.cl", "");
    flakes->flight_program = grid_program(grid, "snow/flight.cl", "");
    flakes->slots = buffer_create(grid->device, storm->capacity * sizeof(Flake));
    flakes->free_slots = buffer_create(grid->device, storm->capacity * sizeof(uint32_t));
    make_gates(flakes);
}

void flakes_start(const Flakes *flakes, bool snowing) {
    const Cover *cover = flakes->cover;
    Snowfall fall = flakes->fall;
    fall.amount = snowing ? fall.amount : 0;
    LAUNCH(flakes->births_program, "fill_air", range_line(fall.capacity),
           LAYOUT(&cover->grid->layout), flakes->slots, flakes->free_slots, cover->counters,
           XYZ(cover->grid->velocity), cover->beds, cover->marks, BY_VALUE(Snowfall, &fall));
}

void flakes_bear(const Flakes *flakes, double seconds) {
    const Cover *cover = flakes->cover;
    const Grid *grid = cover->grid;
    const Range gates = range_line((size_t)flakes->gate_count);
    const ByValue fall = BY_VALUE(Snowfall, &flakes->fall);
    LAUNCH(flakes->births_program, "count_births", gates, LAYOUT(&grid->layout), flakes->gates,
           flakes->gate_count, cover->counters, XYZ(grid->velocity), cover->beds, fall,
           seconds / grid->shape.cell);
    LAUNCH(flakes->births_program, "bear_flakes", gates, LAYOUT(&grid->layout), flakes->gates,
           flakes->gate_count, flakes->slots, flakes->free_slots, cover->counters, cover->beds,
           fall);
    LAUNCH(flakes->births_program, "book_births", range_sparse(1), cover->counters, fall);
}

void flakes_move(const Flakes *flakes, double seconds) {
    const Cover *cover = flakes->cover;
    const Grid *grid = cover->grid;
    LAUNCH(flakes->flight_program, "move_flakes", range_line(flakes->fall.capacity),
           LAYOUT(&grid->layout), flakes->slots, flakes->free_slots, cover->counters,
           cover->deposits, cover->stirred, XYZ(grid->velocity), cover->ground, cover->beds,
           cover->marks, BY_VALUE(Snowfall, &flakes->fall), seconds / grid->shape.cell);
}
