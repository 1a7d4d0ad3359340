#include "base/ranks.h"
#include "base/system/system.h"
#include "cli/commands.h"
#include "cli/destination.h"
#include "cli/pictures.h"
#include "parallel/serve.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Run {
    const flurry_scene *scene;
    Pictures pictures;
    flurry_sim *sim;
    Destination destination;
    flurry_recorder *recorder;
    uint64_t most_steps;
    bool replays;
} Run;

static void print_notice(void *context, const flurry_event *event) {
    Invocation *call = context;
    progress_clear(&call->progress);
    fprintf(stderr, "%s: %s\n", label_seconds(event->storm_seconds).text, event->subject);
}

static flurry_status check_ends(const Run *run, Invocation *call, bool may_replay) {
    const Arguments *arguments = &call->arguments;
    return flurry_scene_duration(run->scene) >= 0 || arguments->given & OPTION_STEPS || may_replay
               ? FLURRY_OK
               : FAIL(&call->error, FLURRY_BAD_INPUT,
                      "%s: time.duration: a run needs an end; give this key, or --steps N",
                      arguments->scene);
}

/* A replay takes the steps that were recorded, whether or not the storm ends before. */
static flurry_status entry(Run *run, Invocation *call) {
    const Arguments *arguments = &call->arguments;
    run->most_steps = UINT64_MAX;
    run->replays = flurry_sim_replays(run->sim, &run->most_steps);
    if (arguments->recording && !run->replays) {
        TRY(flurry_sim_replay(run->sim, arguments->recording, &run->most_steps, &call->error));
        run->replays = true;
    }
    if (!run->replays) {
        TRY(flurry_sim_subscribe(run->sim, "notice", print_notice, call, NULL, &call->error));
    }
    if (arguments->given & OPTION_STEPS && arguments->steps < run->most_steps) {
        run->most_steps = arguments->steps;
    }
    return check_ends(run, call, run->replays);
}

static double share_done(const Run *run) {
    const flurry_sim_info *info = flurry_sim_get_info(run->sim);
    const double duration = run->replays ? 0 : flurry_scene_duration(run->scene);
    return fmax(run->most_steps ? (double)info->steps / (double)run->most_steps : 0,
                duration > 0 ? info->storm_seconds / duration : 0);
}

static void tell_place(const Run *run, Invocation *call, const char *what) {
    const flurry_sim_info *info = flurry_sim_get_info(run->sim);
    progress_clear(&call->progress);
    fprintf(stderr, "%s: %s at %s, after step %llu\n", run->destination.path, what,
            label_seconds(info->storm_seconds).text, (unsigned long long)info->steps);
}

static flurry_status make_world(Run *run, Invocation *call) {
    const Destination *destination = &run->destination;
    if (destination->resumes) {
        TRY(flurry_sim_resume(run->scene, destination->path, &call->options, &run->sim,
                              &call->error));
        tell_place(run, call, "resumed");
        return FLURRY_OK;
    }
    if (call->arguments.given & OPTION_RESUME && !call->is_case) {
        fprintf(stderr, "%s: no checkpoint yet, so the run starts from its beginning\n",
                destination->path);
    }
    return flurry_sim_create(run->scene, &call->options, &run->sim, &call->error);
}

static flurry_status save_checkpoint(Run *run, Invocation *call) {
    if (!flurry_scene_output(run->scene)->checkpoints) {
        return FLURRY_OK;
    }
    TRY(pictures_secure(&run->pictures, call, run->sim));
    return flurry_recorder_checkpoint(run->recorder, &call->error);
}

/* A run that replaces another has a checkpoint at once, so that the other's is not resumed. */
static flurry_status begin_records(Run *run, Invocation *call) {
    Destination *destination = &run->destination;
    TRY((destination->resumes ? flurry_recorder_resume : flurry_recorder_create)(
        run->sim, destination->path, &run->recorder, &call->error));
    TRY(destination->replaces ? save_checkpoint(run, call) : FLURRY_OK);
    return pictures_begin(&run->pictures, call, run->sim, &destination->folder, share_done(run));
}

static flurry_status prepare(Run *run, Invocation *call) {
    TRY(destination_choose(&run->destination, call, run->scene));
    TRY(check_ends(run, call, call->arguments.recording || run->destination.resumes));
    TRY(pictures_prepare(&run->pictures, call, run->scene));
    TRY(make_world(run, call));
    TRY(entry(run, call));
    TRY(destination_claim(&run->destination, call));
    return begin_records(run, call);
}

static bool has_steps_left(const Run *run) {
    const flurry_sim_info *info = flurry_sim_get_info(run->sim);
    return info->steps < run->most_steps && (run->replays || !info->finished);
}

/* The last checkpoint comes before the last sample, which a longer run would not take. */
static flurry_status take_steps(Run *run, Invocation *call) {
    while (has_steps_left(run) && !system_is_interrupted()) {
        if (flurry_recorder_checkpoint_is_due(run->recorder)) {
            TRY(save_checkpoint(run, call));
        }
        TRY(flurry_sim_step(run->sim, &call->error));
        TRY(flurry_recorder_follow(run->recorder, &call->error));
        TRY(pictures_follow(&run->pictures, call, run->sim, share_done(run)));
        progress_show(&call->progress, share_done(run), flurry_sim_get_info(run->sim));
    }
    TRY(flurry_sim_wait(run->sim, &call->error));
    return save_checkpoint(run, call);
}

/* The summary is made first, which refuses a state that has blown up before any result is written.
 * summary.json is written last, so that it marks a folder that is complete. */
static flurry_status save(Run *run, Invocation *call, char **summary) {
    const char *folder = run->destination.path;
    TRY(flurry_sim_summary(run->sim, command_format(call), summary, &call->error));
    TRY(flurry_recorder_finish(run->recorder, &call->error));
    TRY(pictures_finish(&run->pictures, call, run->sim, &run->destination.folder));
    flurry_save_options options = FLURRY_SAVE_OPTIONS_INIT;
    options.picture = run->pictures.view;
    options.caption = text_string(&run->pictures.caption);
    options.verifications = call->is_case ? NULL : "out";
    TRY(flurry_sim_save_with(run->sim, folder, &options, &call->error));
    destination_tidy(&run->destination);
    return FLURRY_OK;
}

static flurry_status conclude(Run *run, Invocation *call) {
    if (has_steps_left(run)) {
        tell_place(run, call, "stopped");
        if (flurry_scene_output(run->scene)->checkpoints && !call->is_case) {
            fprintf(stderr, "To go on, give the same command with --resume.\n");
        }
        call->is_interrupted = true;
        return FLURRY_OK;
    }
    char *summary = NULL;
    const flurry_status status = save(run, call, &summary);
    if (!status && !call->is_case) {
        command_print_results(call, summary, run->destination.path);
    } else {
        flurry_free(summary);
    }
    return status;
}

flurry_status run_scene(Invocation *call, const flurry_scene *scene) {
    Run run = {.scene = scene};
    flurry_status status = prepare(&run, call);
    status = status ? status : take_steps(&run, call);
    status = status ? status : conclude(&run, call);
    if (status == FLURRY_DIVERGED && run.recorder) {
        flurry_recorder_finish(run.recorder, NULL); /* the records show how it came about */
    }
    flurry_recorder_destroy(run.recorder);
    flurry_sim_destroy(run.sim);
    pictures_release(&run.pictures);
    destination_release(&run.destination);
    return status;
}

flurry_status command_run(Invocation *call) {
    flurry_scene *scene = NULL;
    TRY(command_load_scene(call, &scene));
    /* A search for the steady wind has nothing to save, and so ends at once. */
    if (!scene->settings.time.is_steady) {
        system_catch_interruption();
    }
    const flurry_status status = ranks_index() == 0
                                     ? run_scene(call, scene)
                                     : serve_first_rank(scene, call->options.device, &call->error);
    flurry_scene_destroy(scene);
    return status;
}
