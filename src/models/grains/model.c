#include "models/grains/grains.h"

#include "base/system/system.h"
#include "models/grains/reference.h"
#include "scene/features.h"

#include <stdlib.h>

enum { TICKS_BETWEEN_LOOKS = 16 };

static int words_in_row(const PlaneShape *shape) {
    return (shape->width + WORD_CELLS - 1) / WORD_CELLS;
}

static size_t cells_bytes(const PlaneShape *shape) {
    return (size_t)words_in_row(shape) * (size_t)(shape->height + 1) * sizeof(Word);
}

/* The host unpacks a copy, to count it. */
static PlaneDemand demand(const PlaneShape *shape, const Settings *settings) {
    (void)settings;
    const double bytes = (double)cells_bytes(shape);
    return (PlaneDemand){3 * bytes, bytes, "Ask for a lower grains.detail or a larger domain.cell"};
}

static int side_at(const Plane *plane, int axis, int end) {
    const BoundaryKind kind = plane->settings->domain.boundaries.at[axis][end].kind;
    return kind == BOUNDARY_OPEN ? SIDE_OPEN : kind == BOUNDARY_PERIODIC ? SIDE_WRAPS : SIDE_SHUT;
}

// clang-format off
static const FieldSpec field_rows[] = {
    {"cells", NULL, IN_ARRAY, FIELD_STATE, FIELD_MEMBER(Grains, cells)},
    {"stirred", NULL, IN_ARRAY, FIELD_STATE, FIELD_MEMBER(Grains, stirred)},
    {"material", "", AT_FINE_CELLS, FIELD_DERIVED, .read = grains_read_materials,
     .write = grains_write_materials, .minimum = FLURRY_MATERIAL_NONE,
     .maximum = FLURRY_MATERIAL_EMPTY},
    {"awake", "", AT_FINE_CELLS, FIELD_DERIVED, .read = grains_read_awake},
    {0},
};
// clang-format on

static const FieldTable grains_fields = {"grains", field_rows};

static void init(void *self, Plane *plane) {
    plane->fields.table = &grains_fields;
    fields_allocate(&plane->fields);
    const PlaneShape *shape = &plane->shape;
    Device *device = plane->grid->device;
    const size_t rows = (size_t)shape->height + 1;
    *(Grains *)self = (Grains){
        plane,
        {shape->width, shape->height, words_in_row(shape), side_at(plane, AXIS_X, END_LOW),
         side_at(plane, AXIS_X, END_HIGH), side_at(plane, AXIS_Z, END_LOW)},
        buffer_create(device, cells_bytes(shape)),
        buffer_create(device, rows),
        {.readback = readback_create(device, rows)},
        .settle_program = grid_program(plane->grid, "models/grains/settle.cl", ""),
    };
}

/* Every other row from `first`. */
static Range range_pairs(int first, int end) {
    return range_sparse((size_t)(end - first + 1) / 2);
}

static void settle(Grains *grains, int first, int end) {
    LAUNCH(grains->settle_program, "settle_grains", range_pairs(first, end), BOARD(grains),
           grains->cells, grains->stirred, first, end, (uint32_t)grains->plane->settings->seed,
           (uint32_t)grains->plane->ticks);
}

static void blow(Grains *grains) {
    const Plane *plane = grains->plane;
    const Grid *grid = plane->grid;
    const int first = 1 + (int)(plane->ticks % 2);
    LAUNCH(grains_program(grains, &grains->air_program, "models/grains/air.cl"), "blow_grains",
           range_pairs(first, grains->board.height), BOARD(grains), grains->cells, grains->stirred,
           LAYOUT(&grid->layout), grid->velocity[AXIS_X], grid->velocity[AXIS_Z],
           plane->shape.detail, plane->settings->grains.threshold, first,
           (uint32_t)plane->settings->seed, (uint32_t)plane->ticks);
    grains_rouse(grains);
}

static void serialise_activity(Grains *grains) {
    Activity *activity = &grains->activity;
    if (grains->plane->ticks % TICKS_BETWEEN_LOOKS != 0) {
        return;
    }
    const uint8_t *stirred = activity->is_looking ? readback_wait(activity->readback) : NULL;
    activity->all_sleep = stirred && !activity->is_stale;
    for (int z = 0; activity->all_sleep && z <= grains->board.height; z++) {
        activity->all_sleep = stirred[z] == 0;
    }
    activity->is_looking = !activity->all_sleep && !activity->is_stale;
    activity->is_stale = false;
    if (activity->is_looking) {
        readback_start(activity->readback, grains->stirred);
    }
}

static void tick(void *self) {
    Grains *grains = self;
    const Board *board = &grains->board;
    if (grains->plane->air_moves && grains->plane->features[FEATURE_GRAINS_FEEL_WIND].on) {
        blow(grains);
    }
    if (grains->activity.all_sleep) {
        return;
    }
    /* The top row would be in two pairs at once: under the first, and over the last. */
    const bool clashes = board->end == SIDE_WRAPS && board->height % 2 == 1;
    if (clashes) {
        settle(grains, 0, 1);
    }
    settle(grains, clashes ? 2 : 0, board->height);
    settle(grains, 1, board->height);
    serialise_activity(grains);
}

static void stop_air(void *self, double most) {
    Grains *grains = self;
    const Grid *grid = grains->plane->grid;
    LAUNCH(grains_program(grains, &grains->air_program, "models/grains/air.cl"), "stop_air",
           range_block(&grid->layout, 0), LAYOUT(&grid->layout), grid->velocity[AXIS_X],
           grid->velocity[AXIS_Z], BOARD(grains), grains->cells, grains->plane->shape.detail, most);
}

static void paint(void *self, Buffer *texels) {
    Grains *grains = self;
    LAUNCH(grains_program(grains, &grains->paint_program, "models/grains/paint.cl"), "paint_grains",
           plane_range(grains->board.width, grains->board.height), BOARD(grains), grains->cells,
           texels);
}

static double time_reference(void *self, uint64_t ticks) {
    const Grains *grains = self;
    const Plane *plane = grains->plane;
    uint8_t *cells = grains_read_cells(grains);
    const double start = system_seconds();
    for (uint64_t done = 0; cells && done < ticks; done++) {
        grains_reference_tick(&grains->board, cells, (uint32_t)plane->settings->seed,
                              (uint32_t)(plane->ticks + done));
    }
    const double seconds = system_seconds() - start;
    free(cells);
    return seconds;
}

const PlaneModel grains_model = {
    .name = "grains",
    .keys = offsetof(Settings, grains),
    .bytes = sizeof(Grains),
    .is_crisp = true,
    .demand = demand,
    .init = init,
    .set_solids = grains_set_solids,
    .place = grains_place,
    .splat = grains_splat,
    .stop_air = stop_air,
    .tick = tick,
    .paint = paint,
    .serialise = grains_serialise,
    .tally = grains_tally,
    .time_reference = time_reference,
};
