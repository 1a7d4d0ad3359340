#include "models/snow/injection.h"
#include "base/array.h"

#include <stdlib.h>

enum { TOP_SIDE = 2 * AXIS_Z + END_HIGH, SIDE_COUNT = AXIS_COUNT * END_COUNT };

static size_t faces_on_side(const Layout *layout, int side) {
    return layout_has_axis(layout, side / 2) ? layout_cells(layout) / layout->size[side / 2] : 0;
}

static size_t most_faces(const Layout *layout) {
    size_t count = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        count += faces_on_side(layout, side);
    }
    return count;
}

double injection_bytes(const Layout *layout) {
    return (double)most_faces(layout) * sizeof(InjectionFace);
}

static bool injects_through(const Flakes *flakes, int side) {
    return side == TOP_SIDE || (side < 2 * AXIS_Z && flakes->fall.open_sides >> side & 1);
}

size_t injection_list_faces(const Flakes *flakes, InjectionFace *faces, size_t *numbers) {
    static const int sides[] = {TOP_SIDE, 0, 1, 2, 3};
    const Grid *grid = flakes->snowpack->grid;
    const int *size = grid->shape.size;
    size_t total = 0;
    for (const int *side = sides; side < sides + COUNT_OF(sides); side++) {
        const int axis = *side / 2;
        const int inner = axis == AXIS_X ? AXIS_Y : AXIS_X;
        const int outer = axis == AXIS_Z ? AXIS_Y : AXIS_Z;
        const size_t count =
            injects_through(flakes, *side) ? faces_on_side(&grid->domain, *side) : 0;
        for (size_t index = 0; index < count; index++, total++) {
            InjectionFace face = {.side = *side};
            face.cell[axis] = *side % 2 ? size[axis] - 1 : 0;
            face.cell[inner] = (int)(index % size[inner]);
            face.cell[outer] = (int)(index / size[inner]);
            if (layout_holds(&grid->layout, face.cell) && faces) {
                *faces++ = face;
            } else if (layout_holds(&grid->layout, face.cell)) {
                *numbers++ = total;
            }
        }
    }
    return total;
}

static size_t count_injection_faces(const Flakes *flakes) {
    const Layout *block = &flakes->snowpack->grid->layout;
    size_t count = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        count += injects_through(flakes, side) && !HAS_NEIGHBOUR(*block, side / 2, side % 2)
                     ? faces_on_side(block, side)
                     : 0;
    }
    return count;
}

void injection_init(Injection *injection, const Flakes *flakes) {
    *injection = (Injection){.flakes = flakes};
    if (flakes->fall.capacity == 0) {
        return;
    }
    const Grid *grid = flakes->snowpack->grid;
    const size_t count = count_injection_faces(flakes);
    InjectionFace *faces = device_new_array(grid->device, count, sizeof *faces);
    if (!faces) {
        return;
    }
    injection_list_faces(flakes, faces, NULL);
    injection->program = grid_program(grid, "models/snow/injection.cl", "");
    injection->face_count = (int)count;
    injection->faces = buffer_create(grid->device, count * sizeof *faces);
    buffer_write(injection->faces, 0, faces, count * sizeof *faces);
    free(faces);
    LAUNCH(injection->program, "start_injection", range_line(count), injection->faces,
           injection->face_count, flakes->fall.seed);
}

void injection_fill(Injection *injection, int account) {
    const Flakes *flakes = injection->flakes;
    const Snowpack *snowpack = flakes->snowpack;
    Snowfall fall = flakes->fall;
    fall.seed += injection->fills++;
    buffer_clear(flakes->free_slots);
    LAUNCH(injection->program, "fill_air", range_line(flakes->fall.capacity),
           LAYOUT(&snowpack->grid->layout), flakes->slots, flakes->free_slots, flakes->counters,
           XYZ(snowpack->grid->velocity), SEGMENTS(snowpack), snowpack->surfaces,
           BY_VALUE(Snowfall, &fall), account);
}

void injection_rescale(const Injection *injection, double factor, int account) {
    const Flakes *flakes = injection->flakes;
    LAUNCH(injection->program, "refill_air", range_line(flakes->fall.capacity), flakes->slots,
           flakes->free_slots, flakes->counters, BY_VALUE(Snowfall, &flakes->fall), factor,
           account);
}

void injection_step(const Injection *injection, double seconds) {
    const Flakes *flakes = injection->flakes;
    const Snowpack *snowpack = flakes->snowpack;
    const Grid *grid = snowpack->grid;
    const Range faces = range_list((size_t)injection->face_count);
    const ByValue fall = BY_VALUE(Snowfall, &flakes->fall);
    LAUNCH(injection->program, "count_injected", faces, LAYOUT(&grid->domain), injection->faces,
           injection->face_count, flakes->counters, XYZ(grid->velocity), SEGMENTS(snowpack),
           snowpack->surfaces, fall, seconds / grid->shape.cell);
    LAUNCH(injection->program, "inject_flakes", faces, LAYOUT(&grid->domain), injection->faces,
           injection->face_count, flakes->slots, flakes->free_slots, flakes->counters,
           SEGMENTS(snowpack), snowpack->surfaces, fall);
    if (flakes->fall.has_open_top && injection->faces) {
        const size_t count = faces_on_side(&grid->layout, TOP_SIDE);
        LAUNCH(injection->program, "book_draughts", range_sparse(count / SURFACES_PER_READER + 1),
               LAYOUT(&grid->domain), injection->faces, (int)count, flakes->counters,
               flakes->free_slots, grid->velocity[AXIS_Z], fall, seconds / grid->shape.cell);
    }
    LAUNCH(injection->program, "take_injected_slots", range_sparse(1), flakes->counters,
           flakes->free_slots, fall);
}
