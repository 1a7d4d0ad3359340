/* The slice, and the picture of a field on it. */
#include "base/constants.h"
#include "frame/shared.h"
#include "sim/sim.h"

enum { TEXEL_BYTES = 4, GLOW_BYTES = 4 * sizeof(float) };

/* The glow is worked out on at most this many blocks along each side. */
enum { GLOW_BLOCKS = 96 };

flurry_slice sim_slice(const Sim *sim) {
    static const flurry_slice whole_plane = {AXIS_Y, 0.5};
    const double ground = sim->landscape.mean_height / (sim->info.cells[AXIS_Z] * sim->info.cell);
    const flurry_slice near_ground = {AXIS_Z, lerp(clamp(ground, 0, 1), 1, 0.08)};
    if (sim->info.dimensions == 2) {
        return whole_plane;
    }
    return sim->display.sheet.slice_is_set ? sim->display.sheet.slice : near_ground;
}

flurry_status sim_set_slice(Sim *sim, flurry_slice slice, flurry_error *error) {
    if (slice.axis < 0 || slice.axis >= AXIS_COUNT || isnan(slice.share)) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "a slice needs an axis from 0 to 2 and a share from 0 to 1, not %d and %g",
                    slice.axis, slice.share);
    }
    sim->display.sheet.slice = (flurry_slice){slice.axis, clamp(slice.share, 0, 1)};
    sim->display.sheet.slice_is_set = true;
    return FLURRY_OK;
}

static int axis_across(int normal) {
    return normal == AXIS_X ? AXIS_Y : AXIS_X;
}

static int axis_up(int normal) {
    return normal == AXIS_Z ? AXIS_Y : AXIS_Z;
}

static Range range_slice(int width, int height) {
    return (Range){{width, height, 1}, GROUP_XY, 0};
}

static flurry_field choose_field(const Sim *sim) {
    const flurry_feature *features = sim->features;
    return features[FEATURE_VORTICITY].on                    ? FLURRY_FIELD_VORTICITY
           : features[FEATURE_PRESSURE].on                   ? FLURRY_FIELD_PRESSURE
           : features[FEATURE_SPEED].on                      ? FLURRY_FIELD_SPEED
           : features[FEATURE_DYE].on && sim->tracers.values ? FLURRY_FIELD_DYE
                                                             : FLURRY_FIELD_NONE;
}

static const int *cells_of(const Sim *sim, flurry_field field) {
    return field == FLURRY_FIELD_DYE ? sim->tracers.size : sim->info.cells;
}

static flurry_sheet order_slice(const Sim *sim) {
    const double fast = sim->display.fast_speed;
    flurry_sheet sheet = {.field = choose_field(sim), .slice = sim_slice(sim)};
    sheet.width = cells_of(sim, sheet.field)[axis_across(sheet.slice.axis)];
    sheet.height = cells_of(sim, sheet.field)[axis_up(sheet.slice.axis)];
    if (sheet.field == FLURRY_FIELD_SPEED) {
        sheet.high = fast;
    } else if (sheet.field == FLURRY_FIELD_VORTICITY) {
        /* Fast wind that stops within this many cells. 2D grids are the finer. */
        const double shear_cells = sim->info.dimensions == 2 ? 7 : 3.5;
        sheet.high = display_round_figure(fast / (shear_cells * sim->info.cell));
    } else if (sheet.field == FLURRY_FIELD_PRESSURE) {
        /* About what the wind near the ground presses on a wall with. */
        sheet.high = display_round_figure(0.15 * AIR_DENSITY * fast * fast);
        sheet.low = -sheet.high;
    }
    return sheet;
}

static void write_field(void *context, Buffer *texels) {
    Sim *sim = context;
    SliceView *sheet = &sim->display.sheet;
    const Grid *grid = &sim->grid;
    const flurry_sheet *order = &sheet->ordered;
    const double span = order->high - order->low;
    Cut cut = {.quantity = QUANTITY_SPEED,
               .axis = order->slice.axis,
               .place = order->slice.share * sim->info.cells[order->slice.axis],
               .width = order->width,
               .height = order->height,
               .gain = 1 / span,
               .bias = -order->low / span};
    if (order->field == FLURRY_FIELD_VORTICITY) {
        cut.quantity = QUANTITY_VORTICITY;
        cut.gain /= sim->info.cell;
    } else if (order->field == FLURRY_FIELD_PRESSURE) {
        cut.quantity = QUANTITY_PRESSURE;
        cut.gain *= AIR_DENSITY;
    }
    if (!sheet->field_program) {
        sheet->field_program = grid_program(grid, "frame/field.cl", "");
    }
    LAUNCH(sheet->field_program, "show_field", range_slice(cut.width, cut.height),
           LAYOUT(&grid->layout), texels, BY_VALUE(Cut, &cut), XYZ(grid->velocity),
           grid->open[AXIS_X], grid->open[AXIS_Z], sim->wind.projection.pressure);
    display_gather(sim, texels);
}

static DyeLayer dye_layer(const int size[AXIS_COUNT], const flurry_sheet *order) {
    const int axis = order->slice.axis;
    const int strides[AXIS_COUNT] = {1, size[AXIS_X], size[AXIS_X] * size[AXIS_Y]};
    const int block = (max_int(order->width, order->height) + GLOW_BLOCKS - 1) / GLOW_BLOCKS;
    return (DyeLayer){
        .width = order->width,
        .height = order->height,
        .first = min_int((int)(order->slice.share * size[axis]), size[axis] - 1) * strides[axis],
        .across = strides[axis_across(axis)],
        .up = strides[axis_up(axis)],
        .block = block,
        .glow_width = max_int((order->width + block - 1) / block, 2),
        .glow_height = max_int((order->height + block - 1) / block, 2),
    };
}

/* Brings a layer together from the blocks, and makes `layer` describe that copy. */
static const Buffer *gather_dye(Sim *sim, DyeLayer *layer) {
    SliceView *sheet = &sim->display.sheet;
    const flurry_slice slice = sheet->ordered.slice;
    const int size = sim->tracers.size[slice.axis];
    const size_t bytes = (size_t)layer->width * layer->height * TRACER_BYTES;
    if (buffer_bytes(sheet->dye_layer) != bytes) {
        sheet->dye_layer = buffer_create(sim->device, bytes);
    }
    LAUNCH(sheet->dye_program, "cut_dye", range_slice(layer->width, layer->height),
           LAYOUT(&sim->tracers.layout), sheet->dye_layer, BY_VALUE(DyeLayer, layer), slice.axis,
           min_int((int)(slice.share * size), size - 1), sim->tracers.values);
    display_gather(sim, sheet->dye_layer);
    layer->first = 0;
    layer->across = 1;
    layer->up = layer->width;
    return sheet->dye_layer;
}

static void write_dye(void *context, Buffer *texels) {
    Sim *sim = context;
    SliceView *sheet = &sim->display.sheet;
    Buffer **glow = sheet->glow;
    if (!sheet->dye_program) {
        sheet->dye_program = grid_program(&sim->grid, "frame/dye.cl", "");
        glow[0] = buffer_create(sim->device, (size_t)GLOW_BLOCKS * GLOW_BLOCKS * GLOW_BYTES);
        glow[1] = buffer_create(sim->device, buffer_bytes(glow[0]));
    }
    DyeLayer shape = dye_layer(sim->tracers.size, &sheet->ordered);
    const Buffer *values = sim->grid.halo_exchange ? gather_dye(sim, &shape) : sim->tracers.values;
    const ByValue layer = BY_VALUE(DyeLayer, &shape);
    const Range blocks = range_slice(shape.glow_width, shape.glow_height);
    if (sim->info.dimensions == 2) {
        LAUNCH(sheet->dye_program, "gather_glow", blocks, glow[0], layer, values);
        LAUNCH(sheet->dye_program, "spread_glow", blocks, glow[1], layer, glow[0], 0);
        LAUNCH(sheet->dye_program, "spread_glow", blocks, glow[0], layer, glow[1], 1);
    }
    LAUNCH(sheet->dye_program, "show_dye", range_slice(shape.width, shape.height), texels, layer,
           values, glow[0]);
}

/* Room for a slice along any axis. */
static size_t slice_bytes(const int size[AXIS_COUNT]) {
    const int thinnest = min_int(min_int(size[AXIS_X], size[AXIS_Y]), size[AXIS_Z]);
    return cell_count(size) / (size_t)thinnest * TEXEL_BYTES;
}

/* A copy that is in flight can stand in for the present one only if it would be read the same. */
static bool is_alike(const flurry_sheet *a, const flurry_sheet *b) {
    return a->field == b->field && a->slice.axis == b->slice.axis && a->high == b->high;
}

void display_slice(Sim *sim, bool exact) {
    SliceView *sheet = &sim->display.sheet;
    flurry_frame *frame = &sim->display.frame;
    const flurry_sheet order = order_slice(sim);
    const bool waits = exact || !is_alike(&order, &sheet->ordered);
    sheet->ordered = order;
    if (order.field == FLURRY_FIELD_NONE) {
        return;
    }
    const bool is_dye = order.field == FLURRY_FIELD_DYE;
    DisplayBuffer *shown_buffer = is_dye ? &sheet->dye : &sheet->field;
    display_buffer_update(shown_buffer, sim->device, slice_bytes(cells_of(sim, order.field)), waits,
                          is_dye ? write_dye : write_field, sim);
    if (display_buffer_is_ready(shown_buffer)) {
        frame->sheet = order;
        frame->sheet.texels = shown_buffer->shown.copy;
        frame->shared.sheet = shown_buffer->shown.gl_name;
    }
}
