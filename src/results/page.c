#include "results/page.h"

#include "charts/html.h"
#include "charts/rose.h"

static void append_lede(Text *page, const Findings *findings) {
    const flurry_sim_info *info = &findings->sim->info;
    const Spells *spells = &findings->spells;
    text_append(page, "<p class=\"lede\">%s of %s", label_seconds(info->storm_seconds).text,
                info->has_snow ? "storm" : "wind");
    if (spells->top_speed == 0) {
        text_append(page, ", in calm air");
    } else {
        text_append(page,
                    spells->is_steady ? ", at %.3g m/s from the %s"
                                      : ", at up to %.3g m/s, mostly from the %s",
                    spells->top_speed, label_compass(spells->prevailing_from).text);
    }
    text_append(page, ". Simulated %s, with cells of %.3g m.</p>\n",
                info->dimensions == 2 ? "on a 2D section" : "in 3D", info->cell);
}

/* The roof that carries most or, with no roofs, the zone. */
static const Zone *heaviest_zone(const Zones *zones) {
    const Zone *found = NULL;
    for (const Zone *zone = zones->at; zone < zones->at + zones->count; zone++) {
        const bool is_roof = !zone->entity->zone.present;
        if (zone->area > 0 && (!found || (is_roof == !found->entity->zone.present
                                              ? zone->max_load_kpa > found->max_load_kpa
                                              : is_roof))) {
            found = zone;
        }
    }
    return found;
}

static void append_snow_tiles(Text *page, const Findings *findings) {
    const double deepest = findings->outcome.deepest_snow;
    const int decimals = deepest < 0.1 ? 3 : 2;
    const Zone *heaviest = heaviest_zone(&findings->zones);
    html_append_tile(page, "Deepest snow", label_fixed(deepest, decimals).text, "m",
                     "on any surface");
    html_append_tile(page, "Mean depth", label_fixed(map_mean(&findings->map.map), decimals).text,
                     "m", "over the site");
    if (heaviest) {
        html_append_tile(
            page, heaviest->entity->zone.present ? "Greatest zone load" : "Greatest roof load",
            label_fixed(heaviest->max_load_kpa, 2).text, "kPa", heaviest->entity->name);
    }
    html_append_tile(page, "Snowfall", label_fixed(findings->spells.snowfall_mm, 1).text, "mm",
                     "as water");
}

static void append_tiles(Text *page, const Findings *findings) {
    const flurry_sim_info *info = &findings->sim->info;
    text_append(page, "<div class=\"tiles\">\n");
    if (info->has_snow) {
        append_snow_tiles(page, findings);
    } else {
        html_append_tile(page, "Mean wind", label_fixed(findings->spells.mean_speed, 1).text, "m/s",
                         "as it arrives");
        html_append_tile(page, "Cells", label_fixed((double)cell_count(info->cells), 0).text, "",
                         "in the grid");
        html_append_tile(page, "Steps", label_fixed((double)info->steps, 0).text, "", "in time");
    }
    text_append(page, "</div>\n");
}

static void append_picture(Text *page, const Text *picture, const char *caption) {
    if (picture->length > 0) {
        text_append(page, "<figure><img alt=\"The site\" src=\"");
        html_append_png(page, picture);
        html_append(page,
                    "\">\n<figcaption>The site at the end of the run. {}</figcaption></figure>\n",
                    caption ? caption : "");
    }
}

static void append_warnings(Text *page, const Sim *sim) {
    const Journal *journal = &sim->journal;
    const OptionalNumber duration = sim->settings.time.duration;
    const bool is_short = duration.given && !sim->info.finished;
    if (journal->warning_count == 0 && !is_short) {
        return;
    }
    text_append(page, "<aside><h3>Warnings</h3><ul>\n");
    if (is_short) {
        text_append(page, "<li>the run stopped after %s of the scene's %s</li>\n",
                    label_seconds(sim->info.storm_seconds).text,
                    label_seconds(duration.value).text);
    }
    for (size_t index = 0; index < journal->warning_count; index++) {
        html_append(page, "<li>{}</li>\n", journal->warnings[index]);
    }
    if (journal->unkept_warnings > 0) {
        text_append(page, "<li>and %zu more</li>\n", journal->unkept_warnings);
    }
    text_append(page, "</ul></aside>\n");
}

flurry_status page_make(Text *page, const Findings *findings, const Text *picture,
                        const char *caption, flurry_error *error) {
    const flurry_sim_info *info = &findings->sim->info;
    html_begin(page, info->has_snow ? "Wind and snow study" : "Wind study",
               findings->sim->settings.name);
    append_lede(page, findings);
    append_tiles(page, findings);
    append_picture(page, picture, caption);
    append_warnings(page, findings->sim);
    if (info->has_snow) {
        page_append_map(page, findings);
        page_append_zones(page, findings);
    }
    TRY(page_append_probes(page, findings, error));
    page_append_storm(page, findings);
    if (info->has_snow) {
        page_append_ledger(page, findings);
    }
    page_append_settings(page, findings);
    page_append_limits(page, info->has_snow, info->dimensions == 2);
    html_end(page);
    return FLURRY_OK;
}
