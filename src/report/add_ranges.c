/* Ranges for the report of a run that ended before its scene was verified. */
#include "base/file.h"
#include "base/limits.h"
#include "base/tree.h"
#include "report/page.h"
#include "report/report.h"
#include "results/formatting.h"

#include <stdlib.h>
#include <string.h>

static bool is_of_run(const char *folder, const json_t *verification) {
    json_t *summary = NULL;
    Scene *scene = NULL;
    char *path = string_format("%s/scene.json", folder);
    const bool fits = path &&
                      report_read_json(folder, "summary.json", &summary, NULL) == FLURRY_OK &&
                      ranges_fit_run(verification, summary) &&
                      scene_load(path, (Overrides){0}, &scene, NULL) == FLURRY_OK &&
                      ranges_fit_scene(verification, scene);
    free(path);
    scene_destroy(scene);
    json_decref(summary);
    return fits;
}

static bool rewrite(OutputFolder *folder, const Text *page, const Ranges *ranges) {
    const char *start = strstr(page->data, RANGES_START);
    const char *end = start ? strstr(start, RANGES_END) : NULL;
    if (!end) {
        return false;
    }
    Text renewed = {0};
    text_append_bytes(&renewed, page->data, (size_t)(start - page->data));
    page_append_ranges(&renewed, ranges);
    text_append(&renewed, "%s", end + strlen(RANGES_END));
    const bool is_written =
        output_folder_draft_text(folder, "report.html", &renewed, NULL) == FLURRY_OK &&
        output_folder_commit(folder, NULL) == FLURRY_OK;
    text_free(&renewed);
    return is_written;
}

bool report_add_ranges(const char *folder, const Ranges *ranges) {
    FolderLock lock = {0};
    OutputFolder output = {0};
    Text page = {0};
    char *path = string_format("%s/report.html", folder);
    const bool is_added = path && is_of_run(folder, ranges->verification) &&
                          folder_lock(folder, &lock) &&
                          output_folder_open(&output, folder, NULL, NULL) == FLURRY_OK &&
                          output_folder_owns(&output, "report.html") &&
                          file_read(path, MOST_TEXT_BYTES, &page, NULL) == FLURRY_OK &&
                          rewrite(&output, &page, ranges);
    free(path);
    text_free(&page);
    output_folder_close(&output);
    folder_unlock(&lock);
    return is_added;
}
