#include "render/video.h"

#include "base/array.h"
#include "base/process.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Without it, ffmpeg would take a colon in a path for the end of a protocol's name. */
static const char file_protocol[] = "file:";

struct Video {
    char *path;
    char *draft_address;
    Process *encoder; /* NULL once it has ended */
};

static const char *draft_path(const Video *video) {
    return video->draft_address + strlen(file_protocol);
}

flurry_status video_check_encoder(flurry_error *error) {
    Process *process = NULL;
    if (process_start((const char *[]){"ffmpeg", "-version", NULL}, &process, NULL) != FLURRY_OK ||
        !process_finish(process)) {
        return FAIL(error, FLURRY_NO_RESOURCES,
                    "output.video needs the ffmpeg program, which is missing from the PATH or does "
                    "not run. On Debian and Ubuntu: sudo apt install ffmpeg");
    }
    return FLURRY_OK;
}

/* The codec is left to ffmpeg, which takes H.264 where it has it. */
static flurry_status start_encoder(Video *video, int width, int height, flurry_error *error) {
    Label size;
    Label rate;
    snprintf(size.text, sizeof size.text, "%dx%d", width, height);
    snprintf(rate.text, sizeof rate.text, "%d", VIDEO_FRAME_RATE);
    // clang-format off
    const char *const words[] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", size.text,
        "-framerate", rate.text, "-i", "pipe:0",
        "-vf", "vflip,scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv420p",
        "-movflags", "+faststart", "-f", "mp4", video->draft_address, NULL};
    // clang-format on
    return process_start(words, &video->encoder, error);
}

flurry_status video_start(const char *path, int width, int height, Video **video,
                          flurry_error *error) {
    Video *made = *video = array_new(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    made->path = string_format("%s", path);
    made->draft_address = string_format("%s%s.part", file_protocol, path);
    const flurry_status status = made->path && made->draft_address
                                     ? start_encoder(made, width, height, error)
                                     : FAIL_MEMORY(error);
    if (status) {
        video_destroy(made);
        *video = NULL;
    }
    return status;
}

static flurry_status blame_encoder(const Video *video, flurry_error *error) {
    return FAIL(error, FLURRY_WRITE_FAILED, "%s: cannot be written: ffmpeg failed", video->path);
}

flurry_status video_add(Video *video, const Image *image, flurry_error *error) {
    const size_t bytes = (size_t)image->width * image->height * IMAGE_CHANNELS;
    return process_feed(video->encoder, image->pixels, bytes) ? FLURRY_OK
                                                              : blame_encoder(video, error);
}

flurry_status video_finish(Video *video, flurry_error *error) {
    const bool succeeded = process_finish(video->encoder);
    video->encoder = NULL;
    if (!succeeded) {
        return blame_encoder(video, error);
    }
    if (rename(draft_path(video), video->path) != 0) {
        return FAIL(error, FLURRY_WRITE_FAILED, "%s: cannot be written: %s", video->path,
                    strerror(errno));
    }
    return FLURRY_OK;
}

void video_destroy(Video *video) {
    if (!video) {
        return;
    }
    if (video->encoder) {
        process_finish(video->encoder);
    }
    if (video->draft_address) {
        remove(draft_path(video));
    }
    free(video->draft_address);
    free(video->path);
    free(video);
}
