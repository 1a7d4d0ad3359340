/* The slice, and the picture of a field on it. */
#include "base/constants.h"
#include "frame/display.h"
#include "frame/slice_piece.h"
#include "models/field_values.h"

enum { GLOW_BYTES = 4 * sizeof(float) };

/* The glow is worked out on at most this many blocks along each side. */
enum { GLOW_BLOCKS = 96 };

flurry_slice display_slice_of(const Display *display) {
    static const flurry_slice whole_plane = {AXIS_Y, 0.5};
    const GridPatch *finest = display_finest(display);
    const double ground = clamp(finest->level->landscape.mean_height / finest->size.z, 0, 1);
    const double height = display->patches->size.z;
    const flurry_slice near_ground = {AXIS_Z,
                                      finest->to_domain.offset.z / height +
                                          lerp(ground, 1, 0.08) * (finest->size.z / height)};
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

static const int *cells_of(const LevelView *view, flurry_field field) {
    return field == FLURRY_FIELD_DYE ? view->level->tracers.size : view->box.cells;
}

/* That the kernels were last asked for. */
static SlicePiece piece_of(const LevelView *view) {
    const flurry_sheet *order = &view->display->slice_view.ordered;
    const int axis = order->slice.axis;
    return slice_piece_find(view->patch, cells_of(view, order->field), axis,
                            order->slice.share * view->display->patches->size.at[axis]);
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

/* It waits for the device. */
static double find_largest(Display *display, const Level *level) {
    SliceView *view = &display->slice_view;
    const Field field = level_find_field(level, view->named.spec->name);
    float stored = 0;
    view->largest = view->largest ? view->largest : buffer_create(display->device, sizeof stored);
    grid_reduce_largest(&level->grid, field_buffers(field)[0], (Slot){view->largest, 0});
    buffer_read(view->largest, 0, &stored, sizeof stored);
    return isfinite(stored) ? fmax(stored * field_scale(field), 1e-9) : 1;
}

/* It falls only when it is far too high, so that the colours do not flicker. */
static void follow_largest(Display *display) {
    SliceView *view = &display->slice_view;
    double largest = 0;
    FOR_EACH_VIEW(each, display) {
        largest = fmax(largest, find_largest(display, each->level));
    }
    if (largest > view->named_high || largest < 0.4 * view->named_high) {
        view->named_high = display_round_figure(largest);
    }
}

static flurry_sheet order_slice(const Display *display) {
    const double fast = display->fast_speed;
    flurry_sheet view = {.field = choose_field(display), .slice = display_slice_of(display)};
    view.width = cells_of(display->views, view.field)[axis_across(view.slice.axis)];
    view.height = cells_of(display->views, view.field)[axis_up(view.slice.axis)];
    if (view.field == FLURRY_FIELD_SPEED) {
        view.high = fast;
    } else if (view.field == FLURRY_FIELD_VORTICITY) {
        /* Fast wind that stops within this many cells. 2D grids are the finer. */
        const double shear_cells = display->info->dimensions == 2 ? 7 : 3.5;
        view.high = display_round_figure(fast / (shear_cells * display_finest(display)->cell));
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
    const LevelView *view = context;
    SliceView *slice = &view->display->slice_view;
    const Grid *grid = &view->level->grid;
    const flurry_sheet *order = &slice->ordered;
    const double span = order->high - order->low;
    Cut cut = {.quantity = QUANTITY_SPEED,
               .plane = piece_of(view).texels,
               .gain = 1 / span,
               .bias = -order->low / span};
    Field scalar = {0};
    if (order->field == FLURRY_FIELD_VORTICITY) {
        cut.quantity = QUANTITY_VORTICITY;
        cut.gain /= view->box.cell;
    } else if (order->field != FLURRY_FIELD_SPEED) {
        scalar = level_find_field(view->level, order->field == FLURRY_FIELD_PRESSURE
                                                   ? "pressure"
                                                   : slice->named.spec->name);
        cut.quantity = QUANTITY_SCALAR;
        cut.gain *= field_scale(scalar);
    }
    if (!slice->field_program) {
        slice->field_program = grid_program(grid, "frame/field.cl", "");
    }
    LAUNCH(slice->field_program, "show_field", range_slice(cut.plane.width, cut.plane.height),
           LAYOUT(&grid->layout), texels, BY_VALUE(Cut, &cut), XYZ(grid->velocity),
           grid->open[AXIS_X], grid->open[AXIS_Z],
           scalar.spec ? field_buffers(scalar)[0] : grid->velocity[AXIS_X]);
    display_gather(view->display, texels);
}

/* Of texels that lie one after the other. */
static DyeLayer dye_layer(const TexelPlane *plane) {
    const int block = (max_int(plane->width, plane->height) + GLOW_BLOCKS - 1) / GLOW_BLOCKS;
    return (DyeLayer){
        .width = plane->width,
        .height = plane->height,
        .across = 1,
        .up = plane->width,
        .block = block,
        .glow_width = max_int((plane->width + block - 1) / block, 2),
        .glow_height = max_int((plane->height + block - 1) / block, 2),
    };
}

/* Makes `layer` describe the slice where it lies among all the tracers of the domain. */
static const Buffer *dye_in_place(const Tracers *tracers, flurry_slice slice, DyeLayer *layer) {
    const int *size = tracers->size;
    const int axis = slice.axis;
    const int strides[AXIS_COUNT] = {1, size[AXIS_X], size[AXIS_X] * size[AXIS_Y]};
    layer->first = min_int((int)(slice.share * size[axis]), size[axis] - 1) * strides[axis];
    layer->across = strides[axis_across(axis)];
    layer->up = strides[axis_up(axis)];
    return tracers->values;
}

/* Brings a plane together from the blocks. */
static const Buffer *gather_dye(LevelView *view, const TexelPlane *plane) {
    const Display *display = view->display;
    const Tracers *tracers = &view->level->tracers;
    if (!view->dye_layer) {
        view->dye_layer = buffer_create(
            display->device, slice_piece_most_texels(view->patch, tracers->size) * TRACER_BYTES);
    }
    LAUNCH(display->slice_view.dye_program, "cut_dye", range_slice(plane->width, plane->height),
           LAYOUT(&tracers->layout), view->dye_layer, BY_VALUE(TexelPlane, plane), tracers->values);
    display_gather(display, view->dye_layer);
    return view->dye_layer;
}

static void write_dye(void *context, Buffer *texels) {
    LevelView *own = context;
    Display *display = own->display;
    SliceView *view = &display->slice_view;
    Buffer **glow = view->glow;
    if (!view->dye_program) {
        view->dye_program = grid_program(&display->level->grid, "frame/dye.cl", "");
        glow[0] = buffer_create(display->device, (size_t)GLOW_BLOCKS * GLOW_BLOCKS * GLOW_BYTES);
        glow[1] = buffer_create(display->device, buffer_bytes(glow[0]));
    }
    const TexelPlane plane = piece_of(own).texels;
    DyeLayer shape = dye_layer(&plane);
    const Buffer *values = own->level->grid.halo_exchange || own->patch->parent
                               ? gather_dye(own, &plane)
                               : dye_in_place(&own->level->tracers, view->ordered.slice, &shape);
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

/* A copy that is in flight can stand in for the present one only if it would be read the same. */
static bool is_alike(const flurry_sheet *a, const flurry_sheet *b) {
    return a->field == b->field && a->slice.axis == b->slice.axis && a->high == b->high;
}

static void update_sheet(LevelView *view, bool waits) {
    const flurry_field field = view->display->slice_view.ordered.field;
    const bool is_dye = field == FLURRY_FIELD_DYE;
    const SlicePiece piece = piece_of(view);
    DisplayBuffer *shown_buffer = is_dye ? &view->dye : &view->field;
    if (piece.texels.width == 0 || (is_dye && !view->level->tracers.values)) {
        display_buffer_pause(shown_buffer);
        return;
    }
    display_buffer_update(shown_buffer, view->display->device,
                          slice_piece_most_texels(view->patch, cells_of(view, field)) * TEXEL_BYTES,
                          waits, is_dye ? write_dye : write_field, view);
    if (display_buffer_is_ready(shown_buffer)) {
        flurry_inset *inset = &view->inset;
        inset->texels = shown_buffer->shown.copy;
        inset->shared_texels = shown_buffer->shown.gl_name;
        inset->width = piece.texels.width;
        inset->height = piece.texels.height;
        vec3_to_floats(piece.corner, inset->corner);
        vec3_to_floats(piece.across, inset->across);
        vec3_to_floats(piece.up, inset->up);
    }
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
    FOR_EACH_VIEW(each, display) {
        update_sheet(each, waits);
    }
    const flurry_inset *whole = &display->views->inset;
    if (whole->width > 0) {
        frame->sheet = order;
        frame->sheet.texels = whole->texels;
        frame->shared.sheet = whole->shared_texels;
    }
}
