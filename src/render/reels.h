/* A video in pieces, each of which ends at a checkpoint, so that a resumed run can add to it. */
#ifndef RENDER_REELS_H
#define RENDER_REELS_H

#include "render/video.h"

#include <stdint.h>

/* Start from {0}. */
typedef struct Reels {
    char *folder;
    Video *open; /* NULL until a frame follows the last cut */
} Reels;

/* Drops the reels in the folder that were cut after that step. */
flurry_status reels_begin(Reels *reels, const char *folder, uint64_t step, flurry_error *error);

flurry_status reels_add(Reels *reels, const Image *image, flurry_error *error);

/* Ends the reel in hand, if there is one, as that of the frames up to this step. */
flurry_status reels_cut(Reels *reels, uint64_t step, flurry_error *error);

/* Copies those that have been cut into one MP4, with no loss. */
flurry_status reels_join(const Reels *reels, const char *path, flurry_error *error);

void reels_release(Reels *reels);

#endif
