/* Worlds for tests. Each helper fails the test if the library fails. */
#ifndef SUPPORT_WORLD_H
#define SUPPORT_WORLD_H

#include "flurry/flurry.h"
#include "sim/sim.h"
#include "support/test.h"

/* The scene is a printf format, with ' for ". */
Sim *world_make(const char *format, ...) PRINTF_LIKE(1, 2);
void world_free(Sim *sim);

void world_set(Sim *sim, const char *path, double value);
void world_splat(Sim *sim, flurry_splat splat);
void world_assert_ledger_closes(Sim *sim);
void world_step(Sim *sim, int steps);
void world_run_to_end(Sim *sim);
Outcome world_measure(Sim *sim);
const flurry_frame *world_frame(Sim *sim, flurry_frame_mode mode);
Vec3 world_wind_at(Sim *sim, double x, double y, double z);

/* In metres, on the lowest floor of a column or on the one `storey` above it. */
double world_depth(Sim *sim, int x, int y, int storey);

/* A field's cells as a dense array, which the caller frees. */
void *world_gather(const Sim *sim, const Buffer *field, int normal);

/* Read and overwrite one value of a field of floats. */
double world_peek(const Sim *sim, const Buffer *field, int x, int y, int z);
void world_poke(const Sim *sim, Buffer *field, int x, int y, int z, float value);

#endif
