#include "cli/pictures.h"

#include "base/array.h"
#include "base/file.h"
#include "base/tree.h"

#ifdef FLURRY_VIEWER

#include "render/legend.h"
#include "render/reels.h"
#include "render/studio.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, VIDEO_FRAMES = 10 * VIDEO_FRAME_RATE };

/* A machine that cannot draw still gets its numbers. */
static flurry_status do_without_picture(Invocation *call, flurry_status status) {
    if (status != FLURRY_NO_RESOURCES || call->options.interop == FLURRY_INTEROP_ON) {
        return status;
    }
    error_prefix(&call->error, "no view.png");
    progress_notify(&call->progress, FLURRY_NOTICE_WARNING, call->error.message);
    return FLURRY_OK;
}

flurry_status pictures_prepare(Pictures *pictures, Invocation *call, const flurry_scene *scene) {
    pictures->wanted = *flurry_scene_output(scene);
    if (pictures->wanted.video) {
        TRY(video_check_encoder(&call->error));
        return studio_open(&call->options, &pictures->studio, &call->error);
    }
    if (pictures->wanted.pictures || call->options.interop == FLURRY_INTEROP_ON) {
        return do_without_picture(call,
                                  studio_open(&call->options, &pictures->studio, &call->error));
    }
    return FLURRY_OK;
}

static int frames_due(double share) {
    return (int)(fmin(share, 1) * VIDEO_FRAMES + 1e-6);
}

flurry_status pictures_begin(Pictures *pictures, Invocation *call, const flurry_sim *sim,
                             const char *folder, double share) {
    const uint64_t steps = flurry_sim_get_info(sim)->steps;
    char *path = string_format("%s/checkpoint.video", folder);
    flurry_status status = path ? FLURRY_OK : FAIL_MEMORY(&call->error);
    if (!status && steps == 0) {
        folder_remove(path);
    }
    if (!status && pictures->wanted.video) {
        pictures->video_frames = steps > 0 ? frames_due(share) : 0;
        pictures->reels = array_new(1, sizeof *pictures->reels);
        status = pictures->reels ? reels_begin(pictures->reels, path, steps, &call->error)
                                 : FAIL_MEMORY(&call->error);
    }
    free(path);
    return status;
}

flurry_status pictures_secure(Pictures *pictures, Invocation *call, const flurry_sim *sim) {
    return pictures->reels
               ? reels_cut(pictures->reels, flurry_sim_get_info(sim)->steps, &call->error)
               : FLURRY_OK;
}

flurry_status pictures_follow(Pictures *pictures, Invocation *call, flurry_sim *sim, double share) {
    const int due = frames_due(share);
    if (!pictures->reels || pictures->video_frames >= due) {
        return FLURRY_OK;
    }
    const Image *image;
    TRY(flurry_sim_wait(sim, &call->error)); /* so that the steps' time counts as theirs */
    TRY(studio_shoot(pictures->studio, sim, FINISH_CAPTIONED, WIDTH, HEIGHT, &image, &call->error));
    for (; pictures->video_frames < due; pictures->video_frames++) {
        TRY(reels_add(pictures->reels, image, &call->error));
    }
    return FLURRY_OK;
}

static flurry_status save_view(Pictures *pictures, Invocation *call, flurry_sim *sim,
                               const char *folder) {
    char *path = string_format("%s/view.png", folder);
    const flurry_status status =
        path ? studio_save(pictures->studio, sim, WIDTH, HEIGHT, path, &call->error)
             : FAIL_MEMORY(&call->error);
    if (status) {
        free(path);
        return do_without_picture(call, status);
    }
    pictures->view = path;
    return FLURRY_OK;
}

static flurry_status save_camera(Pictures *pictures, Invocation *call, flurry_sim *sim,
                                 const char *folder, const char *camera) {
    char *name = path_safe_name(camera);
    char *path = name ? string_format("%s/view-%s.png", folder, name) : NULL;
    const flurry_status status =
        path ? studio_save(pictures->studio, sim, WIDTH, HEIGHT, path, &call->error)
             : FAIL_MEMORY(&call->error);
    free(path);
    free(name);
    return status;
}

static flurry_status save_cameras(Pictures *pictures, Invocation *call, flurry_sim *sim,
                                  const char *folder) {
    const flurry_viewpoint *viewpoint;
    for (size_t index = 0; pictures->view && (viewpoint = flurry_sim_viewpoint(sim, index));
         index++) {
        studio_choose_camera(pictures->studio, index);
        TRY(save_camera(pictures, call, sim, folder, viewpoint->name));
    }
    return FLURRY_OK;
}

/* The scales in words, for the log and the report. */
static flurry_status describe(Pictures *pictures, Invocation *call, flurry_sim *sim) {
    const flurry_frame *frame;
    Legend legends[MOST_LEGENDS];
    TRY(flurry_sim_frame(sim, FLURRY_FRAME_EXACT, &frame, &call->error));
    const size_t count = legends_list(frame, legends);
    progress_clear(&call->progress);
    if (!call->is_case) {
        fprintf(stderr, "display: %s\n", flurry_sim_display_path(sim).description);
    }
    if (studio_stretch(pictures->studio) > 1) {
        fprintf(stderr, "heights: stretched %g times; features.true_scale prevents that\n",
                studio_stretch(pictures->studio));
        text_append(&pictures->caption, "Heights are stretched %g times. ",
                    studio_stretch(pictures->studio));
    }
    for (const Legend *legend = legends; legend < legends + count; legend++) {
        fprintf(stderr, "colours: %s, from %g to %g %s\n", legend->title, legend->low, legend->high,
                legend->unit);
        text_append(&pictures->caption, "Colours: %s, from %g to %g %s. ", legend->title,
                    legend->low, legend->high, legend->unit);
    }
    return FLURRY_OK;
}

/* The frames that only fill it up come after the last checkpoint. */
static flurry_status finish_video(Pictures *pictures, Invocation *call, flurry_sim *sim,
                                  const char *folder) {
    TRY(pictures_follow(pictures, call, sim, 1));
    TRY(reels_cut(pictures->reels, flurry_sim_get_info(sim)->steps + 1, &call->error));
    char *path = string_format("%s/video.mp4", folder);
    const flurry_status status =
        path ? reels_join(pictures->reels, path, &call->error) : FAIL_MEMORY(&call->error);
    free(path);
    if (!pictures->wanted.checkpoints) {
        folder_remove(pictures->reels->folder);
    }
    return status;
}

flurry_status pictures_finish(Pictures *pictures, Invocation *call, flurry_sim *sim,
                              const char *folder) {
    if (!pictures->studio) {
        return FLURRY_OK;
    }
    if (pictures->reels) {
        TRY(finish_video(pictures, call, sim, folder));
    }
    if (pictures->wanted.pictures) {
        TRY(save_view(pictures, call, sim, folder));
        TRY(save_cameras(pictures, call, sim, folder));
    }
    return describe(pictures, call, sim);
}

void pictures_release(Pictures *pictures) {
    text_free(&pictures->caption);
    free(pictures->view);
    if (pictures->reels) {
        reels_release(pictures->reels);
    }
    free(pictures->reels);
    studio_close(pictures->studio);
}

#else

flurry_status pictures_prepare(Pictures *pictures, Invocation *call, const flurry_scene *scene) {
    (void)pictures;
    return flurry_scene_output(scene)->video
               ? FAIL(&call->error, FLURRY_NO_RESOURCES,
                      "output.video: this build cannot draw; build with -DFLURRY_VIEWER=ON")
               : FLURRY_OK;
}

flurry_status pictures_begin(Pictures *pictures, Invocation *call, const flurry_sim *sim,
                             const char *folder, double share) {
    (void)pictures, (void)call, (void)sim, (void)folder, (void)share;
    return FLURRY_OK;
}

flurry_status pictures_secure(Pictures *pictures, Invocation *call, const flurry_sim *sim) {
    (void)pictures, (void)call, (void)sim;
    return FLURRY_OK;
}

flurry_status pictures_follow(Pictures *pictures, Invocation *call, flurry_sim *sim, double share) {
    (void)pictures, (void)call, (void)sim, (void)share;
    return FLURRY_OK;
}

flurry_status pictures_finish(Pictures *pictures, Invocation *call, flurry_sim *sim,
                              const char *folder) {
    (void)pictures, (void)call, (void)sim, (void)folder;
    return FLURRY_OK;
}

void pictures_release(Pictures *pictures) {
    (void)pictures;
}

#endif
