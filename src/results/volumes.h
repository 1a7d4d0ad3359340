/* fields.vti, fields/N.vti and fields.pvd: the state of every cell, for ParaView. */
#ifndef RESULTS_VOLUMES_H
#define RESULTS_VOLUMES_H

#include "results/folder/output_folder.h"
#include "world/world.h"

/* Writes the present state of a level to one file. */
flurry_status volume_write(World *world, size_t level, const char *path, flurry_error *error);

/* Start from {0}. */
typedef struct VolumeSeries {
    size_t count;
    Text entries; /* of its index */
} VolumeSeries;

/* Writes the present state into a run's folder, and the index anew. */
flurry_status volumes_extend(VolumeSeries *series, World *world, OutputFolder *folder,
                             flurry_error *error);
flurry_status volumes_draft_index(const VolumeSeries *series, OutputFolder *folder,
                                  flurry_error *error);
void volumes_release(VolumeSeries *series);

/* Drafts fields.vti, and one for each finer level, in a run's folder and, if the scene asks for no
 * series, an index of them. */
flurry_status volumes_draft_last(World *world, OutputFolder *folder, flurry_error *error);

#endif
