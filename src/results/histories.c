#include "results/histories.h"

#include "base/array.h"
#include "results/probes.h"

#include <stdlib.h>

static flurry_status begin_file(History *history, const Scene *scene, const Entity *entity,
                                const char *folder, flurry_error *error) {
    static const char header[] = "t,point,u,v,w\n";
    char *path = NULL;
    TRY(probes_make_path(folder, scene, entity, PROBE_HISTORY, &path, error));
    const flurry_status status = draft_begin(&history->file, path, error);
    free(path);
    return status ? status : draft_append(&history->file, header, sizeof header - 1, error);
}

flurry_status histories_begin(Histories *histories, Sim *sim, const char *folder,
                              flurry_error *error) {
    const Scene *scene = sim->scene;
    *histories = (Histories){.sim = sim, .at = array_new(scene->entity_count, sizeof(History))};
    if (!histories->at) {
        return FAIL_MEMORY(error);
    }
    for (size_t index = 0; index < scene->entity_count; index++) {
        if (scene->entities[index].probe.history) {
            History *history = &histories->at[histories->count++];
            history->entity = scene->entities[index];
            TRY(begin_file(history, scene, &scene->entities[index], folder, error));
        }
    }
    logbook_init(&histories->logbook, &sim->grid, &sim->plan, scene);
    return device_check(sim->device, error);
}

/* A point outside the domain has its time and its number, and nothing else. */
static void append_rows(Text *csv, const Plan *plan, const Entity *entity, double seconds,
                        const float *wind) {
    const Points *points = &entity->probe.points;
    for (size_t point = 0; point < points->count; point++, wind += AXIS_COUNT) {
        text_append(csv, "%.15g,%zu,", seconds, point);
        if (plan_contains(plan, transform_point(&entity->to_world, points->at[point]))) {
            const Vec3 in_world = plan_direction_in_world(plan, vec3_from_floats(wind));
            text_append(csv, "%.7g,%.7g,%.7g\n", XYZ(in_world.at));
        } else {
            text_append(csv, ",,\n");
        }
    }
}

static flurry_status write_sent_page(Histories *histories, flurry_error *error) {
    const Page *page = logbook_receive(&histories->logbook);
    TRY(device_check(histories->sim->device, error));
    const size_t width = histories->logbook.point_count * AXIS_COUNT;
    size_t lines = 0;
    while (lines < (size_t)page->lines && !histories->blown_up) {
        histories->blown_up = !floats_are_finite(page->winds + lines * width, width);
        lines += !histories->blown_up;
    }
    const float *winds = page->winds;
    for (size_t index = 0; lines > 0 && index < histories->count; index++) {
        const History *history = &histories->at[index];
        Text csv = {0};
        for (size_t line = 0; line < lines; line++) {
            append_rows(&csv, &histories->sim->plan, &history->entity, page->storm_seconds[line],
                        winds + line * width);
        }
        const flurry_status status = draft_append_text(&history->file, &csv, error);
        text_free(&csv);
        TRY(status);
        winds += history->entity.probe.points.count * AXIS_COUNT;
    }
    return FLURRY_OK;
}

static flurry_status turn_page(Histories *histories, flurry_error *error) {
    TRY(write_sent_page(histories, error));
    logbook_send(&histories->logbook);
    return FLURRY_OK;
}

flurry_status histories_follow(Histories *histories, flurry_error *error) {
    const bool full = logbook_note(&histories->logbook, histories->sim->info.storm_seconds);
    return full ? turn_page(histories, error) : FLURRY_OK;
}

flurry_status histories_finish(Histories *histories, flurry_error *error) {
    TRY(turn_page(histories, error));
    TRY(write_sent_page(histories, error));
    for (size_t index = 0; index < histories->count; index++) {
        TRY(draft_commit(&histories->at[index].file, error));
    }
    return FLURRY_OK;
}

void histories_release(Histories *histories) {
    for (size_t index = 0; index < histories->count; index++) {
        draft_release(&histories->at[index].file);
    }
    free(histories->at);
    *histories = (Histories){0};
}
