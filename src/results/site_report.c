#include "results/site_report.h"

#include "results/formatting.h"
#include "results/model_check.h"
#include "sim/estimate.h"
#include "site/region.h"

static Vec3 size_of(const GridShape *shape) {
    return vec3_scale(vec3(XYZ(shape->size)), shape->cell);
}

/* The compass bearing of the grid's x axis. */
static double bearing_of(const GridShape *shape, const WindSettings *wind) {
    return fmod(810 - shape->turn - wind->north, 360);
}

static void append_terrain(Text *report, const Terrain *terrain) {
    const Bounds *land = &terrain->bounds;
    text_append(report, "terrain   %s: %d x %d heights, %.4g m apart, from %.1f to %.1f m",
                terrain->entity->name, terrain->map.columns, terrain->map.rows,
                height_field_pixel(&terrain->field), land->low.z, land->high.z);
    if (terrain->filled) {
        text_append(report, "; %zu gaps filled", terrain->filled);
    }
    text_append(report, "\n          x %.1f to %.1f, y %.1f to %.1f, %s %s\n", land->low.x,
                land->high.x, land->low.y, land->high.y,
                terrain->is_projected ? "projected to" : "in",
                terrain->coordinate_system ? terrain->map.system_name : "no coordinate system");
    terrain_check_text(report, terrain);
}

void site_report_text(Text *report, const Site *site, const Plan *plan) {
    const DomainSettings *domain = &site->scene.settings.domain;
    const WindSettings *wind = &site->scene.settings.wind;
    const Vec3 size = size_of(&plan->shape);
    const Vec3 corner = region_of_domain(domain).to_world.offset;
    if (site->terrain.entity) {
        append_terrain(report, &site->terrain);
    }
    text_append(report, "domain    %g x ", size.x);
    if (plan->shape.dimensions == 3) {
        text_append(report, "%g x ", size.y);
    }
    text_append(report, "%g m from (%.10g, %.10g, %.10g)", size.z, corner.x, corner.y,
                domain->origin.z);
    if (domain->section.present) {
        const double along = sin_degrees(wind->from + wind->north + domain->turn);
        text_append(report, ", a section towards %.0f degrees, with %.0f %% of the wind along it",
                    bearing_of(&plan->shape, wind), 100 * fabs(along));
    } else if (domain->around.present) {
        text_append(report, ", around %s", domain->around.entity);
    } else if (domain_is_fitted(&site->given->settings.domain)) {
        text_append(report, ", fitted");
    }
    text_append(report, "\n");
    if (wind->north != 0) {
        text_append(report, "north     true north is %.1f degrees %s of the y axis\n",
                    fabs(wind->north), wind->north > 0 ? "clockwise" : "anticlockwise");
    }
}

static void append_grid(Text *report, const char *heading, const DomainSettings *grid) {
    const Vec3 size = grid->size.length;
    text_append(report, "%-9s %.0f x ", heading, round(size.x / grid->cell));
    if (grid->size.dimensions == 3) {
        text_append(report, "%.0f x ", round(size.y / grid->cell));
    }
    text_append(report, "%.0f cells of %.4g m, from (%.10g, %.10g, %.10g)",
                round(size.z / grid->cell), grid->cell, XYZ(grid->origin.at));
    if (grid->turn != 0 && grid->size.dimensions == 3) {
        text_append(report, ", turned %.4g degrees %s", fabs(grid->turn),
                    grid->turn > 0 ? "anticlockwise" : "clockwise");
    }
    text_append(report, "\n");
}

void site_report_grids(Text *report, const Site *site, const Plan *plans) {
    const Nesting *nesting = &site->nesting;
    for (size_t index = 0; index < nesting->margin_count; index++) {
        append_grid(report, "margin", &nesting->margins[index]);
    }
    if (nesting->finer_count == 0) {
        report_grid(report, plans);
    }
    for (size_t index = 0; nesting->finer_count > 0 && index <= nesting->finer_count; index++) {
        append_grid(report, label_format("level %zu", index + 1).text, site_level(site, index));
    }
}

/* To two figures, as more would only feign precision. */
static double roughly(double value) {
    const double digit = pow(10, floor(log10(fmax(value, 10))) - 1);
    return digit * ceil(value / digit);
}

void site_report_time(Text *report, const Site *site, const Plan *plans) {
    const Scene *scene = &site->scene;
    if (!scene->settings.time.duration.given) {
        return;
    }
    const Estimate estimate = estimate_run(site, plans);
    if (scene->settings.time.is_steady) {
        text_append(
            report,
            "time      until the wind is steady: an estimated %s on this machine's processor\n",
            label_seconds(roughly(estimate.seconds)).text);
        return;
    }
    text_append(report, "time      %s, %s\n",
                label_seconds(scene->settings.time.duration.value).text,
                estimate.wind_seconds > 0
                    ? label_format("as %s of wind", label_seconds(estimate.wind_seconds).text).text
                    : "in a steady wind that follows the snow");
    text_append(report, "run       about %.0f steps: an estimated %s on this machine's processor\n",
                roughly(estimate.steps), label_seconds(roughly(estimate.seconds)).text);
}

static json_t *terrain_as_json(const Terrain *terrain) {
    const Bounds *land = &terrain->bounds;
    json_t *object = json_pack("{ss s[ii] sf s[fff] s[fff] sI ss?}", "name", terrain->entity->name,
                               "pixels", terrain->map.columns, terrain->map.rows, "pixel",
                               height_field_pixel(&terrain->field), "low", XYZ(land->low.at),
                               "high", XYZ(land->high.at), "gaps_filled",
                               (json_int_t)terrain->filled, "coordinate_system",
                               terrain->coordinate_system ? terrain->map.system_name : NULL);
    json_object_update_new(object, terrain_check_json(terrain));
    return object;
}

static json_t *grid_as_json(const DomainSettings *grid) {
    const Vec3 cells = vec3_scale(grid->size.length, 1 / grid->cell);
    return json_pack("{s[iii] sf s[fff] sf}", "cells", (int)lround(cells.x),
                     max_int((int)lround(cells.y), 1), (int)lround(cells.z), "cell", grid->cell,
                     "origin", XYZ(grid->origin.at), "turn", grid->turn);
}

json_t *site_report_levels(const Site *site) {
    json_t *levels = json_array();
    for (size_t index = 0; index <= site->nesting.finer_count; index++) {
        json_array_append_new(levels, grid_as_json(site_level(site, index)));
    }
    return levels;
}

static void add_grids(json_t *document, const Site *site) {
    json_t *levels = site_report_levels(site);
    json_t *margins = json_array();
    for (size_t index = 0; index < site->nesting.margin_count; index++) {
        json_array_append_new(margins, grid_as_json(&site->nesting.margins[index]));
    }
    json_object_update_new(document, json_pack("{so so}", "levels", levels, "margins", margins));
}

void site_report_json(json_t *document, const Site *site, const Plan *plan) {
    const GridShape *shape = &plan->shape;
    const WindSettings *wind = &site->scene.settings.wind;
    const Vec3 size = size_of(shape);
    const Estimate estimate = estimate_run(site, plan);
    json_t *terrain = site->terrain.entity ? terrain_as_json(&site->terrain) : NULL;
    json_t *run = estimate.steps > 0 || site->scene.settings.time.is_steady
                      ? json_pack("{sf sf}", "steps", estimate.steps, "seconds", estimate.seconds)
                      : NULL;
    json_object_update_new(document, json_pack("{s[fff] s[fff] sf sf so* so*}", "origin",
                                               XYZ(shape->origin.at), "size", XYZ(size.at),
                                               "bearing", bearing_of(shape, wind), "north",
                                               wind->north, "terrain", terrain, "estimate", run));
    add_grids(document, site);
}
