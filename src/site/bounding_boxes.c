#include "site/bounding_boxes.h"

#include "base/array.h"

enum { SKYLINE_STRIPS = 256 };

static void hold_box(Bounds *bounds, const Transform *frame, Vec3 low, Vec3 high) {
    for (int corner = 0; corner < 1 << AXIS_COUNT; corner++) {
        const Vec3 point = vec3(corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y,
                                corner & 4 ? high.z : low.z);
        bounds_hold(bounds, transform_point(frame, point));
    }
}

static void hold_standing_box(Bounds *bounds, const Transform *frame, Vec3 size) {
    hold_box(bounds, frame, vec3(-size.x / 2, -size.y / 2, 0),
             vec3(size.x / 2, size.y / 2, size.z));
}

static void hold_ball(Bounds *bounds, const Transform *frame, double radius) {
    hold_box(bounds, frame, vec3(-radius, -radius, -radius), vec3(radius, radius, radius));
}

static void hold_points(Bounds *bounds, const Transform *frame, const Points *points, double rise) {
    for (size_t index = 0; index < points->count; index++) {
        bounds_hold(bounds, transform_point(frame, vec3_add(points->at[index], vec3(0, 0, rise))));
    }
}

static Bounds bounds_of_solid(const Entity *entity, const Prop *prop) {
    const Transform *frame = &entity->to_world;
    Bounds bounds = bounds_empty();
    if (entity->box.present) {
        hold_standing_box(&bounds, frame, entity->box.size);
    }
    if (entity->sphere.present) {
        hold_ball(&bounds, frame, entity->sphere.radius);
    }
    if (entity->cylinder.present) {
        Vec3 size = vec3_scale(vec3(2, 2, 2), entity->cylinder.radius);
        size.at[entity->cylinder.axis] = entity->cylinder.height;
        hold_standing_box(&bounds, frame, size);
    }
    if (prop) {
        const Transform placed = prop_frame(prop, frame);
        for (size_t vertex = 0; vertex < prop->mesh.vertex_count; vertex++) {
            bounds_hold(&bounds,
                        transform_point(&placed, vec3_from_floats(prop->mesh.positions[vertex])));
        }
    }
    return bounds;
}

static Bulk bulk_of(const Entity *entity, const Prop *prop) {
    const Transform *frame = &entity->to_world;
    Bulk bulk = {.entity = entity, .prop = prop, .bounds = bounds_of_solid(entity, prop)};
    if (!bounds_are_empty(&bulk.bounds)) {
        bulk.kind = prop && prop->is_ground ? BULK_GROUND : BULK_SOLID;
        return bulk;
    }
    hold_points(&bulk.bounds, frame, &entity->fence.points, 0);
    hold_points(&bulk.bounds, frame, &entity->fence.points, entity->fence.height);
    hold_points(&bulk.bounds, frame, &entity->probe.points, 0);
    if (entity->zone.present) {
        hold_standing_box(&bulk.bounds, frame, entity->zone.size);
    }
    if (entity->emitter.present) {
        hold_ball(&bulk.bounds, frame, entity->emitter.radius);
    }
    bulk.kind = entity->fence.present            ? BULK_FENCE
                : bounds_are_empty(&bulk.bounds) ? BULK_NONE
                                                 : BULK_MARKER;
    return bulk;
}

/* z = 0, unless a mesh brings the ground, or the solids are wholly below that, or are so far above
 * it that their z must be an altitude. */
static double floor_under(const Bulks *bulks) {
    static const double altitude_in_heights = 3;
    Bounds all = bounds_empty();
    double ground = INFINITY;
    for (const Bulk *bulk = bulks->at; bulk < bulks->at + bulks->count; bulk++) {
        if (bulk->kind >= BULK_FENCE && !bulk->entity->moves) {
            bounds_hold(&all, bulk->bounds.low);
            bounds_hold(&all, bulk->bounds.high);
        }
        ground = bulk->kind == BULK_GROUND ? fmin(ground, bulk->bounds.low.z) : ground;
    }
    if (isfinite(ground) || bounds_are_empty(&all)) {
        return isfinite(ground) ? ground : 0;
    }
    const double extent = vec3_length(vec3_subtract(all.high, all.low));
    return all.high.z <= 0 || all.low.z > altitude_in_heights * extent ? all.low.z : 0;
}

static double height_of(const Bulk *bulk, const Terrain *terrain, double floor) {
    const Entity *entity = bulk->entity;
    if (bulk->kind == BULK_FENCE) {
        return entity->fence.height * vec3_length(entity->to_world.columns[AXIS_Z]);
    }
    const Vec3 foot = entity->on_ground ? entity->to_world.offset
                                        : vec3_lerp(bulk->bounds.low, bulk->bounds.high, 0.5);
    const double ground = terrain->entity ? terrain_height(terrain, foot) : floor;
    return bulk->kind == BULK_NONE ? 0 : fmax(bulk->bounds.high.z - ground, 0);
}

Bulks bulks_measure(const Siting *siting) {
    const Scene *scene = &siting->scene;
    const size_t count = scene->entity_count + scene->disabled_count;
    Bulks bulks = {.at = array_new(count, sizeof(Bulk))};
    for (; bulks.at && bulks.count < count; bulks.count++) {
        const Entity *entity = &scene->entities[bulks.count];
        bulks.at[bulks.count] = bulk_of(entity, models_find(&siting->models, entity));
    }
    bulks.floor = floor_under(&bulks);
    for (size_t index = 0; index < bulks.count; index++) {
        bulks.at[index].height = height_of(&bulks.at[index], &siting->terrain, bulks.floor);
    }
    return bulks;
}

Bounds bulk_within(const Bulk *bulk, const Region *region) {
    const Transform back = transform_invert(&region->to_world);
    Bounds bounds = bounds_empty();
    hold_box(&bounds, &back, bulk->bounds.low, bulk->bounds.high);
    return bounds;
}

bool bulk_meets(const Bulk *bulk, const Region *region) {
    const Bounds bounds = bulk_within(bulk, region);
    return bulk->kind != BULK_NONE && bounds.high.x >= 0 && bounds.high.y >= 0 &&
           bounds.low.x <= region->length[AXIS_X] && bounds.low.y <= region->length[AXIS_Y];
}

/* Strips that lie side by side along an axis of a region, and the height of what is in each. */
typedef struct Skyline {
    int across;
    double width;
    double heights[SKYLINE_STRIPS];
} Skyline;

/* To a line between two points, whose z is their height. A section has one strip, which all meets.
 */
static void raise_to(Skyline *skyline, Vec3 from, Vec3 to) {
    if (skyline->width == 0) {
        skyline->heights[0] = fmax(skyline->heights[0], fmax(from.z, to.z));
        return;
    }
    const double start = from.at[skyline->across] / skyline->width * SKYLINE_STRIPS - 0.5;
    const double end = to.at[skyline->across] / skyline->width * SKYLINE_STRIPS - 0.5;
    const int last = (int)clamp(floor(fmax(start, end)), -1, SKYLINE_STRIPS - 1);
    for (int strip = (int)clamp(ceil(fmin(start, end)), 0, SKYLINE_STRIPS); strip <= last;
         strip++) {
        skyline->heights[strip] =
            fmax(skyline->heights[strip], lerp(from.z, to.z, (strip - start) / (end - start)));
    }
}

static void raise_to_bulk(Skyline *skyline, const Bulk *bulk, Bounds bounds, const Region *region) {
    const double own = fmin(bulk->height, bounds.high.z - bounds.low.z);
    if (!bulk->prop) {
        bounds.low.z = bounds.high.z =
            bulk->kind == BULK_FENCE ? own * (1 - bulk->entity->fence.porosity) : own;
        raise_to(skyline, bounds.low, bounds.high);
        return;
    }
    const Mesh *mesh = &bulk->prop->mesh;
    const Transform back = transform_invert(&region->to_world);
    const Transform placed = transform_compose(&back, &bulk->entity->to_world);
    Transform frame = prop_frame(bulk->prop, &placed);
    frame.offset.z -= bounds.high.z - own;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        Vec3 last = transform_point(&frame, mesh_corner(mesh, triangle, 2));
        for (int corner = 0; corner < 3; corner++) {
            const Vec3 next = transform_point(&frame, mesh_corner(mesh, triangle, corner));
            raise_to(skyline, last, next);
            last = next;
        }
    }
}

double bulks_skyline(const Bulks *bulks, const Region *region, Vec3 direction, bool with_disabled) {
    const bool along_x = region->length[AXIS_Y] == 0 || fabs(direction.x) >= fabs(direction.y);
    const int along = along_x ? AXIS_X : AXIS_Y;
    const int across = along_x ? AXIS_Y : AXIS_X;
    Skyline skyline = {.across = across, .width = region->length[across]};
    double ground = 0;
    for (const Bulk *bulk = bulks->at; bulk < bulks->at + bulks->count; bulk++) {
        if ((bulk->kind != BULK_SOLID && bulk->kind != BULK_FENCE) || !bulk_meets(bulk, region) ||
            !(with_disabled || bulk->entity->enabled)) {
            continue;
        }
        const Bounds bounds = bulk_within(bulk, region);
        if (bounds.low.at[along] > 0 && bounds.high.at[along] < region->length[along]) {
            raise_to_bulk(&skyline, bulk, bounds, region);
        } else if (bulk->kind == BULK_SOLID) {
            ground = fmax(ground, bulk->height);
        }
    }
    double sum = 0;
    for (int strip = 0; strip < SKYLINE_STRIPS; strip++) {
        sum += fmax(skyline.heights[strip] - ground, 0);
    }
    return skyline.width > 0 ? sum / SKYLINE_STRIPS : sum;
}
