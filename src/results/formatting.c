#include "results/formatting.h"

#include "base/file.h"
#include "base/limits.h"
#include "scene/json/json_bounds.h"

#include <stdlib.h>

json_t *report_cells(const Plan *plan) {
    const int *size = plan->shape.size;
    return json_pack("[iii]", size[AXIS_X], size[AXIS_Y], size[AXIS_Z]);
}

void report_grid(Text *report, const Plan *plan) {
    const int *size = plan->shape.size;
    text_append(report, "grid      %d", size[AXIS_X]);
    if (plan->shape.dimensions == 3) {
        text_append(report, " x %d", size[AXIS_Y]);
    }
    text_append(report, " x %d cells of %g m", size[AXIS_Z], plan->shape.cell);
    if (plan->shape.dimensions == 3 && plan->shape.turn != 0) {
        text_append(report, ", turned %g degrees anticlockwise", plan->shape.turn);
    }
    text_append(report, "\n");
    if (plan->plane_model) {
        text_append(report, "%-9s %d x %d cells of %g m\n", plan->plane_model->name,
                    plan->plane.width, plan->plane.height, plan->plane.cell);
    }
}

void report_json(Text *report, json_t *document) {
    json_text_append(report, document);
    json_decref(document);
}

flurry_status report_read_json(const char *folder, const char *name, json_t **document,
                               flurry_error *error) {
    char *path = string_format("%s/%s", folder, name);
    Text text = {0};
    json_error_t cause;
    flurry_status status =
        path ? file_read(path, MOST_TEXT_BYTES, &text, error) : FAIL_MEMORY(error);
    status = status ? status : json_check_bounds(path, text.data, SIZE_MAX, error);
    *document = status ? NULL : json_loadb(text.data, text.length, 0, &cause);
    if (!status && !*document) {
        status = FAIL(error, FLURRY_BAD_INPUT, "%s:%d: not valid JSON: %s", path, cause.line,
                      cause.text);
    }
    text_free(&text);
    free(path);
    return status;
}
