#include "sim/solids.h"

#include "base/array.h"
#include "geometry/shapes.h"
#include "io/mask_reader.h"
#include "io/mesh_reader.h"

#include <stdlib.h>

static const Colour plain = {150, 120, 100};

static flurry_status add_model(Mesh *mesh, const Transform *placed, const MeshComponent *model,
                               flurry_error *error) {
    static const double metres[] = {
        [UNIT_M] = 1, [UNIT_CM] = 0.01, [UNIT_MM] = 0.001, [UNIT_FT] = 0.3048, [UNIT_IN] = 0.0254};
    const double unit = metres[model->units];
    const bool y_up =
        model->up == UP_BY_FORMAT ? mesh_format_has_y_up(model->file) : model->up == UP_Y;
    const Transform upright =
        transform_from_pose(vec3(0, 0, 0), vec3(y_up ? 90 : 0, 0, 0), vec3(unit, unit, unit));
    const Transform both = transform_compose(placed, &upright);
    return mesh_read(model->file, &both, plain, mesh, error);
}

/* With no transform of its own, the picture covers the domain. */
static flurry_status add_mask(Mesh *mesh, const Transform *placed, const MaskComponent *mask,
                              const GridShape *shape, flurry_error *error) {
    if (shape->dimensions != 2) {
        return FAIL(error, FLURRY_BAD_INPUT, "a mask needs a 2D domain, whose size is two numbers");
    }
    const Vec3 size = vec3_scale(vec3(XYZ(shape->size)), shape->cell);
    const Transform stretched =
        transform_from_pose(vec3(shape->origin.x, 0, shape->origin.z), vec3(0, 0, 0), size);
    const Transform both = transform_compose(placed, &stretched);
    return mask_read(mask->file, &both, mesh, error);
}

static flurry_status add_entity(Solids *solids, const Entity *entity, const GridShape *shape,
                                flurry_error *error) {
    Mesh *mesh = &solids->mesh;
    Transform placed = entity->to_world;
    placed.offset = vec3_subtract(placed.offset, shape->origin);
    if (entity->box.present) {
        shape_add_box(mesh, &placed, entity->box.size);
    }
    if (entity->sphere.present) {
        shape_add_sphere(mesh, &placed, entity->sphere.radius);
    }
    if (entity->cylinder.present) {
        const CylinderComponent *cylinder = &entity->cylinder;
        shape_add_cylinder(mesh, &placed, cylinder->radius, cylinder->height, cylinder->axis);
    }
    if (entity->mask.present) {
        TRY(add_mask(mesh, &placed, &entity->mask, shape, error));
    }
    if (entity->fence.present) {
        fencing_add(&entity->fence, &placed, mesh, &solids->panels, &solids->boards);
    }
    mesh_paint(mesh, plain);
    if (entity->mesh.present) {
        TRY(add_model(mesh, &placed, &entity->mesh, error));
    }
    return mesh->failed || solids->boards.failed ? FAIL_MEMORY(error) : FLURRY_OK;
}

static void warn_of_solid(const Entity *entity, const Bounds *bounds, const GridShape *shape,
                          const Notifier *notifier) {
    bool outside = false;
    bool engulfs = true;
    double longest = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        outside = outside || bounds->high.at[axis] < 0 ||
                  bounds->low.at[axis] > shape->size[axis] * shape->cell;
        engulfs = engulfs && bounds->low.at[axis] <= 0 &&
                  bounds->high.at[axis] > shape->size[axis] * shape->cell;
        longest = fmax(longest, bounds->high.at[axis] - bounds->low.at[axis]);
    }
    if (outside) {
        notify(notifier, FLURRY_NOTICE_WARNING, "%s lies outside the domain", entity->name);
    } else if (engulfs) {
        notify(
            notifier, FLURRY_NOTICE_WARNING,
            "%s is %.3g m long and reaches past the domain on all sides; check its scale and units",
            entity->name, longest);
    } else if (longest < 2.5 * shape->cell) {
        notify(notifier, FLURRY_NOTICE_WARNING,
               "%s is only %.3g m long, on cells of %g m; check its scale and units", entity->name,
               longest, shape->cell);
    }
}

static void warn_of_probe(const Entity *entity, const Plan *plan, const Notifier *notifier) {
    size_t outside = 0;
    for (size_t index = 0; index < entity->probe.points.count; index++) {
        const Vec3 point = transform_point(&entity->to_world, entity->probe.points.at[index]);
        outside += !plan_contains(plan, point);
    }
    if (outside) {
        notify(notifier, FLURRY_NOTICE_WARNING,
               "%s has %zu of its points outside the domain; their values are left empty",
               entity->name, outside);
    }
}

flurry_status solids_make(Solids *solids, const Scene *scene, const Plan *plan,
                          const Notifier *notifier, flurry_error *error) {
    *solids = (Solids){.parts = array_new(scene->entity_count, sizeof(Part))};
    if (!solids->parts) {
        return FAIL_MEMORY(error);
    }
    Mesh *mesh = &solids->mesh;
    for (size_t index = 0; index < scene->entity_count; index++) {
        const Entity *entity = &scene->entities[index];
        const size_t vertices = mesh->vertex_count;
        const size_t triangles = mesh->triangle_count;
        flurry_status status = add_entity(solids, entity, &plan->shape, error);
        const Part part = {mesh->triangle_count - triangles, mesh_bounds(mesh, vertices)};
        const double reach = vec3_length(part.bounds.low) + vec3_length(part.bounds.high);
        if (!status && part.triangle_count && !(reach < 1e12)) {
            status = FAIL(error, FLURRY_BAD_INPUT, "it is absurdly large; check its scale");
        }
        if (status) {
            error_prefix(error, "%s: entities.%s", scene->source, entity->name);
            return status;
        }
        solids->parts[index] = part;
        if (part.triangle_count) {
            warn_of_solid(entity, &part.bounds, &plan->shape, notifier);
        }
        warn_of_probe(entity, plan, notifier);
    }
    solids->entity_vertices = mesh->vertex_count;
    solids->entity_triangles = mesh->triangle_count;
    solids_add_boards(solids);
    return mesh->failed ? FAIL_MEMORY(error) : FLURRY_OK;
}

void solids_add_boards(Solids *solids) {
    Mesh *mesh = &solids->mesh;
    const Mesh *boards = &solids->boards;
    const uint32_t first = (uint32_t)mesh->vertex_count;
    for (size_t index = 0; index < boards->vertex_count; index++) {
        mesh_add_vertex(mesh, vec3_from_floats(boards->positions[index]));
    }
    for (size_t index = 0; index < boards->triangle_count; index++) {
        const uint32_t *corners = boards->triangles[index];
        mesh_add_triangle(mesh, first + corners[0], first + corners[1], first + corners[2]);
    }
    mesh_paint(mesh, plain);
}

Mesh solids_without_boards(const Solids *solids) {
    Mesh mesh = solids->mesh;
    mesh.vertex_count -= solids->boards.vertex_count;
    mesh.triangle_count -= solids->boards.triangle_count;
    return mesh;
}

void solids_free(Solids *solids) {
    mesh_free(&solids->mesh);
    mesh_free(&solids->boards);
    free(solids->panels.at);
    free(solids->parts);
    *solids = (Solids){0};
}
