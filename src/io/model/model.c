#include "io/model/model.h"

#include <stdlib.h>

void model_free(Model *model) {
    mesh_free(&model->mesh);
    text_free(&model->faults);
    free(model->town.system);
    free(model->town.system_name);
    free(model->town.source_name);
    *model = (Model){0};
}

void model_add_fault(Model *model, const char *part, const char *fault) {
    Text *faults = &model->faults;
    const size_t start = faults->length;
    text_append(faults, "%s %s", part, fault);
    for (size_t at = start; at < faults->length; at++) {
        if ((unsigned char)faults->data[at] < ' ') {
            faults->data[at] = ' ';
        }
    }
    text_append(faults, "\n");
}
