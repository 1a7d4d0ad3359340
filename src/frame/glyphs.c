/* The small things that a frame has many of: flakes, arrows, streamlines and voxels. */
#include "frame/display.h"
#include "frame/shared.h"

enum { MOST_VOXELS_SHOWN = 1 << 21 };
enum { POINT_FLOATS = 4, ARROW_FLOATS = 8 };

/* About as many as can be told apart. */
static const double arrows_wanted = 2000;

/* Of a finer level's height: how far in from its sides and top all its flakes are shown. */
static const double flake_ramp = 0.5;

typedef struct ArrowLattice {
    int spacing;
    int count[AXIS_COUNT];
} ArrowLattice;

static int flakes_shown(Display *display) {
    int fewest = display->most_flakes;
    FOR_EACH_VIEW(view, display) {
        fewest = min_int(fewest, (int)view->level->plan.scaling.capacity);
    }
    return min_int(fewest * (int)display->level_count, display->most_flakes);
}

/* Those of a frozen wind hardly move between storms, so the last one's would hang in the air. */
static bool are_flakes_stale(const Display *display) {
    return level_is_frozen(display->views->level) && display->info->snowfall == 0;
}

static double volume_of(const GridPatch *patch) {
    return patch->size.x * patch->size.y * patch->size.z;
}

static void write_flakes(void *context, Buffer *buffer) {
    Display *display = context;
    const Portion own = display_portion(display, flakes_shown(display));
    display_clear_portions(display, buffer);
    FOR_EACH_VIEW(view, display) {
        const GridPatch *patch = view->patch;
        const Flakes *flakes = &view->level->snow.flakes;
        const FlakeSample sample = {
            own.first,
            own.count,
            .level = (int)(view - display->views),
            .level_count = (int)display->level_count,
            .at_edges = patch->parent ? volume_of(patch) / volume_of(patch->parent) : 1,
            .ramp = flake_ramp * view->box.cells[AXIS_Z],
            .size = {XYZ(view->box.cells)}};
        LAUNCH(display_program(display), "show_flakes",
               range_line(round_up(own.count, display->level_count) / display->level_count), buffer,
               BY_VALUE(FlakeSample, &sample), BY_VALUE(LevelPlacement, &view->placement),
               flakes->slots, flakes->strayed, flakes->fall.capacity);
    }
    display_gather(display, buffer);
}

static ArrowLattice arrow_lattice(const LevelView *view) {
    const Display *display = view->display;
    const double share =
        (double)cell_count(view->box.cells) * (double)display->level_count / arrows_wanted;
    ArrowLattice lattice = {.spacing = (int)ceil(pow(share, 1.0 / display->info->dimensions))};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        lattice.count[axis] = max_int(view->box.cells[axis] / lattice.spacing, 1);
    }
    return lattice;
}

static size_t arrows_shown(Display *display) {
    size_t count = 0;
    FOR_EACH_VIEW(view, display) {
        count += cell_count(arrow_lattice(view).count);
    }
    return count;
}

static void write_arrows(void *context, Buffer *buffer) {
    Display *display = context;
    int first = 0;
    FOR_EACH_VIEW(view, display) {
        const Grid *grid = &view->level->grid;
        const ArrowLattice lattice = arrow_lattice(view);
        LAUNCH(display_program(display), "show_arrows", range_box(&grid->layout, lattice.count),
               LAYOUT(&grid->layout), buffer, first, XYZ(lattice.count), lattice.spacing,
               XYZ(grid->velocity), grid->open[AXIS_X], grid->open[AXIS_Z],
               BY_VALUE(LevelPlacement, &view->placement));
        first += (int)cell_count(lattice.count);
    }
    display_gather(display, buffer);
}

/* Many short lines fill a plane; in a volume, only a few long ones can be followed by eye. */
static Streamlines streamline_counts(const Display *display) {
    return display->info->dimensions == 2 ? (Streamlines){.count = 480, .length = 32}
                                          : (Streamlines){.count = 140, .length = 96};
}

/* In 3D the lines start round the solids, where the wind has something to show. This is in the
 * patch's cells. */
static Bounds seed_bounds(const GridPatch *patch) {
    const GridShape *shape = &patch->level->plan.shape;
    const Bounds solids = mesh_bounds(&patch->level->solids.mesh, 0);
    Bounds seeds;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const double size = shape->size[axis];
        const double low = fmin(solids.low.at[axis] / patch->cell, size);
        const double high = fmax(solids.high.at[axis] / patch->cell, 0);
        const bool everywhere = shape->dimensions == 2 || low >= size || high <= 0;
        const double margin = everywhere ? INFINITY : 0.2 * (high - low) + 2;
        seeds.low.at[axis] = fmax(low - margin, 0);
        seeds.high.at[axis] = fmin(high + margin, size);
    }
    return seeds;
}

/* The finest level says where the lines start, and how long they are. */
static void place_seeds(const Display *display, Streamlines *lines) {
    const GridPatch *finest = display_finest(display);
    const int *cells = finest->level->plan.shape.size;
    const double ratio = finest->cell / display->info->cell;
    const Transform to_cells =
        transform_from_pose(vec3_scale(finest->to_domain.offset, 1 / display->info->cell),
                            vec3(0, 0, finest->level->plan.shape.turn - display->info->turn),
                            vec3(ratio, ratio, ratio));
    const Bounds own = seed_bounds(finest);
    const Bounds seeds = bounds_moved(&own, &to_cells, 0);
    vec3_to_floats(seeds.low, lines->corner);
    vec3_to_floats(bounds_size(&seeds), lines->extent);
    lines->stride = ratio * max_int(max_int(cells[AXIS_X], cells[AXIS_Y]), cells[AXIS_Z]) /
                    (display->info->dimensions == 2 ? 220.0 : 130.0);
}

/* Lines go from block to block and from level to level, so they move together, and gather the wind
 * at each half stride. */
static void relay_streamlines(Display *display, Buffer *buffer, const Streamlines *lines) {
    Glyphs *glyphs = &display->glyphs;
    const Range halves = range_sparse(2 * (size_t)lines->count);
    if (!glyphs->pens) {
        glyphs->pens =
            buffer_create(display->device, halves.count[0] * 2 * POINT_FLOATS * sizeof(float));
        glyphs->pen_winds =
            buffer_create(display->device, halves.count[0] * POINT_FLOATS * sizeof(float));
    }
    for (int turn = 0; turn <= lines->length + 1; turn++) {
        LAUNCH(display_program(display), "move_pens", halves, buffer, glyphs->pens,
               glyphs->pen_winds, turn, BY_VALUE(Streamlines, lines), display->info->cell);
        FOR_EACH_VIEW(view, display) {
            const Grid *grid = &view->level->grid;
            const GridPose pose = display_pose(view->patch, display->patches, display->info->cell);
            LAUNCH(display_program(display), "read_pens", halves, LAYOUT(&grid->layout),
                   glyphs->pen_winds, glyphs->pens, 2 * lines->count, BY_VALUE(GridPose, &pose),
                   (int)(view == display->views), XYZ(grid->velocity), grid->open[AXIS_X],
                   grid->open[AXIS_Z]);
        }
        display_gather(display, glyphs->pen_winds);
    }
}

static void write_streamlines(void *context, Buffer *buffer) {
    Display *display = context;
    const Grid *grid = &display->level->grid;
    Streamlines lines = streamline_counts(display);
    place_seeds(display, &lines);
    lines.slowest = 0.004 * display->fast_speed;
    if (!grid->halo_exchange && display->level_count == 1) {
        LAUNCH(display_program(display), "show_streamlines", range_sparse(2 * (size_t)lines.count),
               LAYOUT(&grid->layout), buffer, BY_VALUE(Streamlines, &lines), XYZ(grid->velocity),
               grid->open[AXIS_X], grid->open[AXIS_Z], grid->shape.cell);
    } else {
        relay_streamlines(display, buffer, &lines);
    }
}

/* Active voxels line the surfaces, which seldom outgrow the levels' own. */
static int voxels_shown(Display *display) {
    double faces = 0;
    FOR_EACH_VIEW(view, display) {
        FOR_EACH_AXIS(axis, &view->level->grid.layout) {
            faces += 2.0 * (double)cell_count(view->box.cells) / view->box.cells[axis];
        }
    }
    const double slots = display->info->dimensions == 2 ? 8 * faces : faces;
    return display->info->has_snow ? (int)fmin(slots, MOST_VOXELS_SHOWN) : 0;
}

static void write_voxels(void *context, Buffer *buffer) {
    Display *display = context;
    Glyphs *glyphs = &display->glyphs;
    const Portion own = display_portion(display, voxels_shown(display));
    const int end = own.first + own.count;
    if (!glyphs->voxel_count) {
        glyphs->voxel_count = buffer_create(display->device, sizeof(int32_t));
    }
    display_clear_portions(display, buffer);
    LAUNCH(display_program(display), "clear_voxels", range_line((size_t)own.count), buffer,
           own.first, end, glyphs->voxel_count);
    FOR_EACH_VIEW(view, display) {
        const Layout *layout = &view->level->grid.layout;
        const Snow *snow = &view->level->snow;
        snowpack_find_open_air(&snow->snowpack);
        LAUNCH(display_program(display), "show_active_voxels", range_block(layout, 0),
               LAYOUT(layout), buffer, end, glyphs->voxel_count, SEGMENTS(&snow->snowpack),
               snow->snowpack.surfaces, snow->flakes.fall.is_moore,
               BY_VALUE(LevelPlacement, &view->placement));
    }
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
                                are_flakes_stale(display) ? 0 : (size_t)flakes_shown(display),
                                POINT_FLOATS, exact, write_flakes);
    frame->arrow_count = update(display, &glyphs->arrows, FEATURE_VELOCITY_ARROWS,
                                arrows_shown(display), ARROW_FLOATS, exact, write_arrows);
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
