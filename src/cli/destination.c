#include "cli/destination.h"

#include "base/array.h"
#include "base/file.h"
#include "results/folder/clashes.h"

#include <stdlib.h>

static bool holds_results(OutputFolder *folder) {
    static const char *const names[] = {"summary.json", "report.html", "zones.csv", "series.csv",
                                        "fields.pvd"};
    bool holds = false;
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        holds = holds || output_folder_owns(folder, names[index]);
    }
    return holds;
}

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
    TRY(clashes_check_many_runs(&destination->folder, "run", &call->error));
    TRY(clashes_check_run(&destination->folder, &call->error));
    const bool has_checkpoint = flurry_has_checkpoint(destination->path);
    const bool is_used = has_checkpoint || holds_results(&destination->folder);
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

flurry_status destination_choose(Destination *destination, Invocation *call, const Scene *scene) {
    const Arguments *arguments = &call->arguments;
    destination->path = arguments->given & OPTION_RESUME && !arguments->out
                            ? newest_folder(call)
                            : command_out_folder(call, arguments->scene);
    TRY(destination->path ? FLURRY_OK : FAIL_MEMORY(&call->error));
    TRY(output_folder_open(&destination->folder, destination->path, scene, &call->error));
    return look_into(destination, call);
}

flurry_status destination_claim(Destination *destination, Invocation *call) {
    TRY(folder_make(destination->path, &call->error));
    TRY(destination->lock.is_held ? FLURRY_OK : look_into(destination, call));
    output_folder_clear_drafts(&destination->folder);
    return FLURRY_OK;
}

/* A run that writes no checkpoints must not leave another's, to be viewed or resumed as its own. */
void destination_tidy(Destination *destination) {
    OutputFolder *folder = &destination->folder;
    output_folder_prune(folder, OUTPUT_PICTURE);
    if (destination->replaces && !folder->scene->output.checkpoints) {
        output_folder_prune(folder, OUTPUT_CHECKPOINT);
    }
}

void destination_release(Destination *destination) {
    output_folder_close(&destination->folder);
    folder_unlock(&destination->lock);
    free(destination->path);
}
