#include "base/file.h"
#include "cli/commands.h"

#ifdef FLURRY_VIEWER
#include "render/picture.h"
#endif

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* out/NAME, or out/NAME-2 and so on if that is taken. */
static char *new_folder_for(const char *scene_path) {
    const char *name = path_name(scene_path);
    const char *dot = strrchr(name, '.');
    const int length = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
    char *folder = string_format("out/%.*s", length, name);
    for (unsigned number = 2; folder && path_exists(folder); number++) {
        free(folder);
        folder = string_format("out/%.*s-%u", length, name, number);
    }
    return folder;
}

static flurry_status run_steps(Invocation *call, flurry_sim *sim, double duration) {
    const flurry_sim_info *info = flurry_sim_get_info(sim);
    const uint64_t most = call->arguments.given & OPTION_STEPS ? call->arguments.steps : UINT64_MAX;
    while (info->steps < most && !info->finished) {
        TRY(flurry_sim_step(sim, &call->error));
        const double share = fmax((double)info->steps / (double)most,
                                  duration > 0 ? info->storm_seconds / duration : 0);
        progress_show(&call->progress, share, info);
    }
    return flurry_sim_wait(sim, &call->error);
}

/* A machine that cannot draw still gets its numbers. */
static flurry_status save_picture(Invocation *call, flurry_sim *sim, const char *folder) {
#ifdef FLURRY_VIEWER
    char *path = string_format("%s/view.png", folder);
    flurry_status status =
        path ? picture_save(sim, 1280, 720, path, &call->error) : FAIL_MEMORY(&call->error);
    free(path);
    if (status == FLURRY_NO_RESOURCES) {
        error_prefix(&call->error, "no view.png");
        progress_notify(&call->progress, FLURRY_NOTICE_WARNING, call->error.message);
        status = FLURRY_OK;
    }
    return status;
#else
    (void)call, (void)sim, (void)folder;
    return FLURRY_OK;
#endif
}

static flurry_status run_and_save(Invocation *call, flurry_sim *sim, double duration,
                                  const char *folder) {
    /* Better to learn of a folder that cannot be written before the run than after it. */
    TRY(folder_make(folder, &call->error));
    TRY(run_steps(call, sim, duration));
    TRY(flurry_sim_save(sim, folder, &call->error));
    TRY(save_picture(call, sim, folder));
    char *summary = NULL;
    TRY(flurry_sim_summary(sim, command_format(call), &summary, &call->error));
    command_print(call, summary);
    if (command_format(call) == FLURRY_FORMAT_TEXT) {
        printf("results   %s\n", folder);
    }
    return FLURRY_OK;
}

flurry_status command_run(Invocation *call) {
    const Arguments *arguments = &call->arguments;
    flurry_scene *scene = NULL;
    TRY(command_load_scene(call, &scene));
    const double duration = flurry_scene_duration(scene);
    flurry_sim *sim = NULL;
    char *folder = NULL;
    flurry_status status;
    if (duration < 0 && !(arguments->given & OPTION_STEPS)) {
        status = FAIL(&call->error, FLURRY_BAD_INPUT,
                      "%s: time.duration: a run needs an end; give this key, or --steps N",
                      arguments->scene);
    } else {
        status = flurry_sim_create(scene, &call->options, &sim, &call->error);
    }
    if (!status) {
        folder =
            arguments->out ? string_format("%s", arguments->out) : new_folder_for(arguments->scene);
        status = folder ? run_and_save(call, sim, duration, folder) : FAIL_MEMORY(&call->error);
    }
    free(folder);
    flurry_sim_destroy(sim);
    flurry_scene_destroy(scene);
    return status;
}
