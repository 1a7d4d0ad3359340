#include "snow/flakes.h"

static size_t transit_slots(const Layout *layout, uint32_t capacity) {
    return layout_is_cut(layout, AXIS_X) || layout_is_cut(layout, AXIS_Y) ? capacity : 0;
}

double flakes_bytes(const Layout *layout, uint32_t capacity) {
    return (double)capacity * (sizeof(Flake) + sizeof(uint32_t)) +
           (double)(transit_slots(layout, capacity) * sizeof(Flake));
}

void flakes_init(Flakes *flakes, const Cover *cover, Program *program, const Settings *settings,
                 uint32_t capacity) {
    *flakes = (Flakes){.cover = cover,
                       .program = program,
                       .fall = {.fall_speed = (float)settings->snow.fall_speed,
                                .seed = (uint32_t)settings->seed,
                                .capacity = capacity,
                                .open_sides = open_sides_of(&settings->domain.boundaries)}};
    if (capacity > 0) {
        Device *device = cover->grid->device;
        flakes->slots = buffer_create(device, capacity * sizeof(Flake));
        flakes->free_slots = buffer_create(device, ((size_t)capacity + 1) * sizeof(uint32_t));
    }
    if (transit_slots(&cover->grid->layout, capacity) > 0) {
        flakes->transit = buffer_create(cover->grid->device, capacity * sizeof(Flake));
        flakes->leaving = buffer_create(cover->grid->device, 2 * sizeof(uint32_t));
    }
}

void flakes_free_all_slots(const Flakes *flakes) {
    LAUNCH(flakes->program, "free_all_slots", range_line(flakes->fall.capacity), flakes->slots,
           flakes->free_slots, flakes->fall.capacity);
}

static void change_blocks(const Flakes *flakes) {
    const Cover *cover = flakes->cover;
    const Grid *grid = cover->grid;
    const uint32_t capacity = (uint32_t)transit_slots(&grid->layout, flakes->fall.capacity);
    LAUNCH(flakes->program, "emigrate", range_line(capacity), LAYOUT(&grid->layout), flakes->slots,
           flakes->free_slots, flakes->transit, flakes->leaving, capacity);
    const int count = grid_migrate(grid, flakes->transit, flakes->leaving, sizeof(Flake));
    LAUNCH(flakes->program, "immigrate", range_line((size_t)count), LAYOUT(&grid->domain),
           flakes->slots, flakes->free_slots, flakes->transit, count, cover->surfaces,
           cover->shafts, cover->counters);
    LAUNCH(flakes->program, "book_immigrants", range_sparse(count > 0), flakes->free_slots, count);
}

void flakes_move(const Flakes *flakes, double seconds) {
    const Cover *cover = flakes->cover;
    const Grid *grid = cover->grid;
    LAUNCH(flakes->program, "move_flakes", range_line(flakes->fall.capacity), LAYOUT(&grid->domain),
           flakes->slots, flakes->free_slots, cover->counters, cover->surfaces, XYZ(grid->velocity),
           cover->ground, cover->shafts, cover->marks, BY_VALUE(Snowfall, &flakes->fall),
           seconds / grid->shape.cell);
    change_blocks(flakes);
}
