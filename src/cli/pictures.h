/* What a run draws: view.png and video.mp4. */
#ifndef CLI_PICTURES_H
#define CLI_PICTURES_H

#include "base/text.h"
#include "cli/commands.h"
#include "results/folder/output_folder.h"

/* Start from {0}. */
typedef struct Pictures {
    flurry_output wanted;
    struct OffscreenView *offscreen_view; /* NULL if nothing will be drawn */
    struct VideoPieces *pieces;           /* NULL without a video */
    int video_frames;                     /* so far */
    char *view;                           /* the path of view.png, once it is there */
    Text caption;                         /* its scales */
} Pictures;

/* Call it before the simulation is made, as it adds an OpenGL context to the call's options. A
 * machine that cannot draw only gets a warning, unless a video or sharing was demanded. */
flurry_status pictures_prepare(Pictures *pictures, Invocation *call, const flurry_scene *scene);

/* A resumed run has that share of it behind it, and adds to the video that it had. */
flurry_status pictures_begin(Pictures *pictures, Invocation *call, const flurry_sim *sim,
                             OutputFolder *folder, double share);

/* Before a checkpoint: puts the frames so far on the disk. */
flurry_status pictures_secure(Pictures *pictures, Invocation *call, const flurry_sim *sim);

/* Adds the frames that are due once that share of the run is done. */
flurry_status pictures_follow(Pictures *pictures, Invocation *call, flurry_sim *sim, double share);

flurry_status pictures_finish(Pictures *pictures, Invocation *call, flurry_sim *sim,
                              OutputFolder *folder);

/* Destroy the simulation first. */
void pictures_release(Pictures *pictures);

#endif
