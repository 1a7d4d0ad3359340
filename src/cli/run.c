#include "cli/commands.h"
#include "cli/pictures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Run {
    flurry_scene *scene;
    Pictures pictures;
    flurry_sim *sim;
    char *folder;
    flurry_recorder *recorder;
    uint64_t most_steps;
} Run;

static void print_notice(void *context, const flurry_event *event) {
    Invocation *call = context;
    progress_clear(&call->progress);
    fprintf(stderr, "%s: %s\n", label_seconds(event->storm_seconds).text, event->subject);
}

/* A replay takes the steps that were recorded, whether or not the storm ends before. */
static flurry_status cue(Run *run, Invocation *call) {
    const Arguments *arguments = &call->arguments;
    run->most_steps = UINT64_MAX;
    TRY(arguments->recording
            ? flurry_sim_replay(run->sim, arguments->recording, &run->most_steps, &call->error)
            : flurry_sim_subscribe(run->sim, "notice", print_notice, call, NULL, &call->error));
    if (arguments->given & OPTION_STEPS && arguments->steps < run->most_steps) {
        run->most_steps = arguments->steps;
    }
    return FLURRY_OK;
}

static flurry_status prepare(Run *run, Invocation *call) {
    const Arguments *arguments = &call->arguments;
    TRY(command_load_scene(call, &run->scene));
    if (flurry_scene_duration(run->scene) < 0 &&
        !(arguments->given & (OPTION_STEPS | OPTION_REPLAY))) {
        return FAIL(&call->error, FLURRY_BAD_INPUT,
                    "%s: time.duration: a run needs an end; give this key, or --steps N",
                    arguments->scene);
    }
    TRY(pictures_prepare(&run->pictures, call, run->scene));
    TRY(flurry_sim_create(run->scene, &call->options, &run->sim, &call->error));
    TRY(cue(run, call));
    run->folder = command_out_folder(call, arguments->scene);
    if (!run->folder) {
        return FAIL_MEMORY(&call->error);
    }
    TRY(flurry_recorder_create(run->sim, run->folder, &run->recorder, &call->error));
    return pictures_begin(&run->pictures, call, run->folder);
}

static flurry_status take_steps(Run *run, Invocation *call) {
    const flurry_sim_info *info = flurry_sim_get_info(run->sim);
    const bool replays = call->arguments.recording != NULL;
    const double duration = replays ? 0 : flurry_scene_duration(run->scene);
    const uint64_t most = run->most_steps;
    while (info->steps < most && (replays || !info->finished)) {
        TRY(flurry_sim_step(run->sim, &call->error));
        TRY(flurry_recorder_follow(run->recorder, &call->error));
        const double share = fmax((double)info->steps / (double)most,
                                  duration > 0 ? info->storm_seconds / duration : 0);
        TRY(pictures_follow(&run->pictures, call, run->sim, share));
        progress_show(&call->progress, share, info);
    }
    return flurry_sim_wait(run->sim, &call->error);
}

/* The summary is made first, which refuses a state that has blown up before any result is written.
 * summary.json is written last, so that it marks a folder that is complete. */
static flurry_status save(Run *run, Invocation *call) {
    char *summary = NULL;
    TRY(flurry_sim_summary(run->sim, command_format(call), &summary, &call->error));
    flurry_status status = flurry_recorder_finish(run->recorder, &call->error);
    status = status ? status : pictures_finish(&run->pictures, call, run->sim, run->folder);
    flurry_save_options options = FLURRY_SAVE_OPTIONS_INIT;
    options.picture = run->pictures.view;
    options.caption = text_string(&run->pictures.caption);
    status = status ? status : flurry_sim_save_with(run->sim, run->folder, &options, &call->error);
    if (status) {
        flurry_free(summary);
        return status;
    }
    command_print_results(call, summary, run->folder);
    return FLURRY_OK;
}

flurry_status command_run(Invocation *call) {
    Run run = {0};
    flurry_status status = prepare(&run, call);
    status = status ? status : take_steps(&run, call);
    status = status ? status : save(&run, call);
    if (status == FLURRY_DIVERGED && run.recorder) {
        flurry_recorder_finish(run.recorder, NULL); /* the records show how it came about */
    }
    flurry_recorder_destroy(run.recorder);
    free(run.folder);
    flurry_sim_destroy(run.sim);
    pictures_release(&run.pictures);
    flurry_scene_destroy(run.scene);
    return status;
}
