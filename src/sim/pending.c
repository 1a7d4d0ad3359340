#include "sim/pending.h"

#include "base/limits.h"
#include "sim/level/voxelise.h"

#include <stdlib.h>

/* The snow in a column with one floor simply lies on whatever is highest there. Under an overhang,
 * where it ends up depends on what came first. */
enum { UNCHANGED, CHANGED, OVERHUNG };

static double top_of(const Solids *solids) {
    const Mesh mesh = solids_without_boards(solids);
    return mesh.vertex_count ? mesh_bounds(&mesh, 0).high.z : 0;
}

void pending_clear(Pending *pending, const Level *level) {
    free(pending->columns);
    *pending = (Pending){.triangles = solids_count_triangles(level->context.site, level->entities),
                         .top = top_of(&level->solids)};
}

static bool may_overhang(const Level *level, const Entity *entity, const Part *part) {
    const Vec3 *axes = entity->to_world.columns;
    const bool is_upright =
        axes[AXIS_X].z == 0 && axes[AXIS_Y].z == 0 && axes[AXIS_Z].x == 0 && axes[AXIS_Z].y == 0;
    const bool is_prism = entity->box.present
                              ? !entity->cylinder.present
                              : entity->cylinder.present && entity->cylinder.axis == AXIS_Z;
    return !is_upright || !is_prism || entity->sphere.present || entity->mesh.present ||
           entity->mask.present || entity->fence.present || part->bounds.low.z > 0 ||
           !level->voxels.shape.has_ground;
}

/* Visits the columns under the solids, and a margin. With `marks` it notes the change in them.
 * Returns whether the order of the changes matters in any. */
static bool visit(const Pending *pending, const Level *level, EntityList entities,
                  const Solids *solids, bool marks) {
    const Voxels *voxels = &level->voxels;
    const double cell = voxels->shape.cell;
    bool matters = false;
    for (size_t index = 0; pending->columns && index < entities.count; index++) {
        const Part *part = &solids->parts[index];
        const Vec3 corners[] = {
            vec3_subtract(vec3_scale(part->bounds.low, 1 / cell), vec3(1, 1, 0)),
            vec3_add(vec3_scale(part->bounds.high, 1 / cell), vec3(1, 1, 0))};
        const Columns under =
            part->triangle_count ? voxels_columns_under(voxels, corners, 2) : (Columns){0};
        const bool overhangs = may_overhang(level, &entities.at[index], part);
        for (int y = under.first[AXIS_Y]; y < under.end[AXIS_Y]; y++) {
            for (int x = under.first[AXIS_X]; x < under.end[AXIS_X]; x++) {
                const size_t column = voxels_column(voxels, x, y);
                const bool has_one_floor =
                    voxels->first_floor[column + 1] - voxels->first_floor[column] == 1;
                const uint8_t change = overhangs || !has_one_floor ? OVERHUNG : CHANGED;
                uint8_t *before = &pending->columns[column];
                matters = matters ||
                          (*before != UNCHANGED && (*before == OVERHUNG || change == OVERHUNG));
                *before = marks && change > *before ? change : *before;
            }
        }
    }
    return matters;
}

/* A solid that comes and goes again moves the snow, so those that wait all go one way. */
bool pending_must_come_first(const Pending *pending, const Level *level, bool spawns,
                             EntityList entities, const Solids *solids) {
    return pending->spawns != spawns || visit(pending, level, entities, solids, false);
}

/* While the top layer of cells is clear, the air reaches every side but the bottom. */
bool pending_may_refuse(const Pending *pending, const Level *level, EntityList entities,
                        const Solids *solids) {
    const GridShape *shape = &level->plan.shape;
    const bool is_clear =
        fmax(pending->top, top_of(solids)) <= (shape->size[AXIS_Z] - 1) * shape->cell;
    const Voxels at_worst = {
        .reaches = {{is_clear, is_clear}, {is_clear, is_clear}, {false, is_clear}}};
    return pending->triangles + solids_count_triangles(level->context.site, entities) >
               MOST_SCENE_TRIANGLES ||
           (solids->entity_triangles > 0 &&
            voxels_check_passage(&at_worst, level->context.settings, shape, NULL));
}

void pending_add(Pending *pending, const Level *level, bool spawns, EntityList entities,
                 const Solids *solids) {
    pending->is_due = true;
    pending->spawns = spawns;
    pending->triangles += spawns * solids_count_triangles(level->context.site, entities);
    pending->top = fmax(pending->top, top_of(solids));
    if (level->has_snow && !pending->columns && solids->entity_triangles > 0) {
        pending->columns =
            device_new_array(level->grid.device, cell_stride(level->plan.shape.size, AXIS_Z), 1);
    }
    visit(pending, level, entities, solids, true);
}
