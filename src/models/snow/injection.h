/* Snowfall: the injection of flakes where snowy air enters the domain. */
#ifndef MODELS_SNOW_INJECTION_H
#define MODELS_SNOW_INJECTION_H

#include "models/snow/flakes.h"

/* For a pool with no slots, every function here does nothing. */
typedef struct Injection {
    const Flakes *flakes;
    Program *program;
    Buffer *faces;
    int face_count;
    uint32_t fills; /* so far; each has another pattern */
} Injection;

double injection_bytes(const Layout *layout);

void injection_init(Injection *injection, const Flakes *flakes);

/* Gives the block's injection faces or, if `faces` is NULL, their numbers among the domain's.
 * Returns how many the domain has. */
size_t injection_list_faces(const Flakes *flakes, InjectionFace *faces, size_t *numbers);

/* Fills an empty pool's air with flakes, and lists its other slots as free. Both of these book what
 * they add to `account`. */
void injection_fill(Injection *injection, int account);

/* Makes the flakes in the air heavier or lighter, as if the snowfall or the acceleration had always
 * been `factor` times as high. With 0 it empties the pool. */
void injection_rescale(const Injection *injection, double factor, int account);

void injection_step(const Injection *injection, double seconds);

#endif
