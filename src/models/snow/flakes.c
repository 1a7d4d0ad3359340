#include "models/snow/flakes.h"

#include "models/snow/accounts.h"

/* Sorting costs less than a move, and few flakes are injected or drift far in so many. */
enum { MOVES_BETWEEN_SORTS = 16 };

static bool is_cut(const Layout *layout) {
    return layout_is_cut(layout, AXIS_X) || layout_is_cut(layout, AXIS_Y);
}

static bool sorts_in_scratch(const Layout *layout, uint32_t capacity) {
    return capacity <= layout_length(layout);
}

static uint32_t count_followed(uint32_t capacity) {
    return capacity < MOST_FLAKES_FOLLOWED ? capacity : MOST_FLAKES_FOLLOWED;
}

double flakes_bytes(const Layout *layout, uint32_t capacity) {
    const size_t bins = capacity > 0 ? FLAKE_BINS : 0;
    const size_t copies = 1 + is_cut(layout) + !sorts_in_scratch(layout, capacity);
    return (double)capacity * (double)(copies * sizeof(Flake) + sizeof(uint32_t)) +
           (double)((bins + count_followed(capacity)) * sizeof(uint32_t));
}

void flakes_init(Flakes *flakes, const Snowpack *snowpack, Program *program, Buffer *counters,
                 const Settings *settings, uint32_t capacity) {
    const BoundarySettings *boundaries = &settings->domain.boundaries;
    const BoundaryKind top = boundaries->at[AXIS_Z][END_HIGH].kind;
    const bool has_open_top = top == BOUNDARY_NESTED ||
                              (top == BOUNDARY_SKY && settings->wind.turbulence == TURBULENCE_RANS);
    *flakes = (Flakes){.snowpack = snowpack,
                       .program = program,
                       .counters = counters,
                       .fall = {.fall_speed = (float)settings->snow.fall_speed,
                                .seed = (uint32_t)settings->seed,
                                .capacity = capacity,
                                .open_sides = open_sides_of(boundaries) |
                                              has_open_top << (END_COUNT * AXIS_Z + END_HIGH),
                                .has_open_top = has_open_top,
                                .is_nested = top == BOUNDARY_NESTED,
                                .is_moore = settings->snow.neighbours == NEIGHBOURS_MOORE}};
    if (capacity == 0) {
        return;
    }
    Device *device = snowpack->grid->device;
    const Layout *layout = &snowpack->grid->layout;
    flakes->sort_program = grid_program(snowpack->grid, "models/snow/sort.cl", "");
    flakes->slots = buffer_create(device, capacity * sizeof(Flake));
    flakes->free_slots = buffer_create(device, ((size_t)capacity + 1) * sizeof(uint32_t));
    flakes->bins = buffer_create(device, FLAKE_BINS * sizeof(uint32_t));
    flakes->strayed = buffer_create(device, count_followed(capacity) * sizeof(uint32_t));
    for (int word = 0; !sorts_in_scratch(layout, capacity) && word < FLAKE_WORDS; word++) {
        flakes->sorted[word] = buffer_create(device, capacity * sizeof(uint32_t));
    }
    if (is_cut(layout)) {
        flakes->transit = buffer_create(device, capacity * sizeof(Flake));
        flakes->leaving = buffer_create(device, 2 * sizeof(uint32_t));
    }
}

void flakes_free_all_slots(const Flakes *flakes) {
    LAUNCH(flakes->program, "free_all_slots", range_line(flakes->fall.capacity), flakes->slots,
           flakes->free_slots, flakes->fall.capacity);
}

uint64_t flakes_mass(const Flakes *flakes) {
    return accounts_sum_words(flakes->snowpack->grid, flakes->slots, offsetof(Flake, amount),
                              sizeof(Flake));
}

static void change_blocks(const Flakes *flakes) {
    const Snowpack *snowpack = flakes->snowpack;
    const Grid *grid = snowpack->grid;
    const uint32_t capacity = flakes->fall.capacity;
    LAUNCH(flakes->program, "send_flakes", range_line(capacity), LAYOUT(&grid->layout),
           flakes->slots, flakes->free_slots, flakes->transit, flakes->leaving, capacity);
    const int count = grid_migrate(grid, flakes->transit, flakes->leaving, sizeof(Flake));
    LAUNCH(flakes->program, "receive_flakes", range_line((size_t)count), LAYOUT(&grid->domain),
           flakes->slots, flakes->free_slots, flakes->transit, count, snowpack->surfaces,
           SEGMENTS(snowpack), flakes->counters);
    LAUNCH(flakes->program, "book_received", range_sparse(count > 0), flakes->free_slots, count);
}

static void sort(const Flakes *flakes) {
    const Grid *grid = flakes->snowpack->grid;
    const uint32_t capacity = flakes->fall.capacity;
    Buffer *const *sorted = flakes->sorted[0] ? flakes->sorted : grid->scratch;
    int shift = 0;
    while (layout_length(&grid->layout) >> shift >= FLAKE_BINS - 1) {
        shift++;
    }
    buffer_clear(flakes->bins);
    LAUNCH(flakes->sort_program, "count_in_bins", range_line(capacity), LAYOUT(&grid->domain),
           flakes->bins, flakes->slots, capacity, shift);
    LAUNCH(flakes->sort_program, "line_up_bins", range_sparse(1), flakes->bins);
    LAUNCH(flakes->sort_program, "sort_flakes", range_line(capacity), LAYOUT(&grid->domain),
           XYZ(sorted), sorted[AXIS_COUNT], flakes->free_slots, flakes->bins, flakes->slots,
           capacity, shift);
    const uint32_t followed = count_followed(capacity);
    LAUNCH(flakes->sort_program, "follow_flakes", range_line(followed), flakes->strayed, followed,
           flakes->slots, capacity);
    LAUNCH(flakes->sort_program, "take_sorted", range_line(capacity), flakes->slots, XYZ(sorted),
           sorted[AXIS_COUNT], capacity);
}

void flakes_move(Flakes *flakes, double seconds) {
    const Snowpack *snowpack = flakes->snowpack;
    const Grid *grid = snowpack->grid;
    if (flakes->moves++ % MOVES_BETWEEN_SORTS == 0) {
        sort(flakes);
    }
    if (flakes->fall.capacity > 0) {
        snowpack_find_open_air(snowpack);
    }
    LAUNCH(flakes->program, "move_flakes", range_list(flakes->fall.capacity), LAYOUT(&grid->domain),
           flakes->slots, flakes->free_slots, flakes->counters, snowpack->surfaces,
           XYZ(grid->velocity), SEGMENTS(snowpack), BY_VALUE(Snowfall, &flakes->fall),
           seconds / grid->shape.cell);
    if (flakes->leaving) {
        change_blocks(flakes);
    }
}
