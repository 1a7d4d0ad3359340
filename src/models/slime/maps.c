#include "models/slime/maps.h"

#include <stdlib.h>
#include <string.h>

/* Zeroes, as many as the buffer holds. */
static void *blank(const Slime *slime, const Buffer *buffer) {
    return buffer ? device_new_array(slime->plane->grid->device, buffer_bytes(buffer), 1) : NULL;
}

void *maps_download(const Slime *slime, const Buffer *buffer) {
    void *bytes = blank(slime, buffer);
    if (bytes) {
        buffer_read(buffer, 0, bytes, buffer_bytes(buffer));
    }
    return bytes;
}

/* Takes over the bytes. */
static void upload(Buffer *buffer, void *bytes) {
    if (bytes) {
        buffer_write(buffer, 0, bytes, buffer_bytes(buffer));
    }
    free(bytes);
}

static ptrdiff_t at_cell(const Slime *slime, size_t cell) {
    const size_t width = (size_t)slime->plane->shape.width;
    return layout_at(&slime->map, (int)(cell % width), 0, (int)(cell / width));
}

static int beside(const Layout *map, int axis, int cell, int offset) {
    const int size = map->size[axis];
    return map->periodic[axis] ? (cell + offset + size) % size
                               : clamp_int(cell + offset, 0, size - 1);
}

static void close_round(const Layout *map, int x, int z, uint8_t *open) {
    for (int up = -1; up <= 1; up++) {
        for (int across = -1; across <= 1; across++) {
            open[layout_at(map, beside(map, AXIS_X, x, across), 0, beside(map, AXIS_Z, z, up))] = 0;
        }
    }
}

void maps_set_solids(void *self, const uint8_t *solid) {
    const Slime *slime = self;
    const PlaneShape *shape = &slime->plane->shape;
    uint8_t *open = blank(slime, slime->open);
    for (int z = 0; open && z < shape->height; z++) {
        memset(open + layout_at(&slime->map, 0, 0, z), 1, (size_t)shape->width);
    }
    for (int z = 0; open && z < shape->height; z++) {
        for (int x = 0; x < shape->width; x++) {
            if (*solid++) {
                close_round(&slime->map, x, z, open);
            }
        }
    }
    upload(slime->open, open);
}

void maps_read_trails(void *self, float *values) {
    const Slime *slime = self;
    for (size_t species = 0; species < MOST_SPECIES; species++) {
        uint32_t *trail = maps_download(slime, slime->trails[species]);
        for (size_t cell = 0; trail && cell < plane_cells(&slime->plane->shape); cell++) {
            values[cell * MOST_SPECIES + species] = (float)trail[at_cell(slime, cell)] / FULL_TRAIL;
        }
        free(trail);
    }
}

void maps_write_trails(void *self, const float *values) {
    const Slime *slime = self;
    for (int species = 0; species < slime->plane->settings->slime.species_count; species++) {
        uint32_t *trail = blank(slime, slime->trails[species]);
        for (size_t cell = 0; trail && cell < plane_cells(&slime->plane->shape); cell++) {
            trail[at_cell(slime, cell)] =
                (uint32_t)lroundf(values[cell * MOST_SPECIES + species] * FULL_TRAIL);
        }
        upload(slime->trails[species], trail);
    }
}

void maps_read_food(void *self, float *values) {
    const Slime *slime = self;
    uint16_t *food = maps_download(slime, slime->food);
    for (size_t cell = 0; food && cell < plane_cells(&slime->plane->shape); cell++) {
        values[cell] = (float)food[at_cell(slime, cell)] / FULL_FOOD;
    }
    free(food);
}

void maps_write_food(void *self, const float *values) {
    const Slime *slime = self;
    uint16_t *food = blank(slime, slime->food);
    for (size_t cell = 0; food && cell < plane_cells(&slime->plane->shape); cell++) {
        food[at_cell(slime, cell)] = (uint16_t)lroundf(values[cell] * FULL_FOOD);
    }
    upload(slime->food, food);
}
