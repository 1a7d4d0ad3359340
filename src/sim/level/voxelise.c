#include "sim/level/voxelise.h"

#include "base/array.h"
#include "models/snow/shared.h"
#include "models/wind/boundary_conditions.h"

#include <stdlib.h>
#include <string.h>

flurry_status voxels_check_passage(const Voxels *voxels, const Settings *settings,
                                   const GridShape *shape, flurry_error *error) {
    bool offered[SIDE_KIND_COUNT] = {false};
    bool reached[SIDE_KIND_COUNT] = {false};
    for (int axis = 0; axis < AXIS_COUNT; axis += shape->dimensions == 3 ? 1 : 2) {
        for (int end = 0; end < END_COUNT; end++) {
            const int kind =
                side_kind(shape, &settings->domain.boundaries, &settings->wind, axis, end);
            offered[kind] = true;
            reached[kind] = reached[kind] || voxels->reaches[axis][end];
        }
    }
    const bool is_nested = settings->domain.boundaries.at[AXIS_Z][END_HIGH].kind == BOUNDARY_NESTED;
    if (!is_nested && offered[SIDE_INLET] && !(reached[SIDE_INLET] && reached[SIDE_OUTLET])) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "entities: the solids leave the wind no way through; make the domain larger");
    }
    return FLURRY_OK;
}

/* A side that is a wall has closed faces like any other, by which the wall function knows it. */
static void close_walled_sides(Voxels *voxels, const BoundarySettings *boundaries) {
    for (int side = 0; side < AXIS_COUNT * END_COUNT; side++) {
        const int axis = side / END_COUNT;
        int slab[] = {XYZ(voxels->held)};
        slab[axis] = 1;
        for (int cell[AXIS_COUNT] = {0};
             boundaries->at[axis][side % END_COUNT].kind == BOUNDARY_WALL &&
             voxels_has_side(voxels, axis, side % END_COUNT) && cell[AXIS_Z] < slab[AXIS_Z];
             cell_next(slab, cell)) {
            int face[] = {XYZ(cell)};
            face[axis] = side % END_COUNT * voxels->held[axis];
            voxels->open[axis][voxels_face(voxels, axis, face)] = 0;
        }
    }
}

static Slab slab_of(const GridShape *grid) {
    const int axis = grid->split.axis;
    const Layout block = grid_layout(grid);
    const Layout told = layout_widen(&block, HALO_MARGIN);
    return (Slab){
        axis,
        told.offset[axis],
        told.size[axis],
        {HAS_NEIGHBOUR(block, axis, 0) * HALO_MARGIN, HAS_NEIGHBOUR(block, axis, 1) * HALO_MARGIN}};
}

flurry_status voxelise(Voxels *voxels, const Settings *settings, const GridShape *grid,
                       const Solids *solids, flurry_error *error) {
    const Mesh mesh = solids_without_boards(solids);
    const BoundaryKind bottom = settings->domain.boundaries.at[AXIS_Z][END_LOW].kind;
    const VoxelShape shape = {.size = {XYZ(grid->size)},
                              .periodic = {XYZ(grid->periodic)},
                              .cell = grid->cell,
                              .has_ground = bottom != BOUNDARY_OPEN && bottom != BOUNDARY_PERIODIC,
                              .narrowest_face = FACE_NARROWEST,
                              .slab = slab_of(grid)};
    if (!voxels_make(voxels, &shape, &mesh)) {
        return FAIL_MEMORY(error);
    }
    if (settings->wind.turbulence != TURBULENCE_NONE) {
        close_walled_sides(voxels, &settings->domain.boundaries);
    }
    return voxels_check_passage(voxels, settings, grid, error);
}

void voxels_open_grid(const Voxels *voxels, Grid *grid) {
    FOR_EACH_AXIS(axis, &grid->layout) {
        grid_scatter(grid, grid->solid_open[axis], axis, voxels->open[axis]);
    }
    grid_open_to_solids(grid);
}

static uint16_t *ground_bits(const Voxels *voxels) {
    const Slab *slab = &voxels->shape.slab;
    const int *size = voxels->held;
    uint16_t *ground = array_new(cell_count(size), sizeof *ground);
    for (size_t index = 0; ground && index < cell_count(size); index++) {
        ground[index] |= voxels->marks[index] & VOXEL_SOLID ? GROUND_SOLID : 0;
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            if (voxels->marks[index] & VOXEL_WALL_X << axis) {
                ground[index] |= GROUND_WALL_X << axis | GROUND_TOUCHED;
                ground[index - cell_stride(size, axis)] |= GROUND_TOUCHED;
            }
        }
    }
    for (size_t index = 0; ground && index < voxels->floor_count; index++) {
        const Floor *floor = &voxels->floors[index];
        const int level = (int)((floor->height - (float)floor->cell[AXIS_Z]) * GROUND_LEVELS);
        int cell[] = {XYZ(floor->cell)};
        cell[slab->axis] -= slab->start;
        if (cell[slab->axis] >= 0 && cell[slab->axis] < size[slab->axis]) {
            ground[cell_index(size, cell)] |=
                GROUND_FLOOR | GROUND_TOUCHED | clamp_int(level, 0, GROUND_LEVELS - 1);
        }
    }
    return ground;
}

/* Of the panels that stand on or over the floor's level, not under it. */
static void find_nearest_fence(FloorGeometry *around, const Floor *floor, const Panels *panels,
                               double cell) {
    const Vec3 place = vec3(floor->cell[AXIS_X] + 0.5, floor->cell[AXIS_Y] + 0.5, 0);
    double nearest = INFINITY;
    for (const Panel *panel = panels->at; panel < panels->at + panels->count; panel++) {
        const Vec3 corner = vec3_scale(panel->corner, 1 / cell);
        const Vec3 along = vec3_scale(panel->along, 1 / cell);
        const Vec3 flat = vec3(along.x, along.y, 0);
        const double share = vec3_dot(vec3_subtract(place, corner), flat) / vec3_dot(flat, flat);
        const Vec3 foot = vec3_add(corner, vec3_scale(along, clamp(share, 0, 1)));
        const double distance = hypot(foot.x - place.x, foot.y - place.y);
        const double height = panel->up.z / cell;
        if (distance < nearest && fabs(foot.z - floor->height) < height) {
            nearest = distance;
            around->fence_offset[AXIS_X] = (float)(place.x - foot.x);
            around->fence_offset[AXIS_Y] = (float)(place.y - foot.y);
            around->fence_bottom = (float)foot.z;
            around->fence_top = (float)(foot.z + height);
            around->jet_excess = (float)(sqrt(1 + panel_loss(panel)) - 1);
        }
    }
}

flurry_status snow_ground_make(SnowGround *ground, const Voxels *voxels, const Panels *fences,
                               flurry_error *error) {
    *ground = (SnowGround){ground_bits(voxels),
                           array_new(voxels->floor_count, sizeof *ground->surroundings)};
    TRY(ground->cells && ground->surroundings ? FLURRY_OK : FAIL_MEMORY(error));
    for (size_t index = 0; index < voxels->floor_count; index++) {
        const Floor *floor = &voxels->floors[index];
        FloorGeometry *around = &ground->surroundings[index];
        memcpy(around->pitches, floor->pitches, sizeof around->pitches);
        memcpy(around->crests, floor->crests, sizeof around->crests);
        find_nearest_fence(around, floor, fences, voxels->shape.cell);
    }
    return FLURRY_OK;
}

void snow_ground_free(SnowGround *ground) {
    free(ground->surroundings);
    free(ground->cells);
}
