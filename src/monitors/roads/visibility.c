#include "monitors/roads/visibility.h"

#include "base/array.h"
#include "monitors/roads/segments.h"
#include "monitors/zones.h"

#include <float.h>
#include <stdlib.h>

static const TrackedRoad *road_named(const Visibility *visibility, const char *name) {
    for (size_t index = 0; index < visibility->road_count; index++) {
        if (string_equal(visibility->roads[index].name, name)) {
            return &visibility->roads[index];
        }
    }
    return NULL;
}

void visibility_read(const Visibility *visibility, const char *road, VisibilityRecord *records,
                     size_t count) {
    const TrackedRoad *tracked = road_named(visibility, road);
    if (tracked && tracked->count == count) {
        buffer_read(visibility->records, tracked->first * sizeof *records, records,
                    count * sizeof *records);
    }
}

void visibility_free(Visibility *visibility) {
    for (size_t index = 0; index < visibility->road_count; index++) {
        free(visibility->roads[index].name);
    }
    free(visibility->roads);
}

/* What the device is given when the roads are listed. */
typedef struct RoadListing {
    Coverage coverage;
    Zones zones;
    RoadPoint *points;
    VisibilityRecord *records;
    size_t point_capacity, record_capacity;
} RoadListing;

static double distance_in_plan(const CoveredLevel *on, const int *cell, Vec3 point) {
    const Vec3 centre =
        transform_point(&on->to_world, vec3(cell[AXIS_X] + 0.5, cell[AXIS_Y] + 0.5, 0));
    return hypot(centre.x - point.x, centre.y - point.y);
}

/* A segment's driver is over that of its floors which is nearest to its middle. */
static void place_drivers(const RoadListing *listing, size_t zone, const RoadSegment *segments,
                          RoadPoint *points) {
    const Zones *zones = &listing->zones;
    for (const Patch *patch = zones->patches; patch < zones->patches + zones->patch_count;
         patch++) {
        if (patch->zone != zone) {
            continue;
        }
        const CoveredLevel *on = &listing->coverage.at[patch->level];
        const int *cell = on->level->voxels.floors[patch->floor - on->first_floor].cell;
        const Vec3 middle = segments[patch->segment].middle;
        RoadPoint *point = &points[patch->segment];
        if (point->level < 0 ||
            distance_in_plan(on, cell, middle) <
                distance_in_plan(&listing->coverage.at[point->level], point->cell, middle)) {
            *point = (RoadPoint){{XYZ(cell)}, (int)patch->level, 0, point->visibility};
        }
    }
}

/* It keeps the records that it had in `before`. False without memory. */
static bool add_road(Visibility *visibility, const Visibility *before, RoadListing *listing,
                     size_t zone) {
    const Entity *entity = listing->zones.at[zone].entity;
    const size_t first = visibility->record_count;
    size_t count = 0;
    RoadSegment *segments = road_segments(entity, &count);
    char *name = string_format("%s", entity->name);
    const bool has_room =
        segments && name &&
        ARRAY_RESERVE(listing->points, listing->point_capacity, first + count + 1) &&
        ARRAY_RESERVE(listing->records, listing->record_capacity, first + count + 1);
    if (has_room) {
        for (size_t index = 0; index <= count; index++) {
            listing->points[first + index] = (RoadPoint){.level = -1,
                                                         .reach = index == count ? (int)count : 0,
                                                         (float)entity->road.visibility};
            listing->records[first + index] = (VisibilityRecord){0};
        }
        place_drivers(listing, zone, segments, listing->points + first);
        visibility_read(before, name, listing->records + first, count + 1);
        visibility->roads[visibility->road_count++] = (TrackedRoad){name, first, count + 1};
        visibility->record_count += count + 1;
    } else {
        free(name);
    }
    free(segments);
    return has_room;
}

static Buffer *refill(Device *device, Buffer *buffer, const void *data, size_t bytes) {
    buffer = buffer && buffer_bytes(buffer) >= bytes ? buffer : buffer_create(device, bytes);
    buffer_clear(buffer);
    if (data) {
        buffer_write(buffer, 0, data, bytes);
    }
    return buffer;
}

static void give_to_device(Visibility *visibility, Device *device, const RoadListing *listing) {
    const size_t count = visibility->record_count;
    visibility->points =
        refill(device, visibility->points, listing->points, count * sizeof(RoadPoint));
    visibility->records =
        refill(device, visibility->records, listing->records, count * sizeof(VisibilityRecord));
    visibility->obscurities = refill(device, visibility->obscurities, NULL, count * sizeof(float));
    for (size_t index = 0; index < listing->coverage.count; index++) {
        if (!visibility->programs[index]) {
            visibility->programs[index] = grid_program(&listing->coverage.at[index].level->grid,
                                                       "monitors/visibility.cl", "");
        }
    }
}

static size_t count_roads(const Level *level) {
    size_t count = 0;
    for (size_t index = 0; level->has_snow && index < level->entities.count; index++) {
        count += level->entities.at[index].road.present;
    }
    return count;
}

/* Floors are numbered anew whenever the solids change, and roads may have come or gone. */
static void list_roads(Visibility *visibility, Sim *sim) {
    const Level *level = sim_level(sim);
    if (visibility->is_listed && visibility->solids_revision == level->solids_revision) {
        return;
    }
    Visibility before = *visibility;
    RoadListing listing = {coverage_of(sim), .points = NULL};
    const size_t count = count_roads(level);
    visibility->is_listed = true;
    visibility->solids_revision = level->solids_revision;
    visibility->road_count = visibility->record_count = 0;
    visibility->roads = array_new(count, sizeof *visibility->roads);
    bool done =
        visibility->roads && (count == 0 || zones_locate(&listing.zones, sim, NULL) == FLURRY_OK);
    for (size_t zone = 0; done && zone < listing.zones.count; zone++) {
        done = !listing.zones.at[zone].entity->road.present ||
               add_road(visibility, &before, &listing, zone);
    }
    if (!done) {
        device_fail(sim_device(sim), FLURRY_NO_RESOURCES, "out of memory");
    } else if (visibility->record_count > 0) {
        give_to_device(visibility, sim_device(sim), &listing);
    }
    free(listing.records);
    free(listing.points);
    zones_free(&listing.zones);
    visibility_free(&before);
}

void visibility_track(Visibility *visibility, Sim *sim, double seconds) {
    list_roads(visibility, sim);
    const size_t count = visibility->record_count;
    if (count == 0) {
        return;
    }
    for (size_t index = 0; index < sim_level_count(sim); index++) {
        const Level *level = sim_level_at(sim, index);
        const Snow *snow = &level->snow;
        const Buffer *concentrations =
            *suspension_find_concentrations(&snow->suspension, &level->grid.layout);
        LAUNCH(visibility->programs[index], "find_obscurities", range_list(count),
               LAYOUT(&level->grid.layout), visibility->obscurities, visibility->points, (int)count,
               (int)index, XYZ(level->grid.velocity), concentrations, SEGMENTS(&snow->snowpack),
               snow->snowpack.surfaces, snow->saltation.fluxes, level->plan.shape.cell);
    }
    grid_gather_items(&sim_level(sim)->grid, visibility->obscurities, count * sizeof(float));
    LAUNCH(visibility->programs[0], "count_poor_visibility", range_list(count), visibility->records,
           visibility->points, visibility->obscurities, (int)count, seconds);
}

static const Column record_columns[] = {
    {COLUMN("poor_microseconds", VisibilityRecord, poor_microseconds), WITHIN(0, 1e18)},
    {COLUMN("obscurity", VisibilityRecord, obscurity), WITHIN(0, FLT_MAX)},
    {0},
};

/* The roads are those of the entities, which have been restored, and in their order. */
void visibility_serialise(Visibility *visibility, Sim *sim, Archive *archive) {
    list_roads(visibility, sim);
    const size_t count = visibility->record_count;
    VisibilityRecord *records = count > 0 ? archive_room(archive, count, sizeof *records) : NULL;
    if (records) {
        buffer_read(visibility->records, 0, records, count * sizeof *records);
        archive_rows(archive, "visibility", record_columns, records, count, sizeof *records);
        buffer_write(visibility->records, 0, records, count * sizeof *records);
    }
}
