/* The small things that a frame has many of: flakes, arrows, streamlines and voxels. */
#include "frame/shared.h"
#include "sim/sim.h"

enum { MOST_FLAKES_SHOWN = 100000, MOST_VOXELS_SHOWN = 1 << 21 };
enum { POINT_FLOATS = 4, ARROW_FLOATS = 8 };

/* About as many as can be told apart. */
static const double arrows_wanted = 2000;

typedef struct ArrowLattice {
    int spacing;
    int count[AXIS_COUNT];
} ArrowLattice;

static int flakes_shown(const Sim *sim) {
    return min_int((int)sim->plan.storm.capacity, MOST_FLAKES_SHOWN);
}

static void write_flakes(void *context, Buffer *buffer) {
    Sim *sim = context;
    const Portion own = display_portion(sim, buffer, flakes_shown(sim));
    LAUNCH(sim_display_program(sim), "show_flakes", range_line((size_t)own.count), buffer,
           own.first, own.count, sim->snow.flakes.slots, sim->snow.flakes.strayed,
           sim->snow.flakes.fall.capacity, sim->plan.shape.cell);
    display_gather(sim, buffer);
}

static ArrowLattice arrow_lattice(const Sim *sim) {
    const double share = (double)layout_cells(&sim->grid.domain) / arrows_wanted;
    ArrowLattice lattice = {.spacing = (int)ceil(pow(share, 1.0 / sim->info.dimensions))};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        lattice.count[axis] = max_int(sim->info.cells[axis] / lattice.spacing, 1);
    }
    return lattice;
}

static void write_arrows(void *context, Buffer *buffer) {
    Sim *sim = context;
    const Grid *grid = &sim->grid;
    const ArrowLattice lattice = arrow_lattice(sim);
    LAUNCH(sim_display_program(sim), "show_arrows", range_box(&grid->layout, lattice.count),
           LAYOUT(&grid->layout), buffer, XYZ(lattice.count), lattice.spacing, XYZ(grid->velocity),
           grid->open[AXIS_X], grid->open[AXIS_Z], grid->shape.cell);
    display_gather(sim, buffer);
}

/* Many short lines fill a plane; in a volume, only a few long ones can be followed by eye. */
static Streamlines streamline_counts(const Sim *sim) {
    return sim->info.dimensions == 2 ? (Streamlines){.count = 480, .length = 32}
                                     : (Streamlines){.count = 140, .length = 96};
}

/* In 3D the lines start round the solids, where the wind has something to show. */
static void place_seeds(const Sim *sim, Streamlines *lines) {
    const Mesh *solids = &sim->solids.mesh;
    const float *positions = (const float *)solids->positions;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const double size = sim->info.cells[axis];
        double low = size;
        double high = 0;
        for (size_t vertex = 0; vertex < solids->vertex_count; vertex++) {
            low = fmin(low, positions[3 * vertex + axis] / sim->info.cell);
            high = fmax(high, positions[3 * vertex + axis] / sim->info.cell);
        }
        const bool everywhere = sim->info.dimensions == 2 || low >= size || high <= 0;
        const double margin = everywhere ? INFINITY : 0.2 * (high - low) + 2;
        lines->corner[axis] = fmax(low - margin, 0);
        lines->extent[axis] = fmin(high + margin, size) - lines->corner[axis];
    }
}

/* Lines go from block to block, so they move together, and gather the wind at each half stride. */
static void relay_streamlines(Sim *sim, Buffer *buffer, const Streamlines *lines) {
    const Grid *grid = &sim->grid;
    Glyphs *glyphs = &sim->display.glyphs;
    const Range halves = range_sparse(2 * (size_t)lines->count);
    if (!glyphs->pens) {
        glyphs->pens =
            buffer_create(sim->device, halves.count[0] * 2 * POINT_FLOATS * sizeof(float));
        glyphs->pen_winds =
            buffer_create(sim->device, halves.count[0] * POINT_FLOATS * sizeof(float));
    }
    for (int turn = 0; turn <= lines->length + 1; turn++) {
        LAUNCH(sim_display_program(sim), "relay_streamlines", halves, LAYOUT(&grid->layout), buffer,
               glyphs->pens, glyphs->pen_winds, turn, BY_VALUE(Streamlines, lines),
               XYZ(grid->velocity), grid->open[AXIS_X], grid->open[AXIS_Z], grid->shape.cell);
        display_gather(sim, glyphs->pen_winds);
    }
}

static void write_streamlines(void *context, Buffer *buffer) {
    Sim *sim = context;
    const Grid *grid = &sim->grid;
    const int *cells = sim->info.cells;
    Streamlines lines = streamline_counts(sim);
    place_seeds(sim, &lines);
    lines.stride = max_int(max_int(cells[AXIS_X], cells[AXIS_Y]), cells[AXIS_Z]) /
                   (sim->info.dimensions == 2 ? 220.0 : 130.0);
    lines.slowest = 0.004 * sim->display.fast_speed;
    if (!grid->halo_exchange) {
        LAUNCH(sim_display_program(sim), "show_streamlines", range_sparse(2 * (size_t)lines.count),
               LAYOUT(&grid->layout), buffer, BY_VALUE(Streamlines, &lines), XYZ(grid->velocity),
               grid->open[AXIS_X], grid->open[AXIS_Z], grid->shape.cell);
    } else {
        relay_streamlines(sim, buffer, &lines);
    }
}

/* Active voxels line the surfaces, which seldom outgrow the domain's own. */
static int voxels_shown(const Sim *sim) {
    const int *cells = sim->info.cells;
    double faces = 0;
    FOR_EACH_AXIS(axis, &sim->grid.layout) {
        faces += 2.0 * (double)layout_cells(&sim->grid.domain) / cells[axis];
    }
    const double slots = sim->info.dimensions == 2 ? 8 * faces : faces;
    return sim->info.has_snow ? (int)fmin(slots, MOST_VOXELS_SHOWN) : 0;
}

static void write_voxels(void *context, Buffer *buffer) {
    Sim *sim = context;
    Glyphs *glyphs = &sim->display.glyphs;
    const Layout *layout = &sim->grid.layout;
    const Portion own = display_portion(sim, buffer, voxels_shown(sim));
    const int end = own.first + own.count;
    if (!glyphs->voxel_count) {
        glyphs->voxel_count = buffer_create(sim->device, sizeof(int32_t));
    }
    LAUNCH(sim_display_program(sim), "clear_voxels", range_line((size_t)own.count), buffer,
           own.first, end, glyphs->voxel_count);
    LAUNCH(sim_display_program(sim), "show_active_voxels", range_block(layout, 0), LAYOUT(layout),
           buffer, end, glyphs->voxel_count, sim->snow.snowpack.marks, sim->info.cell);
    display_gather(sim, buffer);
}

/* Returns how many of the items there are to show. */
static size_t update(Sim *sim, DisplayBuffer *shown_buffer, FeatureId feature, size_t count,
                     size_t floats, bool exact, DisplayWriter *write) {
    return display_buffer_show(shown_buffer, sim->device, sim->features[feature].on ? count : 0,
                               floats, exact, write, sim);
}

void display_glyphs(Sim *sim, bool exact) {
    Glyphs *glyphs = &sim->display.glyphs;
    flurry_frame *frame = &sim->display.frame;
    const Streamlines lines = streamline_counts(sim);
    frame->flake_count = update(sim, &glyphs->flakes, FEATURE_FLAKES, (size_t)flakes_shown(sim),
                                POINT_FLOATS, exact, write_flakes);
    frame->arrow_count =
        update(sim, &glyphs->arrows, FEATURE_VELOCITY_ARROWS, cell_count(arrow_lattice(sim).count),
               ARROW_FLOATS, exact, write_arrows);
    frame->streamline_length = (size_t)lines.length;
    frame->streamline_count =
        update(sim, &glyphs->streamlines, FEATURE_STREAMLINES, (size_t)lines.count,
               POINT_FLOATS * frame->streamline_length, exact, write_streamlines);
    frame->voxel_count = update(sim, &glyphs->voxels, FEATURE_ACTIVE_VOXELS,
                                (size_t)voxels_shown(sim), POINT_FLOATS, exact, write_voxels);

    frame->flakes = glyphs->flakes.shown.copy;
    frame->arrows = glyphs->arrows.shown.copy;
    frame->streamlines = glyphs->streamlines.shown.copy;
    frame->voxels = glyphs->voxels.shown.copy;
    frame->shared.flakes = glyphs->flakes.shown.gl_name;
    frame->shared.arrows = glyphs->arrows.shown.gl_name;
    frame->shared.streamlines = glyphs->streamlines.shown.gl_name;
    frame->shared.voxels = glyphs->voxels.shown.gl_name;
}
