#include "results/design.h"

#include "io/height_map.h"
#include "results/findings.h"
#include "results/formatting.h"

static flurry_status read_footprint(Design *design, flurry_error *error) {
    json_t *summary = design->summary;
    Map *map = &design->run.map;
    Footprint *place = &map->footprint;
    /* A summary that gives no size of its maps has one grid, whose columns are their pixels. */
    json_error_t cause = {.text = "the grid is empty"};
    if (json_unpack_ex(
            summary, &cause, 0, "{s?s s[ii] sF s{s?[ii] s?F s[FF] s[FF] s?F s?s} s{sF sF}}", "name",
            &design->name, "cells", &place->width, &place->height, "cell", &place->cell, "map",
            "size", &place->width, &place->height, "cell", &place->cell, "corner", &place->corner.x,
            &place->corner.y, "along", &place->along.x, &place->along.y, "north", &map->north,
            "coordinate_system", &place->coordinate_system, "wind", "mean_speed", &map->wind_speed,
            "from", &map->wind_from) != 0 ||
        place->width < 1 || place->height < 1 || place->cell <= 0) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s/summary.json: is not the summary of a run with maps (%s); run the scene "
                    "again",
                    design->folder, cause.text);
    }
    return FLURRY_OK;
}

static flurry_status read_summary(Design *design, flurry_error *error) {
    json_t *summary = design->summary;
    const double version = json_number_value(json_object_get(summary, "version"));
    if (version > RESULTS_FORMAT_VERSION) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s/summary.json: format %g needs a newer Flurry; this one reads up to %d",
                    design->folder, version, RESULTS_FORMAT_VERSION);
    }
    design->has_snow = !json_object_get(summary, "cells") || json_object_get(summary, "snow");
    return design->has_snow ? read_footprint(design, error) : FLURRY_OK;
}

flurry_status design_read_summary(Design *design, const char *folder, flurry_error *error) {
    *design = (Design){.folder = folder, .name = folder};
    TRY(report_read_json(folder, "summary.json", &design->summary, error));
    return read_summary(design, error);
}

flurry_status design_read(Design *design, const char *folder, flurry_error *error) {
    TRY(design_read_summary(design, folder, error));
    TRY(report_read_json(folder, "scene.json", &design->scene, error));
    return design->has_snow ? run_map_read(&design->run, folder, error) : FLURRY_OK;
}

flurry_status design_read_wind(Design *design, flurry_error *error) {
    TRY(read_footprint(design, error));
    return run_map_read_wind(&design->run, design->folder, error);
}

static void describe_grid(Text *text, const Design *design) {
    const Footprint *place = &design->run.map.footprint;
    text_append(text, "%s has %d x %d columns of %.10g m from (%.12g, %.12g)", design->folder,
                place->width, place->height, place->cell, place->corner.x, place->corner.y);
    if (place->along.x != 1) {
        text_append(text, " at a bearing of %.6g",
                    fmod(atan2(place->along.x, place->along.y) * 180 / PI + 360, 360));
    }
}

flurry_status designs_check_grids(const Design *a, const Design *b, flurry_error *error) {
    const Footprint *first = &a->run.map.footprint;
    const Footprint *second = &b->run.map.footprint;
    /* At most how far apart the same column can be in the two. */
    const double apart = vec3_length(vec3_subtract(first->corner, second->corner)) +
                         (first->width + first->height) *
                             vec3_length(vec3_subtract(vec3_scale(first->along, first->cell),
                                                       vec3_scale(second->along, second->cell)));
    if (first->width == second->width && first->height == second->height &&
        apart < 1e-3 * first->cell) {
        return FLURRY_OK;
    }
    Text grids = {0};
    describe_grid(&grids, a);
    text_append(&grids, ", but ");
    describe_grid(&grids, b);
    error_set(error,
              "the runs are on different grids: %s. Give both the same domain; an entity with "
              "\"enabled\": false still counts when a domain is fitted",
              text_string(&grids));
    text_free(&grids);
    return FLURRY_BAD_INPUT;
}

bool design_has_peaks(const Design *design) {
    const json_t *snow = json_object_get(design->summary, "snow");
    return json_object_get(snow, "peak_depth") && !json_object_get(snow, "peaks_since");
}

bool design_ignores_north(const Design *design) {
    const Map *map = &design->run.map;
    const HeightMap land = {.coordinate_system = (char *)map->footprint.coordinate_system};
    return map->north == 0 && fabs(height_map_north(&land, map->footprint.corner)) >= 0.5;
}

void design_free(Design *design) {
    run_map_free(&design->run);
    json_decref(design->scene);
    json_decref(design->summary);
}
