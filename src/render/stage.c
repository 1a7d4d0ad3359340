#include "render/stage.h"

#include "base/array.h"
#include "base/text.h"

bool stage_is_terrain(const Stage *stage, size_t triangle) {
    const flurry_terrain *terrain = stage->terrain;
    return terrain && triangle >= terrain->first_triangle &&
           triangle < terrain->first_triangle + terrain->ground.triangle_count;
}

static Bounds bounds_within(const flurry_mesh *mesh, const Stage *stage, bool of_terrain) {
    Bounds all = bounds_empty();
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const Vec3 corners[] = {mesh_corner(mesh, triangle, 0), mesh_corner(mesh, triangle, 1),
                                mesh_corner(mesh, triangle, 2)};
        const Bounds one =
            bounds_overlap(bounds_round(corners, COUNT_OF(corners), 0), &stage->domain);
        if (!bounds_are_empty(&one) && stage_is_terrain(stage, triangle) == of_terrain) {
            bounds_hold(&all, one.low);
            bounds_hold(&all, one.high);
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
    stage.relief = stage.terrain ? bounds_within(solids, &stage, true) : bounds_empty();
    stage_follow_solids(&stage, solids);
    return stage;
}

void stage_follow_solids(Stage *stage, const flurry_mesh *solids) {
    const Bounds inside = bounds_within(solids, stage, false);
    stage->has_solids = !bounds_are_empty(&inside) && bounds_radius(&inside) > 0;
    stage->subject = stage->has_solids ? inside : stage->terrain ? stage->relief : stage->domain;
}
