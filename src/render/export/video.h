/* An MP4, encoded by the ffmpeg program. */
#ifndef RENDER_EXPORT_VIDEO_H
#define RENDER_EXPORT_VIDEO_H

#include "render/export/image.h"

enum { VIDEO_FRAME_RATE = 30 };

typedef struct Video Video;

/* Fails, saying what to install, unless ffmpeg can be run. */
flurry_status video_check_encoder(flurry_error *error);

/* Both sizes must be even, and every image must have them. */
flurry_status video_start(const char *path, int width, int height, Video **video,
                          flurry_error *error);
flurry_status video_add(Video *video, const Image *image, flurry_error *error);

/* Only now does the file appear, under this name in the folder that it was started in. */
flurry_status video_finish(Video *video, const char *path, flurry_error *error);

/* Makes one video of several that are alike. `list` is a file with a line "file NAME" for each. */
flurry_status video_join(const char *list, const char *path, flurry_error *error);

/* Takes NULL. One that was not finished leaves nothing behind. */
void video_destroy(Video *video);

#endif
