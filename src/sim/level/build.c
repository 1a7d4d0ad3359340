#include "scene/entities.h"
#include "sim/level/ground.h"
#include "sim/level/moving.h"
#include "sim/level/planar.h"
#include "sim/level/voxelise.h"

#include <stdlib.h>

static flurry_status lay_snow(Level *level, flurry_error *error) {
    SnowGround ground;
    const flurry_status status = snow_ground_make(&ground, &level->voxels, &level->solids.panels,
                                                  level->context.site, &level->plan.shape, error);
    if (!status) {
        snow_init(&level->snow, &level->grid, &ground, level->context.settings,
                  level->context.site->scene.weather,
                  (Mixing){&level->wind.turbulence.viscosity, &level->wind.turbulence.lateral},
                  &level->plan.scaling);
        snowpack_update_openings(&level->snow.snowpack,
                                 level->context.features[FEATURE_SNOW_BLOCKS_WIND].on);
        level->fields[FIELDS_OF_SNOW] = &level->snow.fields;
    }
    snow_ground_free(&ground);
    return status;
}

/* The wind starts round the snow that lies there, and the flakes start in that wind. */
static flurry_status start_models(Level *level, flurry_error *error) {
    const Settings *settings = level->context.settings;
    grid_init(&level->grid, level->context.device, &level->plan.shape);
    level->grid.is_short_lived = settings->time.is_steady;
    voxels_open_grid(&level->voxels, &level->grid);
    TRY(ground_roughen_grid(&level->grid, level->context.site, error));
    TRY(level->has_snow ? lay_snow(level, error) : FLURRY_OK);
    voxels_keep_only_floors(&level->voxels);

    wind_init(&level->wind, &level->grid, settings, &level->solids.panels, level->context.parent);
    tracers_init(&level->tracers, &level->wind);
    if (level->has_snow) {
        snow_start(&level->snow, level->context.features[FEATURE_SNOWFALL].on);
    }
    level->own_fields = (FieldSet){&level_fields, level, &level->grid, .settings = settings};
    fields_allocate(&level->own_fields);
    level->fields[FIELDS_OF_WIND] = &level->wind.fields;
    level->fields[FIELDS_OF_TRACERS] = &level->tracers.fields;
    level->fields[FIELDS_OF_LEVEL] = &level->own_fields;
    TRY(moving_follow_entities(level, error));
    return planar_start(level, error);
}

flurry_status level_lay_out(Level *level, const Site *site, flurry_error *error) {
    level->solids_view = mesh_view(&level->solids.mesh);
    return level->landscape.is_made
               ? FLURRY_OK
               : landscape_make(&level->landscape, site, &level->plan.shape, &level->solids, error);
}

flurry_status level_init(Level *level, const LevelContext *context, EntityList entities,
                         flurry_error *error) {
    const GridShape *shape = &level->plan.shape;
    level->context = *context;
    level->entities = entities;
    level->has_snow = context->settings->snow.present;
    const flurry_status status =
        voxelise(&level->voxels, context->settings, shape, &level->solids, error);
    if (status) {
        error_prefix(error, "%s", context->site->scene.source);
        return status;
    }
    TRY(level_lay_out(level, context->site, error));
    TRY(start_models(level, error));
    return device_finish(context->device, error);
}

void level_free(Level *level) {
    movers_free(&level->movers);
    voxels_free(&level->voxels);
    free(level->solid_shares);
    solids_free(&level->solids);
    entity_list_free(&level->entities);
    landscape_free(&level->landscape);
    free(level->drawn_walls.posts);
    free(level->standing_walls.posts);
}

bool level_holds(const Level *level, Vec3 point) {
    const GridShape *shape = &level->plan.shape;
    const Vec3 cells = grid_to_cells(shape, point);
    bool holds = true;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        holds = holds && cells.at[axis] > -1e-6 && cells.at[axis] < shape->size[axis] + 1e-6;
    }
    return holds;
}
