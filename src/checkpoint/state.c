#include "checkpoint/state.h"

#include "scene/changes.h"
#include "sim/collective.h"

#include <stdlib.h>

static void add_scene(Archive *archive, const char *record, const Scene *scene) {
    Text text = {0};
    scene_write_resolved(scene, &text);
    archive_text(archive, record, &text);
    text_free(&text);
}

/* Each part is read into what the parts before it have restored. */
static flurry_status serialise(const RunState *run, size_t rules, Archive *archive,
                               flurry_error *error) {
    sim_serialise(run->sim, archive, &run->resumption->has_other_end);
    events_serialise(run->events, rules, archive);
    monitors_serialise(run->monitors, archive);
    TRY(device_finish(sim_device(run->sim), error));
    return archive_check(archive, error);
}

flurry_status checkpoint_add(const RunState *run, Archive *archive, flurry_error *error) {
    const Resumption *resumption = run->resumption;
    const Scene *scene = &sim_site(run->sim)->scene;
    TRY(sim_check_last_step(run->sim, error));
    add_scene(archive, "scene", resumption->amended ? resumption->given : scene);
    if (resumption->amended) {
        add_scene(archive, "scene.as_run", resumption->amended);
    }
    return ON_ALL_RANKS(COLLECTIVE_CHECKPOINT, NULL, 0,
                        serialise(run, scene->rules.count, archive, error), error);
}

/* What a checkpoint of version 0.1 lacks. */
static void warn_of_age(const RunState *run) {
    const Resumption *resumption = run->resumption;
    const Bounds *land = &sim_site(run->sim)->terrain.bounds;
    const double north =
        terrain_north(&sim_site(run->sim)->terrain, vec3_lerp(land->low, land->high, 0.5));
    if (run->monitors->peaks->since > 0) {
        notify(sim_notifier(run->sim), FLURRY_NOTICE_WARNING,
               "the peaks are only those from %s on, as the run was begun by a Flurry that kept "
               "none; run it anew for those of the whole storm",
               label_seconds(run->monitors->peaks->since).text);
    }
    if (resumption->amended && !resumption->given->settings.north.given &&
        sim_settings(run->sim)->north.given && fabs(north) >= 0.5) {
        notify(sim_notifier(run->sim), FLURRY_NOTICE_WARNING,
               "the run was begun with its winds counted from the map's north, which is %.0f "
               "degrees from true north, and goes on so; run it anew to mend that",
               fabs(north));
    }
}

flurry_status checkpoint_take(const RunState *run, Archive *archive, flurry_error *error) {
    Resumption *resumption = run->resumption;
    RunLog *log = &run->monitors->log;
    const size_t rules =
        resumption->given ? resumption->kept_rules : run->events->scene->rules.count;
    TRY(serialise(run, rules, archive, error));

    free(resumption->path);
    resumption->path = string_format("%s", archive_path(archive));
    TRY(resumption->path ? FLURRY_OK : FAIL_MEMORY(error));
    log->departs = log->departs || resumption->has_other_end || sim_site(run->sim)->is_on_kept_grid;
    if (resumption->changes.length > 0) {
        notify(sim_notifier(run->sim), FLURRY_NOTICE_WARNING, "%s", resumption->changes.data);
    }
    warn_of_age(run);
    TRY(event_rules_start(run->events, rules, error));
    return replay_advance(run->events, error);
}
