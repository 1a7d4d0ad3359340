#include "results/probes.h"

#include "base/array.h"
#include "base/file.h"

#include <stdlib.h>

/* The dot of a name that ends in ".history" is escaped, or its values would take the place of
 * another probe's history. */
static char *path_in(const char *probes, const char *name, ProbeFile kind) {
    const char *ending = kind == PROBE_HISTORY ? "history.csv" : "csv";
    const char *extension = path_extension(name);
    return string_equal_any_case(extension, "history")
               ? string_format("%s/%.*s%%2E%s.%s", probes, (int)(extension - 1 - name), name,
                               extension, ending)
               : string_format("%s/%s.%s", probes, name, ending);
}

flurry_status probes_make_path(const char *folder, const Entity *entity, ProbeFile kind,
                               char **path, flurry_error *error) {
    char *probes = string_format("%s/probes", folder);
    char *name = path_safe_name(entity->name);
    flurry_status status = probes && name ? folder_make(probes, error) : FAIL_MEMORY(error);
    *path = status ? NULL : path_in(probes, name, kind);
    free(name);
    free(probes);
    return status || *path ? status : FAIL_MEMORY(error);
}

/* The snow on the highest floor at or below the point; under them all, on the lowest. */
static double depth_at(const Sim *sim, const SnowSurface *surface, Vec3 world) {
    const Voxels *voxels = &sim->voxels;
    const int *size = voxels->shape.size;
    const Vec3 point = plan_to_cells(&sim->plan, world);
    const size_t column = voxels_column(voxels, (int)clamp(point.x, 0, size[AXIS_X] - 1),
                                        (int)clamp(point.y, 0, size[AXIS_Y] - 1));
    const size_t first = voxels->first_floor[column];
    double depth = 0;
    for (size_t at = first; at < voxels->first_floor[column + 1]; at++) {
        depth = at == first || voxels->floors[at].height <= point.z + FLOOR_TOLERANCE
                    ? surface->depths[at]
                    : depth;
    }
    return depth * voxels->shape.cell;
}

/* A point outside the domain has its position and nothing else. */
static void append_row(Text *csv, const Sim *sim, const SnowSurface *surface, Vec3 point,
                       Vec3 wind) {
    text_append(csv, "%.12g,%.12g,%.12g,", point.x, point.y, point.z);
    if (plan_contains(&sim->plan, point)) {
        text_append(csv, "%.7g,%.7g,%.7g,%.7g\n", wind.x, wind.y, wind.z,
                    depth_at(sim, surface, point));
    } else {
        text_append(csv, ",,,\n");
    }
}

static flurry_status write_probe(Sim *sim, const SnowSurface *surface, const Entity *entity,
                                 const char *folder, flurry_error *error) {
    const size_t count = entity->probe.points.count;
    Vec3 *points = array_new(count, sizeof *points);
    Vec3 *winds = array_new(count, sizeof *winds);
    char *path = NULL;
    Text csv = {0};
    flurry_status status = points && winds
                               ? probes_make_path(folder, entity, PROBE_VALUES, &path, error)
                               : FAIL_MEMORY(error);
    for (size_t index = 0; !status && index < count; index++) {
        points[index] = transform_point(&entity->to_world, entity->probe.points.at[index]);
    }
    status = status ? status : sim_sample_mean_wind(sim, points, count, winds, error);
    text_append(&csv, "x,y,z,u,v,w,snow_depth\n");
    for (size_t index = 0; !status && index < count; index++) {
        append_row(&csv, sim, surface, points[index], winds[index]);
    }
    status = status ? status : file_write(path, &csv, error);
    text_free(&csv);
    free(path);
    free(winds);
    free(points);
    return status;
}

flurry_status probes_write(Sim *sim, const SnowSurface *surface, const char *folder,
                           flurry_error *error) {
    const Scene *scene = sim->scene;
    for (size_t index = 0; index < scene->entity_count; index++) {
        if (scene->entities[index].probe.present) {
            TRY(write_probe(sim, surface, &scene->entities[index], folder, error));
        }
    }
    return FLURRY_OK;
}
