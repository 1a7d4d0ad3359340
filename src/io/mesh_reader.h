/* Reading solids from model files, each kind by its own reader. */
#ifndef IO_MESH_READER_H
#define IO_MESH_READER_H

#include "io/model/model.h"

/* Whether y is up in this kind of file, if the file itself does not say. */
bool mesh_format_has_y_up(const char *path);

/* Whether this kind of file can say where on a map it lies. */
bool mesh_format_has_place(const char *path);

/* The model is to be freed either way. */
flurry_status model_read(const ModelRequest *request, Model *model, flurry_error *error);

#endif
