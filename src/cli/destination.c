#include "cli/destination.h"

#include "base/array.h"
#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>

/* The first few show that a run has been here. */
static const char *const results[] = {
    "summary.json", "report.html", "zones.csv", "series.csv",  "fields.pvd", "fields.vti",
    "depth.png",    "depth.tif",   "load.tif",  "surface.tif", "view.png",   "outlines.geojson",
    "snow.ply",     "snow.stl",    "snow.obj",  "snow.gltf",   "snow.glb",   "video.mp4"};
enum { TELLING_RESULTS = 5 };

/* A run that writes none must not leave another's, to be viewed or resumed as its own. */
static const char *const checkpoints[] = {"checkpoint.flurry", "checkpoint.previous.flurry"};

static flurry_status refuse(const Destination *destination, Invocation *call, bool can_resume) {
    return FAIL(&call->error, FLURRY_BAD_INPUT,
                can_resume ? "%s: holds a run already. Add --resume to go on with it or --force to "
                             "replace it, or give another --out"
                           : "%s: holds a run already, with no checkpoint to go on from. Add "
                             "--force to replace it, or give another --out",
                destination->path);
}

/* A run that ended before its first checkpoint and has no results is simply begun again. */
static flurry_status look_into(Destination *destination, Invocation *call) {
    const unsigned given = call->arguments.given;
    if (!folder_lock(destination->path, &destination->lock)) {
        return FAIL(&call->error, FLURRY_BAD_INPUT, "%s: another run is writing there now",
                    destination->path);
    }
    if (folder_has(destination->path, "sweep.json")) {
        return FAIL(&call->error, FLURRY_BAD_INPUT,
                    "%s: holds a sweep; give the run a folder of its own with --out",
                    destination->path);
    }
    const bool has_checkpoint = flurry_has_checkpoint(destination->path);
    bool is_used = has_checkpoint;
    for (size_t index = 0; index < TELLING_RESULTS; index++) {
        is_used = is_used || folder_has(destination->path, results[index]);
    }
    destination->resumes = has_checkpoint && given & OPTION_RESUME;
    destination->replaces = is_used && !destination->resumes;
    const bool is_unfinished =
        given & OPTION_RESUME && !folder_has(destination->path, "summary.json");
    return !destination->replaces || given & OPTION_FORCE || is_unfinished
               ? FLURRY_OK
               : refuse(destination, call, has_checkpoint);
}

static char *newest_folder(const Invocation *call) {
    const char *scene = call->arguments.scene;
    if (flurry_has_checkpoint(scene)) {
        return string_format("%s", scene);
    }
    char *newest = command_numbered_folder(scene, 1);
    char *next = NULL;
    for (unsigned number = 2; (next = command_numbered_folder(scene, number)) && path_exists(next);
         number++) {
        free(newest);
        newest = next;
    }
    free(next);
    return newest;
}

flurry_status destination_choose(Destination *destination, Invocation *call) {
    const Arguments *arguments = &call->arguments;
    destination->path = arguments->given & OPTION_RESUME && !arguments->out
                            ? newest_folder(call)
                            : command_out_folder(call, arguments->scene);
    return destination->path ? look_into(destination, call) : FAIL_MEMORY(&call->error);
}

/* Takes over the path. Without memory, a file is only left where it is. */
static void note_leftover(Destination *destination, char *path) {
    if (path && ARRAY_RESERVE(destination->leftovers, destination->leftover_capacity,
                              destination->leftover_count + 1)) {
        destination->leftovers[destination->leftover_count++] = (Leftover){path, file_stamp(path)};
    } else {
        free(path);
    }
}

/* Only files with names that Flurry gives, as the user may keep others there. */
static void note_leftovers(Destination *destination) {
    for (size_t index = 0; index < COUNT_OF(results); index++) {
        note_leftover(destination, string_format("%s/%s", destination->path, results[index]));
    }
    for (size_t index = 0; destination->replaces && index < COUNT_OF(checkpoints); index++) {
        note_leftover(destination, string_format("%s/%s", destination->path, checkpoints[index]));
    }
    char *probes = string_format("%s/probes/.", destination->path);
    Listing listing = {0};
    if (probes && destination->replaces) {
        folder_list(probes, "csv", &listing, NULL);
    }
    for (size_t index = 0; index < listing.count; index++) {
        note_leftover(destination, path_beside(probes, listing.names[index]));
    }
    listing_release(&listing);
    free(probes);
}

flurry_status destination_claim(Destination *destination, Invocation *call) {
    static const char *const folders[] = {".", "fields", "depth", "load", "snow"};
    TRY(folder_make(destination->path, &call->error));
    TRY(destination->lock.is_held ? FLURRY_OK : look_into(destination, call));
    for (size_t index = 0; index < COUNT_OF(folders); index++) {
        char *path = string_format("%s/%s", destination->path, folders[index]);
        if (path) {
            folder_remove_drafts(path);
        }
        free(path);
    }
    if (destination->resumes || destination->replaces) {
        note_leftovers(destination);
    }
    return FLURRY_OK;
}

void destination_tidy(const Destination *destination) {
    for (size_t index = 0; index < destination->leftover_count; index++) {
        const Leftover *leftover = &destination->leftovers[index];
        if (file_stamps_equal(leftover->stamp, file_stamp(leftover->path))) {
            remove(leftover->path);
        }
    }
}

void destination_release(Destination *destination) {
    for (size_t index = 0; index < destination->leftover_count; index++) {
        free(destination->leftovers[index].path);
    }
    free(destination->leftovers);
    folder_unlock(&destination->lock);
    free(destination->path);
}
