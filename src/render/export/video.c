#include "render/export/video.h"

#include "base/array.h"
#include "base/draft.h"
#include "base/system/process.h"
#include "base/text.h"

#include <stdlib.h>

/* Without it, ffmpeg would take a colon in a path for the end of a protocol's name. */
static const char file_protocol[] = "file:";

struct Video {
    Draft draft;
    char *draft_address;
    Process *encoder; /* NULL once it has ended */
};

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
    const Label size = label_format("%dx%d", width, height);
    const Label rate = label_format("%d", VIDEO_FRAME_RATE);
    // clang-format off
    const char *const words[] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", size.text,
        "-framerate", rate.text, "-i", "pipe:0",
        "-vf", "vflip,scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv420p",
        "-f", "mp4", video->draft_address, NULL};
    // clang-format on
    return process_start(words, &video->encoder, error);
}

static flurry_status begin_draft(Video *video, const char *path, flurry_error *error) {
    TRY(draft_begin(&video->draft, path, error));
    video->draft_address = string_format("%s%s", file_protocol, video->draft.part);
    return video->draft_address ? FLURRY_OK : FAIL_MEMORY(error);
}

flurry_status video_start(const char *path, int width, int height, Video **video,
                          flurry_error *error) {
    *video = array_new(1, sizeof **video);
    flurry_status status = *video ? begin_draft(*video, path, error) : FAIL_MEMORY(error);
    status = status ? status : start_encoder(*video, width, height, error);
    if (status) {
        video_destroy(*video);
        *video = NULL;
    }
    return status;
}

static flurry_status blame_encoder(const Video *video, flurry_error *error) {
    return FAIL_WRITE(error, video->draft.path, "ffmpeg failed");
}

flurry_status video_add(Video *video, const Image *image, flurry_error *error) {
    const size_t bytes = (size_t)image->width * image->height * IMAGE_CHANNELS;
    return process_feed(video->encoder, image->pixels, bytes) ? FLURRY_OK
                                                              : blame_encoder(video, error);
}

flurry_status video_finish(Video *video, const char *path, flurry_error *error) {
    const bool succeeded = process_finish(video->encoder);
    video->encoder = NULL;
    return succeeded ? draft_commit(&(Draft){(char *)path, video->draft.part}, error)
                     : blame_encoder(video, error);
}

flurry_status video_join(const char *list, const char *path, flurry_error *error) {
    Video *video = array_new(1, sizeof *video);
    char *list_address = string_format("%s%s", file_protocol, list);
    flurry_status status =
        video && list_address ? begin_draft(video, path, error) : FAIL_MEMORY(error);
    if (!status) {
        // clang-format off
        const char *const words[] = {
            "ffmpeg", "-loglevel", "error", "-nostdin", "-y", "-f", "concat", "-i", list_address,
            "-c", "copy", "-movflags", "+faststart", "-f", "mp4", video->draft_address, NULL};
        // clang-format on
        status = process_start(words, &video->encoder, error);
    }
    status = status ? status : video_finish(video, path, error);
    video_destroy(video);
    free(list_address);
    return status;
}

void video_destroy(Video *video) {
    if (!video) {
        return;
    }
    if (video->encoder) {
        process_finish(video->encoder);
    }
    draft_release(&video->draft);
    free(video->draft_address);
    free(video);
}
