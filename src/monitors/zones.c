#include "monitors/zones.h"

#include "base/array.h"
#include "base/constants.h"
#include "geometry/voxels/enclosure.h"
#include "geometry/voxels/roofs.h"
#include "site/grounding.h"

#include <stdlib.h>

bool zones_include(const Scene *scene, const Entity *entity, const Part *part) {
    const bool has_roof = part->triangle_count > 0 && !part->is_outside && !entity->terrain.present;
    return scene->settings.snow.present && (entity->zone.present || has_roof);
}

/* To the zone that was listed last. */
static bool add_patch(Zones *zones, size_t floor, double share) {
    if (!ARRAY_RESERVE(zones->patches, zones->patch_capacity, zones->patch_count + 1)) {
        return false;
    }
    zones->patches[zones->patch_count++] = (Patch){zones->count - 1, floor, share};
    return true;
}

/* A zone on the ground follows it: its floors are judged as if the ground were level. The terrain's
 * triangles stray a little from its heights, so a floor within half a cell of those is the ground.
 */
static Floor levelled(const Sim *sim, const Entity *entity, Floor floor) {
    const Terrain *terrain = &sim->site.terrain;
    if (entity->on_ground && terrain->entity) {
        const double cell = sim->info.cell;
        const Transform to_world = grid_to_world(&sim->plan.shape);
        const Vec3 centre = vec3(floor.cell[AXIS_X] + 0.5, floor.cell[AXIS_Y] + 0.5, floor.height);
        const Vec3 point = transform_point(&to_world, vec3_scale(centre, cell));
        const double above = point.z - terrain_height(terrain, point);
        const double drop =
            grounding_rise(terrain, entity, point) + (fabs(above) < cell / 2 ? above : 0);
        floor.height -= (float)(drop / cell);
    }
    return floor;
}

static bool add_box(Zones *zones, const Sim *sim, const Entity *entity) {
    const Voxels *voxels = &sim->voxels;
    const Transform placed = grid_place(&sim->plan.shape, &entity->to_world);
    const Enclosure box = enclosure_make(voxels, &placed, entity->zone.size);
    for (int y = box.columns.first[AXIS_Y]; y < box.columns.end[AXIS_Y]; y++) {
        const Floors row = voxels_floors_in_row(voxels, &box.columns, y);
        for (size_t floor = row.first; floor < row.end; floor++) {
            const Floor judged = levelled(sim, entity, voxels->floors[floor]);
            const double share = enclosure_share(&box, voxels, &judged);
            if (share > 0 && !add_patch(zones, floor, share)) {
                return false;
            }
        }
    }
    return true;
}

/* `triangles` has the one under each floor, and the part's own begin with `first`. */
static bool add_roof(Zones *zones, const Voxels *voxels, const size_t *triangles, const Part *part,
                     size_t first) {
    const Vec3 corners[] = {vec3_scale(part->bounds.low, 1 / voxels->shape.cell),
                            vec3_scale(part->bounds.high, 1 / voxels->shape.cell)};
    const Columns under = voxels_columns_under(voxels, corners, COUNT_OF(corners));
    for (int y = under.first[AXIS_Y]; y < under.end[AXIS_Y]; y++) {
        const Floors row = voxels_floors_in_row(voxels, &under, y);
        for (size_t floor = row.first; floor < row.end; floor++) {
            const bool own =
                triangles[floor] >= first && triangles[floor] < first + part->triangle_count;
            if (own && !add_patch(zones, floor, 1)) {
                return false;
            }
        }
    }
    return true;
}

/* Of a run of triangles in plan, along a bearing in degrees from x. */
static double extent_along(const Mesh *mesh, size_t first, size_t count, double degrees) {
    const Vec3 along = vec3(cos_degrees(degrees), sin_degrees(degrees), 0);
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t corner = 3 * first; corner < 3 * (first + count); corner++) {
        const double place = vec3_dot(mesh_corner(mesh, corner / 3, (int)(corner % 3)), along);
        low = fmin(low, place);
        high = fmax(high, place);
    }
    return high - low;
}

/* A narrower solid has the whole of a column or none, as the cells happen to fall. Its width is its
 * area in plan over its length, which is taken across the bearing in which it is narrowest. */
static bool is_a_cell_wide(const Sim *sim, const Part *part, size_t first) {
    const Mesh *mesh = &sim->solids.mesh;
    const size_t count = part->triangle_count;
    if (sim->info.dimensions == 2) {
        return extent_along(mesh, first, count, 0) > 0.99 * sim->info.cell;
    }
    double facing[2] = {0}; /* up, and down */
    for (size_t triangle = first; triangle < first + count; triangle++) {
        const Vec3 corner = mesh_corner(mesh, triangle, 0);
        const double area = vec3_cross(vec3_subtract(mesh_corner(mesh, triangle, 1), corner),
                                       vec3_subtract(mesh_corner(mesh, triangle, 2), corner))
                                .z /
                            2;
        facing[area < 0] += fabs(area);
    }
    double narrowest = INFINITY;
    int bearing = 0;
    for (int degrees = 0; degrees < 180; degrees += 15) {
        const double extent = extent_along(mesh, first, count, degrees);
        bearing = extent < narrowest ? degrees : bearing;
        narrowest = fmin(narrowest, extent);
    }
    const double length = extent_along(mesh, first, count, bearing + 90);
    return fmin(narrowest, fmax(facing[0], facing[1]) / length) > 0.99 * sim->info.cell;
}

static flurry_status find_patches(Zones *zones, const Sim *sim, flurry_error *error) {
    const Scene *scene = sim->scene;
    free(zones->at);
    zones->at = array_new(scene->entity_count, sizeof *zones->at);
    zones->count = zones->patch_count = 0;
    zones->solids_revision = sim->info.solids_revision;
    const Mesh solids = solids_without_boards(&sim->solids);
    size_t *triangles = roofs_find(&sim->voxels, &solids);
    bool done = zones->at && triangles;
    size_t first_triangle = 0;
    for (size_t index = 0; done && index < scene->entity_count; index++) {
        const Entity *entity = &scene->entities[index];
        const Part *part = &sim->solids.parts[index];
        if (zones_include(scene, entity, part)) {
            const size_t patches = zones->patch_count;
            Zone *zone = &zones->at[zones->count++];
            zone->entity = entity;
            done = entity->zone.present
                       ? add_box(zones, sim, entity)
                       : add_roof(zones, &sim->voxels, triangles, part, first_triangle);
            zone->is_resolved = zones->patch_count > patches &&
                                (entity->zone.present || is_a_cell_wide(sim, part, first_triangle));
        }
        first_triangle += part->triangle_count;
    }
    free(triangles);
    if (!done) {
        zones_free(zones);
    }
    return done ? FLURRY_OK : FAIL_MEMORY(error);
}

/* `depths` are in cells, on each floor. */
static void add_up(const Zones *zones, const float *depths, double cell, double density) {
    for (size_t index = 0; index < zones->count; index++) {
        zones->at[index] =
            (Zone){zones->at[index].entity, .is_resolved = zones->at[index].is_resolved};
    }
    for (size_t index = 0; index < zones->patch_count; index++) {
        const Patch *patch = &zones->patches[index];
        Zone *zone = &zones->at[patch->zone];
        const double area = patch->share * cell * cell;
        const double depth = depths[patch->floor] * cell;
        zone->area += area;
        zone->mass_kg += density * depth * area;
        zone->max_depth = fmax(zone->max_depth, depth);
    }
    const double kpa_per_metre = density * GRAVITY / 1000;
    for (Zone *zone = zones->at; zone < zones->at + zones->count; zone++) {
        zone->mean_depth = zone->area > 0 ? zone->mass_kg / (density * zone->area) : 0;
        zone->mean_load_kpa = kpa_per_metre * zone->mean_depth;
        zone->max_load_kpa = kpa_per_metre * zone->max_depth;
    }
}

flurry_status zones_measure(Zones *zones, Sim *sim, flurry_error *error) {
    if (!sim->info.has_snow) {
        return FLURRY_OK;
    }
    if (!zones->at || zones->solids_revision != sim->info.solids_revision) {
        TRY(find_patches(zones, sim, error));
    }
    if (zones->count > 0) {
        const float *depths = NULL;
        TRY(sim_wait(sim, error));
        TRY(mesher_measure(&sim->mesher, &depths, error));
        add_up(zones, depths, sim->info.cell, sim->settings.snow.density);
    }
    return FLURRY_OK;
}

PeakFigures peak_figures(const Sim *sim, const PlacedPeak *peak) {
    const double depth = (float)peak->mass / FULL_VOXEL * sim->info.cell;
    return (PeakFigures){depth, sim->settings.snow.density * GRAVITY / 1000 * depth, peak->seconds};
}

static void take_peak(PeakFigures *greatest, PeakFigures peak) {
    if (peak.depth > greatest->depth || (peak.depth == greatest->depth && peak.at < greatest->at)) {
        *greatest = peak;
    }
}

PeakFigures zones_find_peaks(const Zones *zones, const Sim *sim, const PlacedPeak *peaks) {
    for (const Patch *patch = zones->patches; patch < zones->patches + zones->patch_count;
         patch++) {
        take_peak(&zones->at[patch->zone].peak, peak_figures(sim, &peaks[patch->floor]));
    }
    PeakFigures all = {0};
    for (size_t floor = 0; floor < sim->voxels.floor_count; floor++) {
        take_peak(&all, peak_figures(sim, &peaks[floor]));
    }
    return all;
}

void zones_free(Zones *zones) {
    free(zones->at);
    free(zones->patches);
    *zones = (Zones){0};
}
