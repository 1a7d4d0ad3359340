/* The greatest and the mean depth of many runs, whose grids may differ. */
#ifndef SWEEP_ENVELOPE_H
#define SWEEP_ENVELOPE_H

#include "report/charts/map.h"
#include "results/run_map.h"

/* Over the runs that have a surface there. */
typedef struct ColumnSum {
    double depth;
    int count;
    float finest; /* of their cells */
} ColumnSum;

/* Start from {0}, and free it whatever happens. Give it every footprint, then every map. */
typedef struct Envelope {
    Footprint first;
    Bounds reach;    /* of all, in the first's frame */
    double finest;   /* of their cells; 0 before the first */
    double coarsest; /* m */
    double most_columns;
    bool is_ragged; /* they do not all cover the same ground */
    bool is_askew;  /* they lie in different planes, so there are no maps */

    Map greatest, mean; /* of the arrays below */
    float *greatest_depths, *mean_depths, *surface;
    ColumnSum *sums;
    char *coordinate_system;
    json_t *outlines; /* every one that some run has */
    json_t *known;    /* the same, as the keys of an object */
} Envelope;

void envelope_include(Envelope *envelope, const Footprint *footprint);

/* Whether footprints have been given, and can share a map. */
bool envelope_has_maps(const Envelope *envelope);

flurry_status envelope_add(Envelope *envelope, const RunMap *run, flurry_error *error);

/* Gives the maps their marks, and one scale of colours. */
flurry_status envelope_finish(Envelope *envelope, flurry_error *error);

/* depth-max and depth-mean, as PNG and GeoTIFF. */
flurry_status envelope_draft(const Envelope *envelope, OutputFolder *folder, flurry_error *error);

void envelope_free(Envelope *envelope);

#endif
