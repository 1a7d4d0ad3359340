/* Models that a third party's reader gets, in a process of its own. */
#ifndef IO_MODEL_IMPORTER_H
#define IO_MODEL_IMPORTER_H

#include "io/model/model.h"

/* Runs one of src/importers on the file, or on `text` if that is not empty. */
flurry_status importer_read(const char *program, const ModelRequest *request, const Text *text,
                            Exclusions *exclusions, Model *model, flurry_error *error);

#endif
