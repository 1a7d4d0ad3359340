#include "snow/flakes.h"

double flakes_bytes(uint32_t capacity) {
    return (double)capacity * (sizeof(Flake) + sizeof(uint32_t));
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
}

void flakes_free_all_slots(const Flakes *flakes) {
    LAUNCH(flakes->program, "free_all_slots", range_line(flakes->fall.capacity), flakes->slots,
           flakes->free_slots, flakes->fall.capacity);
}

void flakes_move(const Flakes *flakes, double seconds) {
    const Cover *cover = flakes->cover;
    const Grid *grid = cover->grid;
    LAUNCH(flakes->program, "move_flakes", range_line(flakes->fall.capacity), LAYOUT(&grid->layout),
           flakes->slots, flakes->free_slots, cover->counters, cover->surfaces, XYZ(grid->velocity),
           cover->ground, cover->shafts, cover->marks, BY_VALUE(Snowfall, &flakes->fall),
           seconds / grid->shape.cell);
}
