/* Finds Flurry's files in a folder that has no manifest: one that version 0.1 wrote, or a copy
 * without its hidden files. */
#ifndef RESULTS_FOLDER_ADOPTION_H
#define RESULTS_FOLDER_ADOPTION_H

#include "results/folder/manifest.h"

/* Lists, in memory, each file that has both the name and the signature of an output, and that the
 * folder's own scene, summary or index accounts for. */
flurry_status adopt_outputs(Manifest *manifest, flurry_error *error);

#endif
