/* The snow as the wind sees it: one continuous surface, linear across each column.
 *
 * A face keeps the share of its opening that the snow surface leaves of what the bare floor leaves.
 * So the solids' own, finer shape stays, and no snow means no change. */
#include "models/snow/surface.cl"
#include "weather/ground_cover.h"

/* Heights along the four sides of a column. */
typedef struct Outline {
    float floor[WAY_COUNT];
    float snow[WAY_COUNT];
} Outline;

/* Where an upright face is too narrow to be left open, the snow surface is taken to reach its top.
 * A level face would otherwise open on a cell with closed sides, and the wall function would miss
 * the snow surface. */
INLINE float snapped(float height) {
    return ceil(height) - height < (float)FACE_NARROWEST / FACE_OPEN ? ceil(height) : height;
}

/* A side is at the mean height of the two columns, unless a cliff or a wall parts them. */
INLINE Outline outline_of(global const Surface *surfaces, global const Surface *here) {
    Outline outline;
    for (int way = 0; way < WAY_COUNT; way++) {
        const bool joined = (HAS_Y || way < 2) && is_joined(surfaces, here, way);
        global const Surface *next = joined ? surfaces + here->beside[way] : here;
        outline.floor[way] = snapped(0.5f * (here->floor + next->floor));
        outline.snow[way] = snapped(0.5f * (here->height + next->height));
    }
    return outline;
}

INLINE float rise_along(const float *sides, int axis) {
    return fabs(sides[2 * axis + 1] - sides[2 * axis]);
}

/* The share of a unit square where `room` exceeds a plane that is 0 in the middle, and rises by `a`
 * one way and `b` the other. */
INLINE float share_over_plane(float room, float a, float b) {
    const float steep = fmax(a, b);
    const float gentle = fmin(a, b);
    const float corner = 0.5f * (steep + gentle) - fabs(room);
    const float lesser = corner <= 0       ? 0
                         : corner < gentle ? corner * corner / (2 * steep * gentle)
                                           : (corner - 0.5f * gentle) / steep;
    return room > 0 ? 1 - lesser : lesser;
}

INLINE float upright_share(const float *sides, int way, int z) {
    return share_over_plane(z + 0.5f - sides[way], 1, rise_along(sides, 1 - way / 2));
}

INLINE float level_share(const float *sides, int z) {
    const float middle =
        HAS_Y ? 0.25f * (sides[0] + sides[1] + sides[2] + sides[3]) : 0.5f * (sides[0] + sides[1]);
    return share_over_plane(z - middle, rise_along(sides, AXIS_X), rise_along(sides, AXIS_Y));
}

/* What the solids leave open under the floor's outline, a quarter of a cell of snow closes. */
INLINE float kept(float over_surface, float over_floor, float depth) {
    return over_floor > 0.02f ? fmin(over_surface / over_floor, 1.0f) : fmax(1 - 4 * depth, 0.0f);
}

/* The surface that may cut a voxel's faces: its segment's, or for a solid voxel one just above. */
INLINE global const Surface *surface_near(Layout grid, global const Surface *surfaces, SEGMENTS,
                                          int3 cell) {
    int segment = SEGMENT_SOLID;
    for (int z = cell.z; segment == SEGMENT_SOLID && z < min(cell.z + 2, grid.size[AXIS_Z]); z++) {
        segment = segment_in(grid, ground, columns, (int3)(cell.xy, z));
    }
    return segment >= 0 && cell.z < surfaces[segment].height + STEEPEST_SLOPE ? surfaces + segment
                                                                              : 0;
}

/* A surface and its outline, kept from level to level. */
typedef struct Cutter {
    global const Surface *surface;
    Outline outline;
} Cutter;

INLINE void take_surface(Cutter *cutter, global const Surface *surfaces,
                         global const Surface *surface) {
    if (surface && surface != cutter->surface) {
        cutter->outline = outline_of(surfaces, surface);
    }
    cutter->surface = surface;
}

INLINE float kept_upright(const Cutter *cutter, int way, int z) {
    const Outline *outline = &cutter->outline;
    return cutter->surface
               ? kept(upright_share(outline->snow, way, z), upright_share(outline->floor, way, z),
                      outline->snow[way] - outline->floor[way])
               : 1;
}

INLINE float kept_level(const Cutter *cutter, int z) {
    const Outline *outline = &cutter->outline;
    return cutter->surface ? kept(level_share(outline->snow, z), level_share(outline->floor, z),
                                  cutter->surface->height - cutter->surface->floor)
                           : 1;
}

INLINE uchar narrowed(int open, float share) {
    const int rest = (int)(open * share + 0.5f);
    return rest < FACE_NARROWEST ? 0 : rest;
}

/* Each column cuts the face from its own side, so at a cliff the higher surface decides. */
INLINE void narrow_side(Layout grid, global uchar *open, global const uchar *solid_open,
                        global const Surface *surfaces, SEGMENTS, const Cutter *here,
                        Cutter *behind, int3 cell, int axis) {
    const Index i = at_cell(grid, cell);
    const int place = axis == AXIS_X ? cell.x : cell.y;
    float share = kept_upright(here, 2 * axis, cell.z);
    int before = place - 1;
    if (migrate(grid, axis, &before)) {
        const int3 other =
            axis == AXIS_X ? (int3)(before, cell.yz) : (int3)(cell.x, before, cell.z);
        take_surface(behind, surfaces, surface_near(grid, surfaces, ground, columns, other));
        share = fmin(share, kept_upright(behind, 2 * axis + 1, cell.z));
    }
    open[i] = narrowed(solid_open[i], share);
    if (place == grid.size[axis] - 1) {
        const Index last = i + stride(grid, axis);
        open[last] = narrowed(solid_open[last], kept_upright(here, 2 * axis + 1, cell.z));
    }
}

/* The level from which the snow of a column cuts no face. */
INLINE int reach_of(Layout grid, global const Surface *surfaces, SEGMENTS, int x, int y) {
    const int top = grid.size[AXIS_Z];
    if (!migrate(grid, AXIS_X, &x) || !migrate(grid, AXIS_Y, &y)) {
        return 0;
    }
    const float surface =
        surface_height_of(surfaces, segment_in(grid, ground, columns, (int3)(x, y, top - 1)));
    return (int)ceil(clamp(surface + STEEPEST_SLOPE, 0.0f, (float)top));
}

/* Takes a column an item. The openings start as the solids', and stay so above the highest surface.
 */
kernel void update_open_fractions(Layout block, global uchar *open_x, global uchar *open_y,
                                  global uchar *open_z, global const uchar *solid_x,
                                  global const uchar *solid_y, global const uchar *solid_z,
                                  global const Surface *surfaces, SEGMENTS) {
    if (!item_is_within(block.size[AXIS_X], block.size[AXIS_Y], 1)) {
        return;
    }
    const Layout grid = domain_of(block);
    int3 cell = item_of_box() + offset_of(block);
    const int reach =
        max(max(reach_of(grid, surfaces, ground, columns, cell.x, cell.y),
                reach_of(grid, surfaces, ground, columns, cell.x - 1, cell.y)),
            HAS_Y ? reach_of(grid, surfaces, ground, columns, cell.x, cell.y - 1) : 0);
    Cutter here = {0};
    Cutter behind_x = {0};
    Cutter behind_y = {0};
    for (; cell.z < reach; cell.z++) {
        const Index i = at_cell(grid, cell);
        take_surface(&here, surfaces, surface_near(grid, surfaces, ground, columns, cell));
        narrow_side(grid, open_x, solid_x, surfaces, ground, columns, &here, &behind_x, cell,
                    AXIS_X);
        if (HAS_Y) {
            narrow_side(grid, open_y, solid_y, surfaces, ground, columns, &here, &behind_y, cell,
                        AXIS_Y);
        }
        open_z[i] = narrowed(solid_z[i], kept_level(&here, cell.z));
    }
}

/* For the cells in which the wall function may meet the snow of a column's ground. */
kernel void update_roughness(Layout grid, global float *roughnesses, global const Surface *surfaces,
                             int count, global const FloorGeometry *surroundings, float cell) {
    global const Surface *here = surfaces + get_global_id(0);
    global const FloorGeometry *around = surroundings + get_global_id(0);
    if (get_global_id(0) >= (size_t)count || around->roughness == 0) {
        return;
    }
    const float exposed = around->stand_height - (here->height - here->floor) * cell;
    for (int z = max(here->cell[AXIS_Z] - 1, 0); z < min((int)here->height + 3, here->ceiling);
         z++) {
        roughnesses[at(grid, here->cell[AXIS_X], here->cell[AXIS_Y], z)] =
            covered_roughness(around->roughness, exposed, cell) / cell;
    }
}
