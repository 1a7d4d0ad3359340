/* What a scene may change between a checkpoint and the run that goes on from it. */
#include "base/array.h"
#include "scene/changes.h"
#include "sim/checkpoint.h"

#include <string.h>

enum { MOST_NAMED = 8 };

typedef struct Review {
    const Scene *scene;
    Text refused;
    size_t refused_count;
    Sim *sim; /* NULL while only looking */
    flurry_status status;
    flurry_error *error;
} Review;

static bool is_under(const char *path, const char *group) {
    const size_t length = strlen(group);
    return strncmp(path, group, length) == 0 && (path[length] == '.' || !path[length]);
}

/* A file may have moved. What it holds is compared once it has been read. */
static bool is_harmless(const char *path) {
    static const char *const groups[] = {"version", "$schema", "mouse", "time.duration",
                                         "weather.end"};
    const char *last = strrchr(path, '.');
    bool harmless = last && string_equal(last, ".file") && last != strchr(path, '.');
    for (size_t index = 0; index < COUNT_OF(groups); index++) {
        harmless = harmless || is_under(path, groups[index]);
    }
    return harmless || string_equal(path, "weather.file");
}

static flurry_status follow_feature(Sim *sim, const char *path, flurry_error *error) {
    for (size_t id = 0; id < sim->scene->feature_count; id++) {
        const Feature *feature = &sim->scene->features[id];
        if (is_under(path + strlen("features."), feature->name)) {
            TRY(sim_switch_feature(sim, feature->name, feature->on, BY_SCENE, error));
        }
    }
    return FLURRY_OK;
}

static void review_change(void *context, const char *path, const char *was, const char *now) {
    Review *review = context;
    const Settings *settings = &review->scene->settings;
    Sim *sim = review->sim;
    LiveParameter live;
    const bool is_live = live_find(settings, path, &live, NULL) == FLURRY_OK;
    const bool is_feature = strncmp(path, "features.", strlen("features.")) == 0;
    if (is_harmless(path) || review->status) {
        return;
    }
    if (!is_live && !is_feature && review->refused_count++ < MOST_NAMED) {
        text_append(&review->refused, "%s%s was %s and is now %s",
                    review->refused.length ? "; " : "", path, was, now);
    } else if (sim && (is_live || is_feature)) {
        notify(&sim->notifier, FLURRY_NOTICE_WARNING, "%s was %s, and from %s on is %s", path, was,
               label_seconds(sim->info.storm_seconds).text, now);
        review->status = is_live ? ramps_set(sim, path, live_get(settings, &live), 0, review->error)
                                 : follow_feature(sim, path, review->error);
    }
}

static flurry_status go_through(Archive *archive, Review *review) {
    Text earlier = {0};
    if (!archive_text(archive, "scene", &earlier) ||
        !scene_visit_changes(&earlier, review->scene, review_change, review)) {
        archive_refuse(archive, "scene");
    }
    if (review->refused_count > MOST_NAMED) {
        text_append(&review->refused, "; and %zu more", review->refused_count - MOST_NAMED);
    }
    if (review->refused_count > 0) {
        archive_fail(archive, FLURRY_BAD_INPUT, "%s: cannot be resumed in another scene: %s",
                     archive_path(archive), text_string(&review->refused));
    }
    text_free(&review->refused);
    text_free(&earlier);
    return review->status ? review->status : archive_check(archive, review->error);
}

flurry_status resumption_check(Archive *archive, const Scene *scene, flurry_error *error) {
    return go_through(archive, &(Review){.scene = scene, .error = error});
}

flurry_status resumption_follow_scene(Archive *archive, Sim *sim, flurry_error *error) {
    TRY(go_through(archive, &(Review){.scene = sim->scene, .sim = sim, .error = error}));
    return director_run(sim, error);
}
