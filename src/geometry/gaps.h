/* Holes in a lattice of heights. A gap is a NaN. */
#ifndef GEOMETRY_GAPS_H
#define GEOMETRY_GAPS_H

#include <stdbool.h>
#include <stddef.h>

/* Turns every `value` into a gap. */
void gaps_open(float *heights, size_t count, float value);
size_t gaps_count(const float *heights, size_t count);

typedef struct Suspect {
    float value;
    size_t count; /* 0 if there is none */
} Suspect;

/* A value that files use for "no data", and that lies far from all the other heights; or one that
 * no land has. `metres` is the heights' unit. */
Suspect gaps_suspect(const float *heights, size_t count, double metres);

/* Spans the gaps as a membrane would. There must be some height. False when memory runs out. */
bool gaps_fill(float *heights, int columns, int rows);

#endif
