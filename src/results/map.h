/* A depth or a load of snow, or a difference of two, as seen from above or along a section. */
#ifndef RESULTS_MAP_H
#define RESULTS_MAP_H

#include "io/geotiff.h"
#include "results/marks.h"

typedef struct Map {
    const char *title; /* in plain words; NULL for "Snow depth" or "Snow load" */
    Footprint footprint;
    bool is_section;
    bool is_difference;
    bool is_load;         /* the values are kPa, not metres */
    const float *values;  /* m; NaN where there is none */
    const float *surface; /* m: the height of what the snow lies on; NaN likewise */
    Marks marks;
    double wind_speed;  /* m/s; 0 for no arrow */
    double wind_from;   /* degrees clockwise from true north */
    double north;       /* degrees clockwise from the world's y axis to true north */
    double least_reach; /* m that the colours go up to, so that two maps can share them */
} Map;

#endif
