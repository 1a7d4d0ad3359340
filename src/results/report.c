#include "results/report.h"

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
    text_append(report, " x %d cells of %g m\n", size[AXIS_Z], plan->shape.cell);
}

void report_json(Text *report, json_t *document) {
    json_text_append(report, document);
    json_decref(document);
}
