/* The small things that a frame has many of: flakes, arrows, streamlines and voxels. */
#include "frame/display.h"
#include "frame/shared.h"

enum { MOST_FLAKES_SHOWN = 100000, MOST_VOXELS_SHOWN = 1 << 21 };
enum { POINT_FLOATS = 4, ARROW_FLOATS = 8 };

/* About as many as can be told apart. */
static const double arrows_wanted = 2000;

typedef struct ArrowLattice {
    int spacing;
    int count[AXIS_COUNT];
} ArrowLattice;

static int flakes_shown(const Display *display) {
    return min_int((int)display->level->plan.scaling.capacity, MOST_FLAKES_SHOWN);
}

static void write_flakes(void *context, Buffer *buffer) {
    Display *display = context;
    const Portion own = display_portion(display, buffer, flakes_shown(display));
    LAUNCH(display_program(display), "show_flakes", range_line((size_t)own.count), buffer,
           own.first, own.count, display->level->snow.flakes.slots,
           display->level->snow.flakes.strayed, display->level->snow.flakes.fall.capacity,
           display->level->plan.shape.cell);
    display_gather(display, buffer);
}

static ArrowLattice arrow_lattice(const Display *display) {
    const double share = (double)layout_cells(&display->level->grid.domain) / arrows_wanted;
    ArrowLattice lattice = {.spacing = (int)ceil(pow(share, 1.0 / display->info->dimensions))};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        lattice.count[axis] = max_int(display->info->cells[axis] / lattice.spacing, 1);
    }
    return lattice;
}

static void write_arrows(void *context, Buffer *buffer) {
    Display *display = context;
    const Grid *grid = &display->level->grid;
    const ArrowLattice lattice = arrow_lattice(display);
    LAUNCH(display_program(display), "show_arrows", range_box(&grid->layout, lattice.count),
           LAYOUT(&grid->layout), buffer, XYZ(lattice.count), lattice.spacing, XYZ(grid->velocity),
           grid->open[AXIS_X], grid->open[AXIS_Z], grid->shape.cell);
    display_gather(display, buffer);
}

/* Many short lines fill a plane; in a volume, only a few long ones can be followed by eye. */
static Streamlines streamline_counts(const Display *display) {
    return display->info->dimensions == 2 ? (Streamlines){.count = 480, .length = 32}
                                          : (Streamlines){.count = 140, .length = 96};
}

/* In 3D the lines start round the solids, where the wind has something to show. */
static void place_seeds(const Display *display, Streamlines *lines) {
    const Mesh *solids = &display->level->solids.mesh;
    const float *positions = (const float *)solids->positions;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const double size = display->info->cells[axis];
        double low = size;
        double high = 0;
        for (size_t vertex = 0; vertex < solids->vertex_count; vertex++) {
            low = fmin(low, positions[3 * vertex + axis] / display->info->cell);
            high = fmax(high, positions[3 * vertex + axis] / display->info->cell);
        }
        const bool everywhere = display->info->dimensions == 2 || low >= size || high <= 0;
        const double margin = everywhere ? INFINITY : 0.2 * (high - low) + 2;
        lines->corner[axis] = fmax(low - margin, 0);
        lines->extent[axis] = fmin(high + margin, size) - lines->corner[axis];
    }
}

/* Lines go from block to block, so they move together, and gather the wind at each half stride. */
static void relay_streamlines(Display *display, Buffer *buffer, const Streamlines *lines) {
    const Grid *grid = &display->level->grid;
    Glyphs *glyphs = &display->glyphs;
    const Range halves = range_sparse(2 * (size_t)lines->count);
    if (!glyphs->pens) {
        glyphs->pens =
            buffer_create(display->device, halves.count[0] * 2 * POINT_FLOATS * sizeof(float));
        glyphs->pen_winds =
            buffer_create(display->device, halves.count[0] * POINT_FLOATS * sizeof(float));
    }
    for (int turn = 0; turn <= lines->length + 1; turn++) {
        LAUNCH(display_program(display), "relay_streamlines", halves, LAYOUT(&grid->layout), buffer,
               glyphs->pens, glyphs->pen_winds, turn, BY_VALUE(Streamlines, lines),
               XYZ(grid->velocity), grid->open[AXIS_X], grid->open[AXIS_Z], grid->shape.cell);
        display_gather(display, glyphs->pen_winds);
    }
}

static void write_streamlines(void *context, Buffer *buffer) {
    Display *display = context;
    const Grid *grid = &display->level->grid;
    const int *cells = display->info->cells;
    Streamlines lines = streamline_counts(display);
    place_seeds(display, &lines);
    lines.stride = max_int(max_int(cells[AXIS_X], cells[AXIS_Y]), cells[AXIS_Z]) /
                   (display->info->dimensions == 2 ? 220.0 : 130.0);
    lines.slowest = 0.004 * display->fast_speed;
    if (!grid->halo_exchange) {
        LAUNCH(display_program(display), "show_streamlines", range_sparse(2 * (size_t)lines.count),
               LAYOUT(&grid->layout), buffer, BY_VALUE(Streamlines, &lines), XYZ(grid->velocity),
               grid->open[AXIS_X], grid->open[AXIS_Z], grid->shape.cell);
    } else {
        relay_streamlines(display, buffer, &lines);
    }
}

/* Active voxels line the surfaces, which seldom outgrow the domain's own. */
static int voxels_shown(const Display *display) {
    const int *cells = display->info->cells;
    double faces = 0;
    FOR_EACH_AXIS(axis, &display->level->grid.layout) {
        faces += 2.0 * (double)layout_cells(&display->level->grid.domain) / cells[axis];
    }
    const double slots = display->info->dimensions == 2 ? 8 * faces : faces;
    return display->info->has_snow ? (int)fmin(slots, MOST_VOXELS_SHOWN) : 0;
}

static void write_voxels(void *context, Buffer *buffer) {
    Display *display = context;
    Glyphs *glyphs = &display->glyphs;
    const Layout *layout = &display->level->grid.layout;
    const Portion own = display_portion(display, buffer, voxels_shown(display));
    const int end = own.first + own.count;
    if (!glyphs->voxel_count) {
        glyphs->voxel_count = buffer_create(display->device, sizeof(int32_t));
    }
    LAUNCH(display_program(display), "clear_voxels", range_line((size_t)own.count), buffer,
           own.first, end, glyphs->voxel_count);
    LAUNCH(display_program(display), "show_active_voxels", range_block(layout, 0), LAYOUT(layout),
           buffer, end, glyphs->voxel_count, display->level->snow.snowpack.marks,
           display->info->cell);
    display_gather(display, buffer);
}

/* Returns how many of the items there are to show. */
static size_t update(Display *display, DisplayBuffer *shown_buffer, FeatureId feature, size_t count,
                     size_t floats, bool exact, DisplayWriter *write) {
    return display_buffer_show(shown_buffer, display->device,
                               display->features[feature].on ? count : 0, floats, exact, write,
                               display);
}

void display_glyphs(Display *display, bool exact) {
    Glyphs *glyphs = &display->glyphs;
    flurry_frame *frame = &display->frame;
    const Streamlines lines = streamline_counts(display);
    frame->flake_count = update(display, &glyphs->flakes, FEATURE_FLAKES,
                                (size_t)flakes_shown(display), POINT_FLOATS, exact, write_flakes);
    frame->arrow_count =
        update(display, &glyphs->arrows, FEATURE_VELOCITY_ARROWS,
               cell_count(arrow_lattice(display).count), ARROW_FLOATS, exact, write_arrows);
    frame->streamline_length = (size_t)lines.length;
    frame->streamline_count =
        update(display, &glyphs->streamlines, FEATURE_STREAMLINES, (size_t)lines.count,
               POINT_FLOATS * frame->streamline_length, exact, write_streamlines);
    frame->voxel_count = update(display, &glyphs->voxels, FEATURE_ACTIVE_VOXELS,
                                (size_t)voxels_shown(display), POINT_FLOATS, exact, write_voxels);

    frame->flakes = glyphs->flakes.shown.copy;
    frame->arrows = glyphs->arrows.shown.copy;
    frame->streamlines = glyphs->streamlines.shown.copy;
    frame->voxels = glyphs->voxels.shown.copy;
    frame->shared.flakes = glyphs->flakes.shown.gl_name;
    frame->shared.arrows = glyphs->arrows.shown.gl_name;
    frame->shared.streamlines = glyphs->streamlines.shown.gl_name;
    frame->shared.voxels = glyphs->voxels.shown.gl_name;
}
