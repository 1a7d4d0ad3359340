/* A field as it is exported: floats in its unit, x fastest, with a cell's components together. A
 * vector is taken to the cells' centres. */
#ifndef MODELS_FIELD_VALUES_H
#define MODELS_FIELD_VALUES_H

#include "models/field.h"

/* Its cells along each axis, and all its values. */
void field_size(Field field, int size[AXIS_COUNT]);
size_t field_value_count(Field field);

/* From what is stored to the unit. */
double field_scale(Field field);

/* Every rank makes these calls. They wait for the device, where a failure latches. The first is for
 * a field on the grid. */
void field_read_layer(Field field, int z, float *values);
void field_read(Field field, float *values);

#endif
