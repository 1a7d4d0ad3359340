/* CityJSON 1.0 to 2.0, and sequences of its features. */
#ifndef IO_MODEL_CITYJSON_H
#define IO_MODEL_CITYJSON_H

#include "io/model/model.h"

/* Takes what is built: buildings, bridges and other constructions, each at its finest level of
 * detail. */
flurry_status cityjson_read(const ModelRequest *request, Exclusions *exclusions, Model *model,
                            flurry_error *error);

#endif
