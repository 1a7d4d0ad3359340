/* A draft that grows all through a run, and that a resumed run takes up from an earlier length. */
#ifndef BASE_SCROLL_H
#define BASE_SCROLL_H

#include "base/draft.h"

#include <stdint.h>

/* How much had been written at some time. */
typedef struct Bookmark {
    uint64_t bytes;
    uint32_t checksum;
} Bookmark;

/* Start from {0}, and release it whatever happens. Until it is committed it is PATH.part. */
typedef struct Scroll {
    Draft draft;
    Bookmark end;
    bool is_needed; /* by a checkpoint */
} Scroll;

flurry_status scroll_begin(Scroll *scroll, const char *path, flurry_error *error);

/* Goes on from a bookmark in the draft or in the committed file, which stays as it is. If neither
 * begins as it did then, the scroll starts empty. */
flurry_status scroll_resume(Scroll *scroll, const char *path, Bookmark mark, flurry_error *error);

#define SCROLL_LOST "%s has been removed or changed since the checkpoint, so it starts anew"

flurry_status scroll_append(Scroll *scroll, const Text *text, flurry_error *error);

/* Puts it on the disk, for a checkpoint. From then on releasing it leaves it there. */
flurry_status scroll_secure(Scroll *scroll, flurry_error *error);

void scroll_release(Scroll *scroll);

#endif
