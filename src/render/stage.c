#include "render/stage.h"

#include "base/text.h"

static const Bounds nothing = {.low.at = {INFINITY, INFINITY, INFINITY},
                               .high.at = {-INFINITY, -INFINITY, -INFINITY}};

static bool is_empty(const Bounds *bounds) {
    const Vec3 size = bounds_size(bounds);
    return size.x < 0 || size.y < 0 || size.z < 0;
}

static void include(Bounds *bounds, Vec3 point) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        bounds->low.at[axis] = fmin(bounds->low.at[axis], point.at[axis]);
        bounds->high.at[axis] = fmax(bounds->high.at[axis], point.at[axis]);
    }
}

static Bounds overlap(Bounds a, const Bounds *b) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        a.low.at[axis] = fmax(a.low.at[axis], b->low.at[axis]);
        a.high.at[axis] = fmin(a.high.at[axis], b->high.at[axis]);
    }
    return a;
}

bool stage_is_terrain(const Stage *stage, size_t triangle) {
    const flurry_terrain *terrain = stage->terrain;
    return terrain && triangle >= terrain->first_triangle &&
           triangle < terrain->first_triangle + terrain->ground.triangle_count;
}

static Bounds bounds_within(const flurry_mesh *mesh, const Stage *stage, bool of_terrain) {
    Bounds all = nothing;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        Bounds one = nothing;
        for (size_t corner = 0; corner < 3; corner++) {
            include(&one, mesh_corner(mesh, triangle, corner));
        }
        one = overlap(one, &stage->domain);
        if (!is_empty(&one) && stage_is_terrain(stage, triangle) == of_terrain) {
            include(&all, one.low);
            include(&all, one.high);
        }
    }
    return all;
}

Stage stage_measure(const flurry_sim_info *info, const flurry_mesh *solids) {
    Stage stage = {
        .is_flat = info->dimensions == 2,
        .has_ground = info->has_ground,
        .has_snow = info->has_snow,
        .has_slime = info->plane_model && string_equal(info->plane_model, "slime"),
        .terrain = info->terrain,
        .cell = info->cell,
        .domain.high = vec3_scale(vec3(info->cells[0], info->cells[1], info->cells[2]), info->cell),
    };
    stage.relief = stage.terrain ? bounds_within(solids, &stage, true) : nothing;
    stage_follow_solids(&stage, solids);
    return stage;
}

void stage_follow_solids(Stage *stage, const flurry_mesh *solids) {
    const Bounds inside = bounds_within(solids, stage, false);
    stage->has_solids = !is_empty(&inside) && bounds_radius(&inside) > 0;
    stage->subject = stage->has_solids ? inside : stage->terrain ? stage->relief : stage->domain;
}

Vec3 bounds_centre(const Bounds *bounds) {
    return vec3_lerp(bounds->low, bounds->high, 0.5);
}

Vec3 bounds_size(const Bounds *bounds) {
    return vec3_subtract(bounds->high, bounds->low);
}

double bounds_radius(const Bounds *bounds) {
    return vec3_length(bounds_size(bounds)) / 2;
}

Vec3 bounds_corner(const Bounds *bounds, int index) {
    Vec3 corner;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        corner.at[axis] = (index >> axis & 1 ? bounds->high : bounds->low).at[axis];
    }
    return corner;
}
