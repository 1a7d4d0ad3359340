/* How fast the window runs: the rates of the moment, and the spread of all its frame times. */
#ifndef VIEWER_METER_H
#define VIEWER_METER_H

#include <stdbool.h>
#include <stdint.h>

enum { METER_BINS = 1400 };

/* What happened in some time, or in a second. */
typedef struct Tally {
    double frames, steps, wind_seconds;
} Tally;

/* Start from {0}. */
typedef struct Meter {
    Tally rates;  /* over the last half second */
    Tally recent; /* since then */
    double recent_seconds;
    Tally total; /* this and the bins leave out the first second, in which kernels compile */
    double total_seconds;
    double warming_seconds;
    uint32_t bins[METER_BINS]; /* frames by their length, each 1 % longer than the last */
} Meter;

/* Counts a frame. True if that has renewed the rates. */
bool meter_count(Meter *meter, double seconds, int steps, double wind_seconds);

/* The seconds that this share of the frames took at most; 0 if there are none. */
double meter_percentile(const Meter *meter, double share);

#endif
