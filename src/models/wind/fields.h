/* The wind's fields. */
#ifndef MODELS_WIND_FIELDS_H
#define MODELS_WIND_FIELDS_H

#include "models/field.h"

extern const FieldTable wind_fields;

#endif
