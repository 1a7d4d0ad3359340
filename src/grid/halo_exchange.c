#include "grid/halo_exchange.h"

#include "base/array.h"
#include "base/ranks.h"
#include "device/async_transfer.h"
#include "grid/blocks.h"

#include <string.h>

enum { PART_COUNT = 2, QUAD_BYTES = 16 };

/* A sweep of fewer takes less time than a second message would. */
enum { CELLS_WORTH_PARTING = 1 << 14 };

/* An exchange of ghosts that has been begun. */
typedef struct Exchange {
    AsyncTransfer *transfer;
    Layout layout;
    Buffer *fields[MOST_EXCHANGED];
    int count; /* 0 if there is none */
    int depth;
    size_t element_bytes;
} Exchange;

struct HaloExchange {
    Program *program;
    Exchange parts[PART_COUNT];
    Exchange other; /* for all that is waited for at once */
};

double halo_exchange_bytes(const Layout *layout) {
    const int axis = layout_is_cut(layout, AXIS_X) ? AXIS_X : AXIS_Y;
    const double layer = (double)(layout_side_length(layout, axis) * sizeof(float));
    const int layers = (HAS_NEIGHBOUR(*layout, axis, 0) + HAS_NEIGHBOUR(*layout, axis, 1)) *
                       (MOST_EXCHANGED * (HALO + 1) + 1);
    return 3 * layers * layer;
}

HaloExchange *halo_exchange_create(const Grid *grid) {
    HaloExchange *exchange = device_host_memory(grid->device, sizeof *exchange);
    if (exchange) {
        exchange->program = grid_program(grid, "grid/messages.cl", "");
    }
    return exchange;
}

/* The device frees nothing before its end, so one that is outgrown is at least doubled. */
static AsyncTransfer *fit(const Grid *grid, Exchange *exchange, size_t bytes) {
    const size_t room = buffer_bytes(async_transfer_buffer(exchange->transfer));
    if (room < bytes || !exchange->transfer) {
        exchange->transfer = async_transfer_create(
            grid->device, round_up(bytes > 2 * room ? bytes : 2 * room, QUAD_BYTES) + QUAD_BYTES);
    }
    return exchange->transfer;
}

/* The transfer has begun with the bytes for the low neighbour and then those for the high one. It
 * returns with theirs. */
static void send_receive(const Grid *grid, AsyncTransfer *transfer, const size_t sent[2],
                         const size_t received[2]) {
    const char *payload = async_transfer_wait(transfer);
    if (blocks_send_receive(grid, payload, sent,
                            payload ? async_transfer_host_memory(transfer) : NULL, received)) {
        async_transfer_start_write(transfer, received[0] + received[1]);
    }
}

typedef enum Way { PACK, UNPACK } Way;

static void move_layers(const Grid *grid, const Exchange *exchange, Buffer *field,
                        const Crossing *crossing, Way way) {
    static const char *const kernels[][3] = {{"pack_bytes", "pack_words", "pack_quads"},
                                             {"unpack_bytes", "unpack_words", "unpack_quads"}};
    const int axis = grid->shape.split.axis;
    const int width = (exchange->element_bytes > 1) + (exchange->element_bytes == QUAD_BYTES);
    LAUNCH(grid->halo_exchange->program, kernels[way][width],
           range_side_rows(&exchange->layout, axis), LAYOUT(&exchange->layout), field,
           async_transfer_buffer(exchange->transfer), axis, BY_VALUE(Crossing, crossing));
}

/* Of one field. */
static size_t elements_at(const Grid *grid, const Exchange *exchange, int end) {
    const int axis = grid->shape.split.axis;
    return HAS_NEIGHBOUR(exchange->layout, axis, end)
               ? exchange->depth * layout_side_length(&exchange->layout, axis)
               : 0;
}

static size_t bytes_at(const Grid *grid, const Exchange *exchange, int end) {
    return elements_at(grid, exchange, end) * exchange->count * exchange->element_bytes;
}

/* The block's outermost cells are packed, and its innermost ghosts unpacked. */
static void move_fields(const Grid *grid, const Exchange *exchange, Way way) {
    const int size = exchange->layout.size[grid->shape.split.axis];
    const int depth = exchange->depth;
    const int low = (int)elements_at(grid, exchange, 0);
    const int high = (int)elements_at(grid, exchange, 1);
    for (int index = 0; index < exchange->count; index++) {
        const Crossing crossing = {{way == PACK ? 0 : -depth, way == PACK ? size - depth : size},
                                   {low ? depth : 0, high ? depth : 0},
                                   {index * low, exchange->count * low + index * high}};
        move_layers(grid, exchange, exchange->fields[index], &crossing, way);
    }
}

static void begin(const Grid *grid, Exchange *exchange) {
    const size_t bytes = bytes_at(grid, exchange, 0) + bytes_at(grid, exchange, 1);
    AsyncTransfer *transfer = fit(grid, exchange, bytes);
    move_fields(grid, exchange, PACK);
    async_transfer_start_read(transfer, bytes);
}

static void finish(const Grid *grid, Exchange *exchange) {
    if (exchange->count > 0) {
        const size_t bytes[] = {bytes_at(grid, exchange, 0), bytes_at(grid, exchange, 1)};
        send_receive(grid, exchange->transfer, bytes, bytes);
        move_fields(grid, exchange, UNPACK);
    }
    exchange->count = 0;
}

static void exchange(const Grid *grid, const Layout *layout, Buffer *const *fields, int count,
                     int depth, size_t element_bytes) {
    if (!grid->halo_exchange) {
        return;
    }
    const int axis = grid->shape.split.axis;
    Exchange *exchange = &grid->halo_exchange->other;
    *exchange =
        (Exchange){exchange->transfer, *layout, .element_bytes = element_bytes,
                   .depth = min_int(depth, HAS_NEIGHBOUR(*layout, axis, 0) ? layout->low[axis]
                                                                           : layout->high[axis])};
    for (int index = 0; index < count; index++) {
        if (fields[index]) {
            exchange->fields[exchange->count++] = fields[index];
        }
    }
    begin(grid, exchange);
    finish(grid, exchange);
}

void halo_exchange(const Grid *grid, const Layout *layout, Buffer *const *fields, int count,
                   int depth) {
    exchange(grid, layout, fields, count, depth, grid_element_bytes(layout, fields[0]));
}

void grid_exchange_quads(const Grid *grid, const Layout *layout, Buffer *field) {
    exchange(grid, layout, &field, 1, ALL_GHOSTS, QUAD_BYTES);
}

static bool has_neighbours(const Grid *grid, const Layout *layout) {
    return grid->halo_exchange && layout_is_cut(layout, grid->shape.split.axis);
}

int grid_part_count(const Grid *grid, const Layout *layout) {
    const Layout domain = layout_domain(layout);
    const size_t cells = layout_cells(&domain) / (size_t)(grid->shape.split.cuts + 1);
    return has_neighbours(grid, layout) && layout->size[AXIS_Z] > 2 && cells >= CELLS_WORTH_PARTING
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
    if (has_neighbours(grid, layout)) {
        finish(grid, &grid->halo_exchange->parts[part]);
    }
    return part_of(grid, layout, part);
}

void grid_post_part(const Grid *grid, const Layout *layout, int part, Buffer *field) {
    if (has_neighbours(grid, layout)) {
        Exchange *exchange = &grid->halo_exchange->parts[part];
        *exchange = (Exchange){exchange->transfer, part_of(grid, layout, part), {field}, 1, 1,
                               sizeof(float)};
        begin(grid, exchange);
    }
}

void grid_finish_exchanges(const Grid *grid) {
    for (int part = 0; grid->halo_exchange && part < PART_COUNT; part++) {
        finish(grid, &grid->halo_exchange->parts[part]);
    }
}

typedef enum Bearing { TO_HALOS, TO_EDGES } Bearing;

static void move_strips(const Grid *grid, const HaloLists *halo_lists, Buffer *records, Words words,
                        Bearing bearing) {
    if (!grid->halo_exchange) {
        return;
    }
    int width = 0;
    for (uint32_t mask = words.mask; mask; mask &= mask - 1) {
        width++;
    }
    const size_t bytes = width * sizeof(uint32_t);
    const int stride = (int)(words.record_bytes / sizeof(uint32_t));
    const int adds = bearing == TO_EDGES;
    const int *from = adds ? halo_lists->halos : halo_lists->edges;
    const int *to = adds ? halo_lists->edges : halo_lists->halos;
    const int sent = from[0] + from[1];
    const int received = to[0] + to[1];
    AsyncTransfer *transfer =
        fit(grid, &grid->halo_exchange->other, max_int(sent, received) * bytes);
    LAUNCH(grid->halo_exchange->program, "pack_records", range_line((size_t)sent), records,
           async_transfer_buffer(transfer), halo_lists->places, adds ? received : 0, sent, stride,
           words.mask, adds);
    async_transfer_start_read(transfer, sent * bytes);
    send_receive(grid, transfer, (size_t[]){from[0] * bytes, from[1] * bytes},
                 (size_t[]){to[0] * bytes, to[1] * bytes});
    LAUNCH(grid->halo_exchange->program, "unpack_records", range_line((size_t)received), records,
           async_transfer_buffer(transfer), halo_lists->places, adds ? 0 : sent, received, stride,
           words.mask, adds);
}

void grid_exchange_strips(const Grid *grid, const HaloLists *halo_lists, Buffer *records,
                          Words words) {
    move_strips(grid, halo_lists, records, words, TO_HALOS);
}

void grid_reduce_strips(const Grid *grid, const HaloLists *halo_lists, Buffer *records,
                        Words words) {
    move_strips(grid, halo_lists, records, words, TO_EDGES);
}

void grid_gather_items(const Grid *grid, Buffer *items, size_t bytes) {
    if (!grid->halo_exchange || bytes == 0) {
        return;
    }
    AsyncTransfer *transfer = fit(grid, &grid->halo_exchange->other, bytes);
    buffer_copy(async_transfer_buffer(transfer), items, bytes);
    async_transfer_start_read(transfer, bytes);
    const void *own = async_transfer_wait(transfer);
    if (blocks_are_sound(grid->device)) {
        flurry_error cause;
        blocks_accept(
            grid->device,
            ranks_merge(memcpy(async_transfer_host_memory(transfer), own, bytes), bytes, &cause),
            &cause);
        async_transfer_start_write(transfer, bytes);
        buffer_copy(items, async_transfer_buffer(transfer), bytes);
    }
}

/* The last block also has the faces at the domain's end. */
void grid_gather_level(const Grid *grid, const Layout *window, Buffer *field) {
    if (!grid->halo_exchange) {
        return;
    }
    const Split split = grid->shape.split;
    const size_t layer_bytes = layout_side_length(window, split.axis) * sizeof(float);
    const Crossing own = {.layers = {window->size[split.axis] + (split.block == split.cuts)}};
    const Crossing all = {.first = {-window->offset[split.axis]},
                          .layers = {window->whole[split.axis] + 1}};
    Exchange *exchange = &grid->halo_exchange->other;
    *exchange = (Exchange){exchange->transfer, *window, .element_bytes = sizeof(float)};
    AsyncTransfer *transfer = fit(grid, exchange, all.layers[0] * layer_bytes);
    move_layers(grid, exchange, field, &own, PACK);
    async_transfer_start_read(transfer, own.layers[0] * layer_bytes);
    const void *payload = async_transfer_wait(transfer);
    if (blocks_are_sound(grid->device)) {
        flurry_error cause;
        blocks_accept(grid->device,
                      ranks_concatenate(payload, own.layers[0] * layer_bytes,
                                        async_transfer_host_memory(transfer), FOR_ALL_RANKS,
                                        &cause),
                      &cause);
        async_transfer_start_write(transfer, all.layers[0] * layer_bytes);
        move_layers(grid, exchange, field, &all, UNPACK);
    }
}
