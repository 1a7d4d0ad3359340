#include "results/results.h"

#include "api/needs.h"
#include "api/sized.h"
#include "base/plain_locale.h"
#include "flurry/bench.h"
#include "report/report.h"
#include "results/snow_files.h"
#include "results/volumes.h"
#include "scene/tables/schema.h"

#include <stdlib.h>

static flurry_status hand_over(flurry_status status, Text *text, char **report,
                               flurry_error *error) {
    *report = NULL;
    status = status ? status : text_take(text, report, error);
    text_free(text);
    return status;
}

flurry_status flurry_scene_check(const flurry_scene *scene, const flurry_sim_options *options,
                                 flurry_format format, char **report, flurry_error *error) {
    CLEAR(report);
    NEEDS(scene, report);
    const SimOptions known = sized_options(options);
    Text text = {0};
    return hand_over(IN_PLAIN_LOCALE(results_check(scene, &known, format, &text, error)), &text,
                     report, error);
}

flurry_status flurry_scene_bench(const flurry_scene *scene, const flurry_sim_options *options,
                                 uint64_t steps, flurry_format format, char **report,
                                 flurry_error *error) {
    CLEAR(report);
    NEEDS(scene, report);
    const SimOptions known = sized_options(options);
    Text text = {0};
    return hand_over(IN_PLAIN_LOCALE(results_bench(scene, &known, steps, format, &text, error)),
                     &text, report, error);
}

flurry_status flurry_sim_summary(flurry_sim *sim, flurry_format format, char **summary,
                                 flurry_error *error) {
    CLEAR(summary);
    NEEDS(sim, summary);
    Text text = {0};
    return hand_over(IN_PLAIN_LOCALE(results_summary(sim, format, &text, error)), &text, summary,
                     error);
}

flurry_status flurry_sim_save(flurry_sim *sim, const char *folder, flurry_error *error) {
    NEEDS(sim, folder);
    return flurry_sim_save_with(sim, folder, NULL, error);
}

flurry_status flurry_sim_save_with(flurry_sim *sim, const char *folder,
                                   const flurry_save_options *options, flurry_error *error) {
    NEEDS(sim, folder);
    flurry_save_options known = FLURRY_SAVE_OPTIONS_INIT;
    sized_copy(&known, sizeof known, options);
    return IN_PLAIN_LOCALE(report_save(sim, folder, &known, error));
}

flurry_status flurry_compare(const char *folder_a, const char *folder_b, const char *out,
                             const flurry_sim_options *options, flurry_format format, char **report,
                             flurry_error *error) {
    CLEAR(report);
    NEEDS(folder_a, folder_b, report);
    const SimOptions known = sized_options(options);
    Text text = {0};
    return hand_over(IN_PLAIN_LOCALE(report_compare(folder_a, folder_b, out, &known.notifier,
                                                    format, &text, error)),
                     &text, report, error);
}

flurry_status flurry_sim_save_mesh(flurry_sim *sim, const char *path, flurry_error *error) {
    NEEDS(sim, path);
    TRY(check_is_no_input(sim, path, error));
    return IN_PLAIN_LOCALE(snow_write_mesh(sim, path, error));
}

flurry_status flurry_sim_save_fields(flurry_sim *sim, const char *path, flurry_error *error) {
    NEEDS(sim, path);
    TRY(check_is_no_input(sim, path, error));
    return IN_PLAIN_LOCALE(volume_write(sim, 0, path, error));
}

flurry_status flurry_schema(flurry_format format, char **schema, flurry_error *error) {
    NEEDS(schema);
    Text text = {0};
    plain_locale_enter();
    (format == FLURRY_FORMAT_JSON ? schema_append : reference_append)(&text);
    return hand_over(plain_locale_leave(FLURRY_OK), &text, schema, error);
}

void flurry_free(void *text) {
    free(text);
}
