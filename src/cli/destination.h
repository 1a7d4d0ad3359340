/* The folder that a run writes to, and what an earlier run has left there. */
#ifndef CLI_DESTINATION_H
#define CLI_DESTINATION_H

#include "base/tree.h"
#include "cli/commands.h"
#include "results/folder/output_folder.h"

/* Start from {0}. */
typedef struct Destination {
    char *path;
    OutputFolder folder;
    FolderLock lock;
    bool resumes;  /* from a checkpoint that is there */
    bool replaces; /* a run that is there */
} Destination;

/* With --resume and no --out, it is the folder given as the scene, or else the newest of those
 * under out/ that are named after it. Call this before the world is built, to refuse early. */
flurry_status destination_choose(Destination *destination, Invocation *call, const Scene *scene);

/* Makes the folder, and holds it against other runs. */
flurry_status destination_claim(Destination *destination, Invocation *call);

/* Once the results are whole: removes the earlier run's pictures and checkpoints, where this one
 * has none. */
void destination_tidy(Destination *destination);

void destination_release(Destination *destination);

#endif
