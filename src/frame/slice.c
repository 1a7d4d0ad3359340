/* The slice, and the picture of a field on it. */
#include "base/constants.h"
#include "frame/display.h"
#include "frame/shared.h"
#include "models/field_values.h"

enum { GLOW_BYTES = 4 * sizeof(float) };

/* The glow is worked out on at most this many blocks along each side. */
enum { GLOW_BLOCKS = 96 };

flurry_slice display_slice_of(const Display *display) {
    static const flurry_slice whole_plane = {AXIS_Y, 0.5};
    const double ground = display->level->landscape.mean_height /
                          (display->info->cells[AXIS_Z] * display->info->cell);
    const flurry_slice near_ground = {AXIS_Z, lerp(clamp(ground, 0, 1), 1, 0.08)};
    if (display->info->dimensions == 2) {
        return whole_plane;
    }
    return display->slice_view.slice_is_set ? display->slice_view.slice : near_ground;
}

flurry_status display_set_slice(Display *display, flurry_slice slice, flurry_error *error) {
    if (slice.axis < 0 || slice.axis >= AXIS_COUNT || isnan(slice.share)) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "a slice needs an axis from 0 to 2 and a share from 0 to 1, not %d and %g",
                    slice.axis, slice.share);
    }
    display->slice_view.slice = (flurry_slice){slice.axis, clamp(slice.share, 0, 1)};
    display->slice_view.slice_is_set = true;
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

static flurry_field choose_field(const Display *display) {
    const flurry_feature *features = display->features;
    return display->slice_view.named.spec                               ? FLURRY_FIELD_NAMED
           : features[FEATURE_VORTICITY].on                             ? FLURRY_FIELD_VORTICITY
           : features[FEATURE_PRESSURE].on                              ? FLURRY_FIELD_PRESSURE
           : features[FEATURE_SPEED].on                                 ? FLURRY_FIELD_SPEED
           : features[FEATURE_DYE].on && display->level->tracers.values ? FLURRY_FIELD_DYE
                                                                        : FLURRY_FIELD_NONE;
}

static const int *cells_of(const Display *display, flurry_field field) {
    return field == FLURRY_FIELD_DYE ? display->level->tracers.size : display->info->cells;
}

bool display_can_show_field(const Display *display, const char *name) {
    const FieldSpec *spec = level_find_field(display->level, name).spec;
    return spec && spec->location == AT_CELLS && spec->role != FIELD_DERIVED &&
           field_type(spec) == VALUE_F32 && field_components(spec) == 1;
}

flurry_status display_show_field(Display *display, const char *name, flurry_error *error) {
    if (name && !display_can_show_field(display, name)) {
        return sim_find_field(display->sim, name) ? FAIL(error, FLURRY_BAD_INPUT,
                                                         "%s is not kept as one number in each "
                                                         "cell, so it cannot be shown on the slice",
                                                         name)
                                                  : sim_refuse_field(display->sim, name, error);
    }
    display->slice_view.named = name ? level_find_field(display->level, name) : (Field){0};
    display->slice_view.named_high = 0;
    return FLURRY_OK;
}

/* It falls only when it is far too high, so that the colours do not flicker. It waits for the
 * device. */
static void follow_largest(Display *display) {
    SliceView *view = &display->slice_view;
    float stored = 0;
    view->largest = view->largest ? view->largest : buffer_create(display->device, sizeof stored);
    grid_reduce_largest(&display->level->grid, field_buffers(view->named)[0],
                        (Slot){view->largest, 0});
    buffer_read(view->largest, 0, &stored, sizeof stored);
    const double largest = isfinite(stored) ? fmax(stored * field_scale(view->named), 1e-9) : 1;
    if (largest > view->named_high || largest < 0.4 * view->named_high) {
        view->named_high = display_round_figure(largest);
    }
}

static flurry_sheet order_slice(const Display *display) {
    const double fast = display->fast_speed;
    flurry_sheet view = {.field = choose_field(display), .slice = display_slice_of(display)};
    view.width = cells_of(display, view.field)[axis_across(view.slice.axis)];
    view.height = cells_of(display, view.field)[axis_up(view.slice.axis)];
    if (view.field == FLURRY_FIELD_SPEED) {
        view.high = fast;
    } else if (view.field == FLURRY_FIELD_VORTICITY) {
        /* Fast wind that stops within this many cells. 2D grids are the finer. */
        const double shear_cells = display->info->dimensions == 2 ? 7 : 3.5;
        view.high = display_round_figure(fast / (shear_cells * display->info->cell));
    } else if (view.field == FLURRY_FIELD_PRESSURE) {
        /* About what the wind near the ground presses on a wall with. */
        view.high = display_round_figure(0.15 * AIR_DENSITY * fast * fast);
        view.low = -view.high;
    } else if (view.field == FLURRY_FIELD_NAMED) {
        view.high = display->slice_view.named_high;
        view.low = display->slice_view.named.spec->is_signed ? -view.high : 0;
    }
    return view;
}

static void write_field(void *context, Buffer *texels) {
    Display *display = context;
    SliceView *view = &display->slice_view;
    const Grid *grid = &display->level->grid;
    const flurry_sheet *order = &view->ordered;
    const double span = order->high - order->low;
    Cut cut = {.quantity = QUANTITY_SPEED,
               .axis = order->slice.axis,
               .place = order->slice.share * display->info->cells[order->slice.axis],
               .width = order->width,
               .height = order->height,
               .gain = 1 / span,
               .bias = -order->low / span};
    Field scalar = view->named;
    if (order->field == FLURRY_FIELD_VORTICITY) {
        cut.quantity = QUANTITY_VORTICITY;
        cut.gain /= display->info->cell;
    } else if (order->field == FLURRY_FIELD_PRESSURE) {
        scalar = level_find_field(display->level, "pressure");
    }
    if (scalar.spec) {
        cut.quantity = QUANTITY_SCALAR;
        cut.gain *= field_scale(scalar);
    }
    if (!view->field_program) {
        view->field_program = grid_program(grid, "frame/field.cl", "");
    }
    LAUNCH(view->field_program, "show_field", range_slice(cut.width, cut.height),
           LAYOUT(&grid->layout), texels, BY_VALUE(Cut, &cut), XYZ(grid->velocity),
           grid->open[AXIS_X], grid->open[AXIS_Z],
           scalar.spec ? field_buffers(scalar)[0] : grid->velocity[AXIS_X]);
    display_gather(display, texels);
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
static const Buffer *gather_dye(Display *display, DyeLayer *layer) {
    SliceView *view = &display->slice_view;
    const flurry_slice slice = view->ordered.slice;
    const int size = display->level->tracers.size[slice.axis];
    const size_t bytes = (size_t)layer->width * layer->height * TRACER_BYTES;
    if (buffer_bytes(view->dye_layer) != bytes) {
        view->dye_layer = buffer_create(display->device, bytes);
    }
    LAUNCH(view->dye_program, "cut_dye", range_slice(layer->width, layer->height),
           LAYOUT(&display->level->tracers.layout), view->dye_layer, BY_VALUE(DyeLayer, layer),
           slice.axis, min_int((int)(slice.share * size), size - 1),
           display->level->tracers.values);
    display_gather(display, view->dye_layer);
    layer->first = 0;
    layer->across = 1;
    layer->up = layer->width;
    return view->dye_layer;
}

static void write_dye(void *context, Buffer *texels) {
    Display *display = context;
    SliceView *view = &display->slice_view;
    Buffer **glow = view->glow;
    if (!view->dye_program) {
        view->dye_program = grid_program(&display->level->grid, "frame/dye.cl", "");
        glow[0] = buffer_create(display->device, (size_t)GLOW_BLOCKS * GLOW_BLOCKS * GLOW_BYTES);
        glow[1] = buffer_create(display->device, buffer_bytes(glow[0]));
    }
    DyeLayer shape = dye_layer(display->level->tracers.size, &view->ordered);
    const Buffer *values = display->level->grid.halo_exchange ? gather_dye(display, &shape)
                                                              : display->level->tracers.values;
    const ByValue layer = BY_VALUE(DyeLayer, &shape);
    const Range blocks = range_slice(shape.glow_width, shape.glow_height);
    if (display->info->dimensions == 2) {
        LAUNCH(view->dye_program, "gather_glow", blocks, glow[0], layer, values);
        LAUNCH(view->dye_program, "spread_glow", blocks, glow[1], layer, glow[0], 0);
        LAUNCH(view->dye_program, "spread_glow", blocks, glow[0], layer, glow[1], 1);
    }
    LAUNCH(view->dye_program, "show_dye", range_slice(shape.width, shape.height), texels, layer,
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

void display_slice(Display *display, bool exact) {
    SliceView *view = &display->slice_view;
    flurry_frame *frame = &display->frame;
    if (view->named.spec) {
        follow_largest(display);
        frame->sheet_field = sim_find_field(display->sim, view->named.spec->name);
    }
    const flurry_sheet order = order_slice(display);
    const bool waits = exact || !is_alike(&order, &view->ordered);
    view->ordered = order;
    if (order.field == FLURRY_FIELD_NONE) {
        return;
    }
    const bool is_dye = order.field == FLURRY_FIELD_DYE;
    DisplayBuffer *shown_buffer = is_dye ? &view->dye : &view->field;
    display_buffer_update(shown_buffer, display->device,
                          slice_bytes(cells_of(display, order.field)), waits,
                          is_dye ? write_dye : write_field, display);
    if (display_buffer_is_ready(shown_buffer)) {
        frame->sheet = order;
        frame->sheet.texels = shown_buffer->shown.copy;
        frame->shared.sheet = shown_buffer->shown.gl_name;
    }
}
