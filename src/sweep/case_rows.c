#include "sweep/case_rows.h"

#include "base/array.h"
#include "report/charts/html.h"
#include "results/zone_report.h"
#include "scene/json/json_members.h"

json_t *case_row_begin(const Case *one, const char *key, json_t *difference) {
    static const char *const statuses[] = {[CASE_STATUS_UNFINISHED] = "unfinished",
                                           [CASE_STATUS_FINISHED] = "finished",
                                           [CASE_STATUS_FAILED] = "failed"};
    json_t *row = json_pack("{ss so ss}", "name", one->name, key, difference, "status",
                            statuses[one->case_status]);
    if (one->case_status == CASE_STATUS_FAILED) {
        json_object_set_new(row, "exit_status", json_integer(one->status));
        json_object_set_new(row, "message", json_of_any_text(one->message));
    }
    return row;
}

void case_row_fill(json_t *row, const json_t *summary) {
    static const char *const keys[] = {"cells",         "cell",       "steps",
                                       "storm_seconds", "state_hash", "steady"};
    for (size_t index = 0; index < COUNT_OF(keys); index++) {
        json_copy_member(row, summary, keys[index]);
    }
}

double row_figure(const json_t *row, const char *zone, const char *figure) {
    const json_t *own = zone ? json_object_get(json_object_get(row, "zones"), zone) : row;
    return zone_json_figure(own, figure);
}

json_t *case_rows_range(const json_t *rows, const char *zone, const char *figure) {
    double least = INFINITY;
    double greatest = 0;
    double sum = 0;
    size_t count = 0;
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const double value = row_figure(json_array_get(rows, index), zone, figure);
        if (!isnan(value)) {
            least = fmin(least, value);
            greatest = fmax(greatest, value);
            sum += value;
            count++;
        }
    }
    return count == 0 ? NULL
                      : json_pack("{sf sf sf}", "least", least, "mean", sum / (double)count,
                                  "greatest", greatest);
}

void case_rows_warn(const Sweep *sweep, json_t *warnings, json_t *warning) {
    if (warning) {
        notify(&sweep->notifier, FLURRY_NOTICE_WARNING, "%s", json_string_value(warning));
        json_array_append_new(warnings, warning);
    }
}

void case_rows_warn_of_lengths(const Sweep *sweep, const json_t *rows, json_t *warnings) {
    double shortest = INFINITY;
    double longest = 0;
    bool is_cut = false;
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        shortest = fmin(shortest, json_number_at(row, "storm_seconds"));
        longest = fmax(longest, json_number_at(row, "storm_seconds"));
        is_cut = is_cut || json_number_at(row, "steps") >= (double)sweep->steps;
    }
    if (is_cut && longest > 1.01 * shortest) {
        case_rows_warn(sweep, warnings,
                       json_sprintf("the limit on steps ended the %ss after %s to %s, which alone "
                                    "changes the results",
                                    sweep->kind->case_noun, label_seconds(shortest).text,
                                    label_seconds(longest).text));
    }
}

void case_rows_append_warnings(Text *page, const json_t *warnings) {
    if (json_array_size(warnings) == 0) {
        return;
    }
    text_append(page, "<aside><h3>Warnings</h3><ul>\n");
    for (size_t index = 0; index < json_array_size(warnings); index++) {
        html_append(page, "<li>{}</li>\n", json_string_value(json_array_get(warnings, index)));
    }
    text_append(page, "</ul></aside>\n");
}

void case_append_link(Text *page, const Case *one, const char *text) {
    if (one->case_status == CASE_STATUS_FINISHED) {
        html_append(page, "<a href=\"./{}/report.html\">{}</a>", one->name, text);
    } else {
        html_append(page, "{}", text);
    }
}
