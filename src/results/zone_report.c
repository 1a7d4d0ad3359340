#include "results/zone_report.h"

#include "base/array.h"
#include "io/csv_writer.h"

/* A town's roofs would bury the rest of the printed result. */
enum { MOST_PRINTED = 12 };

#define FIGURE(member) \
    { #member, offsetof(Zone, member) }

static const struct {
    const char *name;
    size_t offset;
} figures[] = {FIGURE(area),    FIGURE(mean_depth),    FIGURE(max_depth),
               FIGURE(mass_kg), FIGURE(mean_load_kpa), FIGURE(max_load_kpa)};

static double figure_of(const Zone *zone, size_t figure) {
    return *(const double *)((const char *)zone + figures[figure].offset);
}

const char *zone_kind(const Entity *entity) {
    return entity->zone.present ? "zone" : "roof";
}

const char *zone_figure_name(size_t figure) {
    return figure < COUNT_OF(figures) ? figures[figure].name : NULL;
}

void zones_warn_of_no_snow(const Scene *scene, const Notifier *notifier) {
    for (size_t index = 0; !scene->settings.snow.present && index < scene->entity_count; index++) {
        if (scene->entities[index].zone.present) {
            notify(notifier, FLURRY_NOTICE_WARNING,
                   "%s is a zone, but the scene has no \"snow\" for it to report",
                   scene->entities[index].name);
        }
    }
}

void zones_warn_of_empty(const Zones *zones, const Notifier *notifier) {
    for (size_t index = 0; index < zones->count; index++) {
        const Zone *zone = &zones->at[index];
        if (zone->entity->zone.present && zone->area == 0) {
            notify(notifier, FLURRY_NOTICE_WARNING,
                   "%s has no ground or roof inside it; a zone stands on its position, and must "
                   "reach down to the surface under the snow",
                   zone->entity->name);
        }
    }
}

json_t *zones_as_json(const Zones *zones) {
    json_t *all = json_object();
    for (size_t index = 0; index < zones->count; index++) {
        const Zone *zone = &zones->at[index];
        json_t *one = json_pack("{ss}", "kind", zone_kind(zone->entity));
        for (size_t figure = 0; figure < COUNT_OF(figures); figure++) {
            json_object_set_new(one, figures[figure].name, json_real(figure_of(zone, figure)));
        }
        json_object_set_new(all, zone->entity->name, one);
    }
    return all;
}

void zones_append_text(Text *report, const Zones *zones) {
    for (size_t index = 0; index < zones->count && index < MOST_PRINTED; index++) {
        const Zone *zone = &zones->at[index];
        text_append(
            report,
            "%-9s %s: %.0f kg on %.5g m2; mean %.3g m, %.3g kPa; at most %.3g m, %.3g kPa\n",
            zone_kind(zone->entity), zone->entity->name, zone->mass_kg, zone->area,
            zone->mean_depth, zone->mean_load_kpa, zone->max_depth, zone->max_load_kpa);
    }
    if (zones->count > MOST_PRINTED) {
        text_append(report, "          and %zu more, in summary.json\n",
                    zones->count - MOST_PRINTED);
    }
}

void zones_append_header(Text *csv) {
    text_append(csv, "t,zone");
    for (size_t figure = 0; figure < COUNT_OF(figures); figure++) {
        text_append(csv, ",%s", figures[figure].name);
    }
    text_append(csv, "\n");
}

void zones_append_rows(Text *csv, const Zones *zones, double storm_seconds) {
    for (size_t index = 0; index < zones->count; index++) {
        text_append(csv, "%.15g,", storm_seconds);
        csv_append_text(csv, zones->at[index].entity->name);
        for (size_t figure = 0; figure < COUNT_OF(figures); figure++) {
            text_append(csv, ",%.7g", figure_of(&zones->at[index], figure));
        }
        text_append(csv, "\n");
    }
}
