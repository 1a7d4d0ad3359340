/* The folder that a run writes to, and what an earlier run has left there. */
#ifndef CLI_DESTINATION_H
#define CLI_DESTINATION_H

#include "base/file.h"
#include "base/folder.h"
#include "base/tree.h"
#include "cli/commands.h"

/* A file of the run that was there, as it was. */
typedef struct Leftover {
    char *path;
    FileStamp stamp;
} Leftover;

/* Start from {0}. */
typedef struct Destination {
    char *path;
    FolderLock lock;
    bool resumes;  /* from a checkpoint that is there */
    bool replaces; /* a run that is there */
    Leftover *leftovers;
    size_t leftover_count, leftover_capacity;
} Destination;

/* With --resume and no --out, it is the folder given as the scene, or else the newest of those
 * under out/ that are named after it. Call this before the world is built, to refuse early. */
flurry_status destination_choose(Destination *destination, Invocation *call);

/* Makes the folder, and holds it against other runs. */
flurry_status destination_claim(Destination *destination, Invocation *call);

/* Once the results are whole: removes those of the earlier run that have not been replaced. */
void destination_tidy(const Destination *destination);

void destination_release(Destination *destination);

#endif
