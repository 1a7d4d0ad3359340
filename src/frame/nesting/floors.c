#include "frame/nesting/floors.h"

#include "base/array.h"
#include "frame/nesting/ground.h"

#include <stdlib.h>

/* In the finer level's cells: how far the coarser one's snow reaches into it, so that rounding
 * opens no crack. */
static const double overlap = 0.01;

/* In the coarser level's cells: floors of two levels that differ more in height are not the same
 * surface. */
static const double same_surface = 1;

enum { BISECTIONS = 20 };

static Vec3 in_metres(const GridPatch *patch, const float cells[AXIS_COUNT]) {
    return vec3_scale(vec3_from_floats(cells), patch->cell);
}

static Vec3 middle_of(const GridPatch *patch, const Floor *floor) {
    return vec3_scale(vec3(floor->cell[AXIS_X] + 0.5, floor->cell[AXIS_Y] + 0.5, floor->height),
                      patch->cell);
}

static bool is_covered(const GridPatch *patch, Vec3 point) {
    const GridPatch *child = patch->child;
    if (!child) {
        return false;
    }
    const Vec3 there = patch_point_in(patch, point, child);
    return patch_inset(child, there) > overlap * child->cell && there.z < child->size.z;
}

static void blend_point(const GridPatch *patch, float cells[AXIS_COUNT]) {
    cells[AXIS_Z] = (float)(ground_blend(patch, in_metres(patch, cells)).z / patch->cell);
}

/* A floor of the level's, moved with the terrain if it is on that. */
static Floor on_shown_ground(const GridPatch *patch, size_t index) {
    Floor floor = patch->level->voxels.floors[index];
    if (!patch->ground) {
        return floor;
    }
    const Vec3 ground = ground_over_column(patch, floor.cell[AXIS_X], floor.cell[AXIS_Y]);
    if (fabs(ground.z / patch->cell - floor.height) < 2 * FLOOR_TOLERANCE) {
        floor.height += (float)((ground_blend(patch, ground).z - ground.z) / patch->cell);
        blend_point(patch, floor.anchor);
        for (int heading = 0; heading < HEADING_COUNT; heading++) {
            blend_point(patch, floor.rims[heading]);
        }
    }
    return floor;
}

/* Where the line from one point to another passes into the finer level. */
static Vec3 find_entry(const GridPatch *patch, Vec3 outside, Vec3 inside) {
    for (int turn = 0; turn < BISECTIONS; turn++) {
        const Vec3 middle = vec3_lerp(outside, inside, 0.5);
        *(is_covered(patch, middle) ? &inside : &outside) = middle;
    }
    return outside;
}

/* `places` gives each of the level's floors its index among those shown, or FLOOR_CUT. */
static void link_floor(const GridPatch *patch, const int32_t *places, Floor *floor) {
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        const int32_t next = floor->beside[heading];
        float *rim = floor->rims[heading];
        if (next >= 0 && places[next] == FLOOR_CUT) {
            const Floor covered = on_shown_ground(patch, (size_t)next);
            const Vec3 middle = middle_of(patch, floor);
            const Vec3 entry = find_entry(patch, middle, middle_of(patch, &covered));
            vec3_to_floats(vec3_scale(middle, 1 / patch->cell), floor->anchor);
            vec3_to_floats(vec3_scale(entry, 1 / patch->cell), rim);
        }
        floor->beside[heading] = next >= 0                                           ? places[next]
                                 : shown_floors_is_cut(patch, in_metres(patch, rim)) ? FLOOR_CUT
                                                                                     : next;
    }
}

static void select_floors(ShownFloors *shown, const GridPatch *patch, int32_t *places) {
    const Voxels *all = &patch->level->voxels;
    Voxels *voxels = &shown->voxels;
    for (size_t column = 0; column < cell_stride(all->shape.size, AXIS_Z); column++) {
        for (size_t at = all->first_floor[column]; at < all->first_floor[column + 1]; at++) {
            places[at] = FLOOR_CUT;
            if (!is_covered(patch, middle_of(patch, &all->floors[at]))) {
                places[at] = (int32_t)voxels->floor_count++;
                voxels->floors[places[at]] = on_shown_ground(patch, at);
                shown->sources[places[at]] = at;
            }
        }
        voxels->first_floor[column + 1] = voxels->floor_count;
    }
    for (size_t at = 0; at < voxels->floor_count; at++) {
        link_floor(patch, places, &voxels->floors[at]);
    }
}

bool shown_floors_make(ShownFloors *shown, const GridPatch *patch) {
    const Voxels *all = &patch->level->voxels;
    ShownFloors spare = {
        {.shape = all->shape,
         .floors = array_new(all->floor_count, sizeof(Floor)),
         .first_floor = array_new(cell_stride(all->shape.size, AXIS_Z) + 1, sizeof(size_t))},
        array_new(all->floor_count, sizeof(size_t))};
    int32_t *places = array_new(all->floor_count, sizeof *places);
    const bool has_room =
        places && spare.sources && spare.voxels.floors && spare.voxels.first_floor;
    if (has_room) {
        const ShownFloors old = *shown;
        *shown = spare;
        spare = old;
        select_floors(shown, patch, places);
    }
    shown_floors_free(&spare);
    free(places);
    return has_room;
}

void shown_floors_free(ShownFloors *shown) {
    voxels_free(&shown->voxels);
    free(shown->sources);
    *shown = (ShownFloors){0};
}

/* The floor of a column that is the same surface as one at a height, or -1. */
static ptrdiff_t floor_near(const Voxels *voxels, size_t column, double height) {
    ptrdiff_t nearest = -1;
    double least = same_surface;
    for (size_t at = voxels->first_floor[column]; at < voxels->first_floor[column + 1]; at++) {
        const double miss = fabs(voxels->floors[at].height - height);
        nearest = miss < least ? (ptrdiff_t)at : nearest;
        least = fmin(least, miss);
    }
    return nearest;
}

/* Bilinear between those of the four columns round a point that have its surface; NaN if none has.
 * All is in cells. */
static double depth_at(ShownSnow snow, Vec3 point) {
    const int *size = snow.voxels->shape.size;
    double sum = 0;
    double total = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int x = clamp_int((int)(point.x + (corner & 1 ? 0.5 : -0.5)), 0, size[AXIS_X] - 1);
        const int y = clamp_int((int)(point.y + (corner & 2 ? 0.5 : -0.5)), 0, size[AXIS_Y] - 1);
        const ptrdiff_t floor = floor_near(snow.voxels, voxels_column(snow.voxels, x, y), point.z);
        if (floor >= 0) {
            const double weight =
                fmax((1 - fabs(x + 0.5 - point.x)) * (1 - fabs(y + 0.5 - point.y)), 1e-6);
            sum += weight * snow.depths[floor];
            total += weight;
        }
    }
    return total > 0 ? sum / total : NAN;
}

/* In metres. Where only one end has the surface, its depth goes on. */
static double depth_along(ShownSnow snow, Chord chord) {
    const double cell = snow.voxels->shape.cell;
    const double from = depth_at(snow, vec3_scale(chord.from, 1 / cell));
    const double to = depth_at(snow, vec3_scale(chord.to, 1 / cell));
    return cell * (isnan(from + to) ? fmax(from, to) : lerp(from, to, chord.share));
}

void shown_floors_blend(const GridPatch *patch, ShownSnow own, ShownSnow parents) {
    for (size_t at = 0; at < own.voxels->floor_count; at++) {
        const Vec3 middle = middle_of(patch, &own.voxels->floors[at]);
        const double weight = patch_weight(patch, middle);
        if (weight < 1) {
            const double beyond =
                depth_along(parents, patch_nearest_chord(patch, middle)) / patch->cell;
            own.depths[at] =
                isnan(beyond) ? own.depths[at] : (float)lerp(beyond, own.depths[at], weight);
        }
    }
}

static bool is_on_side(const GridPatch *patch, Vec3 point) {
    return fabs(patch_inset(patch, point)) < 2 * overlap * patch->cell;
}

bool shown_floors_is_cut(const GridPatch *patch, Vec3 point) {
    return (patch->parent && is_on_side(patch, point)) ||
           (patch->child && is_on_side(patch->child, patch_point_in(patch, point, patch->child)));
}
