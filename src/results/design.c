#include "base/file.h"
#include "results/comparison.h"
#include "results/findings.h"
#include "results/report.h"

#include <stdlib.h>

static flurry_status check_is_run(const char *folder, flurry_error *error) {
    char *path = string_format("%s/summary.json", folder);
    if (!path) {
        return FAIL_MEMORY(error);
    }
    const bool has_summary = path_exists(path);
    free(path);
    return has_summary
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "%s: %s; compare takes two folders that `flurry run` has written", folder,
                      path_exists(folder) ? "is not a finished run, as it holds no summary.json"
                                          : "there is no such folder");
}

static flurry_status read_summary(Design *design, flurry_error *error) {
    json_t *summary = design->summary;
    const double version = json_number_value(json_object_get(summary, "version"));
    if (version > RESULTS_FORMAT_VERSION) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s/summary.json: format %g needs a newer Flurry; this one reads up to %d",
                    design->folder, version, RESULTS_FORMAT_VERSION);
    }
    if (json_object_get(summary, "cells") && !json_object_get(summary, "snow")) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s: the run had no snow, so there is none to compare",
                    design->folder);
    }
    Map *map = &design->run.map;
    Footprint *place = &map->footprint;
    json_error_t cause = {.text = "the grid is empty"};
    if (json_unpack_ex(summary, &cause, 0, "{s?s s[ii] sF s{s[FF] s[FF] s?s} s{sF sF}}", "name",
                       &design->name, "cells", &place->width, &place->height, "cell", &place->cell,
                       "map", "corner", &place->corner.x, &place->corner.y, "along",
                       &place->along.x, &place->along.y, "coordinate_system",
                       &place->coordinate_system, "wind", "mean_speed", &map->wind_speed, "from",
                       &map->wind_from) != 0 ||
        place->width < 1 || place->height < 1 || place->cell <= 0) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s/summary.json: is not the summary of a run with maps (%s); run the scene "
                    "again",
                    design->folder, cause.text);
    }
    return FLURRY_OK;
}

flurry_status design_read(Design *design, const char *folder, flurry_error *error) {
    *design = (Design){.folder = folder, .name = folder};
    TRY(check_is_run(folder, error));
    TRY(report_read_json(folder, "summary.json", &design->summary, error));
    TRY(read_summary(design, error));
    TRY(report_read_json(folder, "scene.json", &design->scene, error));
    return run_map_read(&design->run, folder, error);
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

void design_free(Design *design) {
    run_map_free(&design->run);
    json_decref(design->scene);
    json_decref(design->summary);
}
