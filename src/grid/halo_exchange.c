#include "grid/halo_exchange.h"

#include "base/array.h"
#include "base/ranks.h"
#include "device/async_transfer.h"

#include <string.h>

enum { PART_COUNT = 2, QUAD_BYTES = 16 };

/* A sweep of fewer takes less time than a second message would. */
enum { CELLS_WORTH_PARTING = 1 << 14 };

/* An exchange of ghosts that has been begun. */
typedef struct Errand {
    Ferry *ferry;
    Layout layout;
    Buffer *fields[MOST_EXCHANGED];
    int count; /* 0 if there is none */
    int depth;
    size_t element_bytes;
} Errand;

struct Seams {
    Program *program;
    Errand parts[PART_COUNT];
    Errand other; /* for all that is waited for at once */
};

double seams_bytes(const Layout *layout) {
    const int axis = layout_is_cut(layout, AXIS_X) ? AXIS_X : AXIS_Y;
    const double layer = (double)(layout_side_length(layout, axis) * sizeof(float));
    const int layers = (HAS_SEAM(*layout, axis, 0) + HAS_SEAM(*layout, axis, 1)) *
                       (MOST_EXCHANGED * (APRON + 1) + 1);
    return 3 * layers * layer;
}

Seams *seams_create(const Grid *grid) {
    Seams *seams = device_keep(grid->device, sizeof *seams);
    if (seams) {
        seams->program = grid_program(grid, "grid/parcels.cl", "");
    }
    return seams;
}

/* The device frees nothing before its end, so one that is outgrown is at least doubled. */
static Ferry *fit(const Grid *grid, Errand *errand, size_t bytes) {
    const size_t room = buffer_bytes(ferry_buffer(errand->ferry));
    if (room < bytes || !errand->ferry) {
        errand->ferry = ferry_create(
            grid->device, round_up(bytes > 2 * room ? bytes : 2 * room, QUAD_BYTES) + QUAD_BYTES);
    }
    return errand->ferry;
}

/* The ferry has left with the bytes for the low neighbour and then those for the high one. It
 * returns with theirs. */
static void trade(const Grid *grid, Ferry *ferry, const size_t sent[2], const size_t received[2]) {
    const char *cargo = ferry_wait(ferry);
    if (seams_trade(grid, cargo, sent, cargo ? ferry_hold(ferry) : NULL, received)) {
        ferry_return(ferry, received[0] + received[1]);
    }
}

typedef enum Way { PACK, UNPACK } Way;

static void move_layers(const Grid *grid, const Errand *errand, Buffer *field,
                        const Crossing *crossing, Way way) {
    static const char *const kernels[][3] = {{"pack_bytes", "pack_words", "pack_quads"},
                                             {"unpack_bytes", "unpack_words", "unpack_quads"}};
    const int axis = grid->shape.split.axis;
    const int width = (errand->element_bytes > 1) + (errand->element_bytes == QUAD_BYTES);
    LAUNCH(grid->seams->program, kernels[way][width], range_side_rows(&errand->layout, axis),
           LAYOUT(&errand->layout), field, ferry_buffer(errand->ferry), axis,
           BY_VALUE(Crossing, crossing));
}

/* Of one field. */
static size_t elements_at(const Grid *grid, const Errand *errand, int end) {
    const int axis = grid->shape.split.axis;
    return HAS_SEAM(errand->layout, axis, end)
               ? errand->depth * layout_side_length(&errand->layout, axis)
               : 0;
}

static size_t bytes_at(const Grid *grid, const Errand *errand, int end) {
    return elements_at(grid, errand, end) * errand->count * errand->element_bytes;
}

/* The block's outermost cells are packed, and its innermost ghosts unpacked. */
static void move_fields(const Grid *grid, const Errand *errand, Way way) {
    const int size = errand->layout.size[grid->shape.split.axis];
    const int depth = errand->depth;
    const int low = (int)elements_at(grid, errand, 0);
    const int high = (int)elements_at(grid, errand, 1);
    for (int index = 0; index < errand->count; index++) {
        const Crossing crossing = {{way == PACK ? 0 : -depth, way == PACK ? size - depth : size},
                                   {low ? depth : 0, high ? depth : 0},
                                   {index * low, errand->count * low + index * high}};
        move_layers(grid, errand, errand->fields[index], &crossing, way);
    }
}

static void begin(const Grid *grid, Errand *errand) {
    const size_t bytes = bytes_at(grid, errand, 0) + bytes_at(grid, errand, 1);
    Ferry *ferry = fit(grid, errand, bytes);
    move_fields(grid, errand, PACK);
    ferry_depart(ferry, bytes);
}

static void finish(const Grid *grid, Errand *errand) {
    if (errand->count > 0) {
        const size_t bytes[] = {bytes_at(grid, errand, 0), bytes_at(grid, errand, 1)};
        trade(grid, errand->ferry, bytes, bytes);
        move_fields(grid, errand, UNPACK);
    }
    errand->count = 0;
}

static void exchange(const Grid *grid, const Layout *layout, Buffer *const *fields, int count,
                     int depth, size_t element_bytes) {
    if (!grid->seams) {
        return;
    }
    const int axis = grid->shape.split.axis;
    Errand *errand = &grid->seams->other;
    *errand = (Errand){errand->ferry, *layout, .element_bytes = element_bytes,
                       .depth = min_int(depth, HAS_SEAM(*layout, axis, 0) ? layout->low[axis]
                                                                          : layout->high[axis])};
    for (int index = 0; index < count; index++) {
        if (fields[index]) {
            errand->fields[errand->count++] = fields[index];
        }
    }
    begin(grid, errand);
    finish(grid, errand);
}

void seams_exchange(const Grid *grid, const Layout *layout, Buffer *const *fields, int count,
                    int depth) {
    exchange(grid, layout, fields, count, depth, grid_element_bytes(layout, fields[0]));
}

void grid_exchange_quads(const Grid *grid, const Layout *layout, Buffer *field) {
    exchange(grid, layout, &field, 1, ALL_GHOSTS, QUAD_BYTES);
}

static bool has_seams(const Grid *grid, const Layout *layout) {
    return grid->seams && layout_is_cut(layout, grid->shape.split.axis);
}

int grid_part_count(const Grid *grid, const Layout *layout) {
    const Layout domain = layout_domain(layout);
    const size_t cells = layout_cells(&domain) / (size_t)(grid->shape.split.seams + 1);
    return has_seams(grid, layout) && layout->size[AXIS_Z] > 2 && cells >= CELLS_WORTH_PARTING
               ? PART_COUNT
               : 1;
}

/* range_cells and range_side both cover one plane below a part's cells and one above. */
static Layout part_of(const Grid *grid, const Layout *layout, int part) {
    const int size = layout->size[AXIS_Z];
    const bool is_last = part == grid_part_count(grid, layout) - 1;
    Layout planes =
        layout_window(layout, AXIS_Z, part ? size / 2 + 1 : 0, is_last ? size : size / 2 - 1);
    planes.low[AXIS_Z] = planes.high[AXIS_Z] = 1;
    return planes;
}

Layout grid_begin_part(const Grid *grid, const Layout *layout, int part) {
    if (has_seams(grid, layout)) {
        finish(grid, &grid->seams->parts[part]);
    }
    return part_of(grid, layout, part);
}

void grid_post_part(const Grid *grid, const Layout *layout, int part, Buffer *field) {
    if (has_seams(grid, layout)) {
        Errand *errand = &grid->seams->parts[part];
        *errand =
            (Errand){errand->ferry, part_of(grid, layout, part), {field}, 1, 1, sizeof(float)};
        begin(grid, errand);
    }
}

void grid_finish_exchanges(const Grid *grid) {
    for (int part = 0; grid->seams && part < PART_COUNT; part++) {
        finish(grid, &grid->seams->parts[part]);
    }
}

typedef enum Bearing { TO_APRONS, TO_EDGES } Bearing;

static void move_strips(const Grid *grid, const Strips *strips, Buffer *records, Words words,
                        Bearing bearing) {
    if (!grid->seams) {
        return;
    }
    int width = 0;
    for (uint32_t mask = words.mask; mask; mask &= mask - 1) {
        width++;
    }
    const size_t bytes = width * sizeof(uint32_t);
    const int stride = (int)(words.record_bytes / sizeof(uint32_t));
    const int adds = bearing == TO_EDGES;
    const int *from = adds ? strips->aprons : strips->edges;
    const int *to = adds ? strips->edges : strips->aprons;
    const int sent = from[0] + from[1];
    const int received = to[0] + to[1];
    Ferry *ferry = fit(grid, &grid->seams->other, max_int(sent, received) * bytes);
    LAUNCH(grid->seams->program, "pack_records", range_line((size_t)sent), records,
           ferry_buffer(ferry), strips->places, adds ? received : 0, sent, stride, words.mask,
           adds);
    ferry_depart(ferry, sent * bytes);
    trade(grid, ferry, (size_t[]){from[0] * bytes, from[1] * bytes},
          (size_t[]){to[0] * bytes, to[1] * bytes});
    LAUNCH(grid->seams->program, "unpack_records", range_line((size_t)received), records,
           ferry_buffer(ferry), strips->places, adds ? 0 : sent, received, stride, words.mask,
           adds);
}

void grid_exchange_strips(const Grid *grid, const Strips *strips, Buffer *records, Words words) {
    move_strips(grid, strips, records, words, TO_APRONS);
}

void grid_reduce_strips(const Grid *grid, const Strips *strips, Buffer *records, Words words) {
    move_strips(grid, strips, records, words, TO_EDGES);
}

void grid_gather_items(const Grid *grid, Buffer *items, size_t bytes) {
    if (!grid->seams || bytes == 0) {
        return;
    }
    Ferry *ferry = fit(grid, &grid->seams->other, bytes);
    buffer_copy(ferry_buffer(ferry), items, bytes);
    ferry_depart(ferry, bytes);
    const void *own = ferry_wait(ferry);
    if (seams_are_sound(grid->device)) {
        flurry_error cause;
        seams_accept(grid->device,
                     ranks_merge(memcpy(ferry_hold(ferry), own, bytes), bytes, &cause), &cause);
        ferry_return(ferry, bytes);
        buffer_copy(items, ferry_buffer(ferry), bytes);
    }
}

/* The last block also has the faces at the domain's end. */
void grid_gather_level(const Grid *grid, const Layout *window, Buffer *field) {
    if (!grid->seams) {
        return;
    }
    const Split split = grid->shape.split;
    const size_t layer_bytes = layout_side_length(window, split.axis) * sizeof(float);
    const Crossing own = {.layers = {window->size[split.axis] + (split.block == split.seams)}};
    const Crossing all = {.first = {-window->offset[split.axis]},
                          .layers = {window->whole[split.axis] + 1}};
    Errand *errand = &grid->seams->other;
    *errand = (Errand){errand->ferry, *window, .element_bytes = sizeof(float)};
    Ferry *ferry = fit(grid, errand, all.layers[0] * layer_bytes);
    move_layers(grid, errand, field, &own, PACK);
    ferry_depart(ferry, own.layers[0] * layer_bytes);
    const void *cargo = ferry_wait(ferry);
    if (seams_are_sound(grid->device)) {
        flurry_error cause;
        seams_accept(grid->device,
                     ranks_concatenate(cargo, own.layers[0] * layer_bytes, ferry_hold(ferry),
                                       FOR_ALL_RANKS, &cause),
                     &cause);
        ferry_return(ferry, all.layers[0] * layer_bytes);
        move_layers(grid, errand, field, &all, UNPACK);
    }
}
