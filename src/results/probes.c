#include "results/probes.h"

#include "base/array.h"
#include "base/file.h"
#include "base/limits.h"
#include "sim/level/moving.h"

#include <stdlib.h>
#include <string.h>

/* The snow is that on the highest floor at or below the point; under them all, on the lowest. */
static ProbeReading reading_at(const Coverage *coverage, const SnowAmount *snow,
                               const Entity *entity, Vec3 place, Vec3 wind) {
    const ColumnPlace under = coverage_snow_at(coverage, place);
    const Level *level = coverage->at[under.level].level;
    const Voxels *voxels = &level->voxels;
    const double height = probe_height_in_column(level, entity, place) + FLOOR_TOLERANCE;
    const size_t column = voxels_column(voxels, under.column[AXIS_X], under.column[AXIS_Y]);
    const size_t first = voxels->first_floor[column];
    ProbeReading reading = {place, grid_contains(&coverage->at->level->plan.shape, place),
                            .wind = wind};
    snow += coverage->at[under.level].first_floor;
    for (size_t at = first; at < voxels->first_floor[column + 1]; at++) {
        const double above = height - voxels->floors[at].height;
        if (at == first || above >= 0) {
            reading.depth = snow[at].depth;
            reading.is_buried = above >= 0 && snow[at].depth > fmax(above - FLOOR_TOLERANCE, 0) *
                                                                   voxels->shape.cell;
        }
    }
    if (reading.is_buried && level->snow.snowpack.blocks_wind) {
        reading.wind = vec3(0, 0, 0);
    }
    return reading;
}

flurry_status probes_read(World *world, const SnowAmount *snow, const Entity *entity,
                          ProbeReading **readings, flurry_error *error) {
    const Transform to_world =
        moving_to_world(sim_level(world->sim), entity_mover(entity), &entity->to_world);
    const Coverage coverage = coverage_of(world->sim);
    const size_t count = entity->probe.points.count;
    Vec3 *points = array_new(count, sizeof *points);
    AirSample *samples = array_new(count, sizeof *samples);
    *readings = array_new(count, sizeof **readings);
    flurry_status status = points && samples && *readings ? FLURRY_OK : FAIL_MEMORY(error);
    for (size_t index = 0; !status && index < count; index++) {
        points[index] = transform_point(&to_world, entity->probe.points.at[index]);
    }
    status = status ? status
                    : monitors_sample_air(&world->monitors, true, points, count, samples, error);
    for (size_t index = 0; !status && index < count; index++) {
        (*readings)[index] =
            reading_at(&coverage, snow, entity, points[index], samples[index].wind);
    }
    free(samples);
    free(points);
    if (status) {
        free(*readings);
        *readings = NULL;
    }
    return status;
}

/* A point outside the domain has its position and nothing else. */
static void append_row(Text *csv, const ProbeReading *reading) {
    text_append(csv, "%.12g,%.12g,%.12g,", XYZ(reading->position.at));
    if (reading->is_inside) {
        text_append(csv, "%.7g,%.7g,%.7g,%.7g\n", XYZ(reading->wind.at), reading->depth);
    } else {
        text_append(csv, ",,,\n");
    }
}

flurry_status probes_read_file(const char *path, size_t count, ProbeReading **readings,
                               flurry_error *error) {
    enum { COLUMNS = 2 * AXIS_COUNT + 1 };
    Text csv = {0};
    *readings = array_new(count, sizeof **readings);
    flurry_status status =
        *readings ? file_read(path, MOST_TEXT_BYTES, &csv, error) : FAIL_MEMORY(error);
    char *at = status ? NULL : strchr(csv.data, '\n');
    for (size_t row = 0; !status && row < count; row++) {
        double values[COLUMNS] = {0};
        for (int column = 0; at && column < COLUMNS; column++) {
            values[column] = at[1] == ',' || at[1] == '\n' ? NAN : strtod(at + 1, NULL);
            at = strpbrk(at + 1, ",\n");
        }
        (*readings)[row] = (ProbeReading){vec3(XYZ(values)), !isnan(values[AXIS_COUNT]),
                                          .wind = vec3(values[3], values[4], values[5]),
                                          .depth = values[COLUMNS - 1]};
        status = at && *at == '\n' ? FLURRY_OK
                                   : FAIL(error, FLURRY_BAD_INPUT, "%s:%zu: expected %d values",
                                          path, row + 2, COLUMNS);
    }
    text_free(&csv);
    return status;
}

static flurry_status write_probe(World *world, const SnowAmount *snow, const Entity *entity,
                                 OutputFolder *folder, flurry_error *error) {
    const Entity *entities = sim_list_entities(world->sim).at;
    ProbeReading *readings = NULL;
    TRY(probes_read(world, snow, entity, &readings, error));
    Text csv = {0};
    text_append(&csv, "x,y,z,u,v,w,snow_depth\n");
    for (size_t index = 0; index < entity->probe.points.count; index++) {
        append_row(&csv, &readings[index]);
    }
    char *name = probe_file_name(entities, (size_t)(entity - entities), PROBE_VALUES);
    const flurry_status status =
        name ? output_folder_draft_text(folder, name, &csv, error) : FAIL_MEMORY(error);
    free(name);
    text_free(&csv);
    free(readings);
    return status;
}

flurry_status probes_draft(World *world, const SnowAmount *snow, OutputFolder *folder,
                           flurry_error *error) {
    const EntityList entities = sim_list_entities(world->sim);
    for (size_t index = 0; index < entities.count; index++) {
        if (entities.at[index].probe.present) {
            TRY(write_probe(world, snow, &entities.at[index], folder, error));
        }
    }
    return FLURRY_OK;
}
