/* The state as a program reads and writes it. include/flurry/fields.h describes the calls. */
#ifndef SIM_FIELDS_H
#define SIM_FIELDS_H

#include "sim/sim.h"

const flurry_field_info *fields_at(Sim *sim, size_t index);
const flurry_field_info *fields_find(Sim *sim, const char *name);

flurry_status fields_read(Sim *sim, const char *name, float *values, size_t count,
                          flurry_error *error);
flurry_status fields_write(Sim *sim, const char *name, const float *values, size_t count,
                           flurry_error *error);

/* Each reads or writes one kind of them, with values that have been checked. */
typedef flurry_status FieldReader(Sim *sim, const flurry_field_info *field, float *values,
                                  flurry_error *error);
typedef flurry_status FieldWriter(Sim *sim, const flurry_field_info *field, const float *values,
                                  flurry_error *error);

/* field_access.c */
FieldReader field_read_quantity, field_read_tracer, field_read_depths, field_read_surface;
FieldWriter field_write_velocity, field_write_tracer, field_write_depths;

#endif
