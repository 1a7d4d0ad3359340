/* The snow's fields. */
#ifndef MODELS_SNOW_FIELDS_H
#define MODELS_SNOW_FIELDS_H

#include "models/field.h"

extern const FieldTable snow_fields;

#endif
