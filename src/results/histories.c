#include "results/histories.h"

#include "base/array.h"
#include "base/file.h"
#include "results/probes.h"

#include <stdlib.h>
#include <string.h>

/* A history as a checkpoint has it. */
typedef struct Kept {
    const char *probe;
    const char *file;
    Bookmark end;
} Kept;

static const Column kept_columns[] = {
    {COLUMN("probe", Kept, probe)},
    {COLUMN("file", Kept, file)},
    {COLUMN("bytes", Kept, end.bytes)},
    {COLUMN("checksum", Kept, end.checksum)},
    {0},
};

static flurry_status write_header(History *history, flurry_error *error) {
    Text header = {0};
    text_append(&header, "t,point,u,v,w\n");
    const flurry_status status = growing_file_append(&history->file, &header, error);
    text_free(&header);
    return status;
}

static flurry_status begin_file(History *history, EntityList entities, size_t index,
                                OutputFolder *folder, flurry_error *error) {
    char *name = probe_file_name(entities.at, index, PROBE_HISTORY);
    const flurry_status status =
        name ? growing_file_begin(&history->file, folder, name, error) : FAIL_MEMORY(error);
    free(name);
    return status ? status : write_header(history, error);
}

static flurry_status open_probe_history(Histories *histories, flurry_error *error) {
    Sim *sim = histories->world->sim;
    EntityList probes = {.at = device_new_array(sim_device(sim), histories->count, sizeof(Entity))};
    for (; probes.at && probes.count < histories->count; probes.count++) {
        probes.at[probes.count] = histories->at[probes.count].entity;
    }
    probe_history_init(&histories->probe_history, sim, probes);
    free(probes.at);
    return device_check(sim_device(sim), error);
}

flurry_status histories_begin(Histories *histories, World *world, OutputFolder *folder,
                              flurry_error *error) {
    const EntityList entities = sim_list_entities(world->sim);
    *histories = (Histories){.world = world, .at = array_new(entities.count, sizeof(History))};
    if (!histories->at) {
        return FAIL_MEMORY(error);
    }
    for (size_t index = 0; index < entities.count; index++) {
        if (entities.at[index].probe.history) {
            History *history = &histories->at[histories->count++];
            history->entity = entities.at[index];
            TRY(begin_file(history, entities, index, folder, error));
        }
    }
    return open_probe_history(histories, error);
}

static flurry_status resume_file(History *history, const World *world, const Kept *kept,
                                 OutputFolder *folder, flurry_error *error) {
    char *name = string_format("probes/%s", kept->file);
    const flurry_status status =
        name ? growing_file_resume(&history->file, folder, name, kept->end, world->notifier, error)
             : FAIL_MEMORY(error);
    free(name);
    return status || history->file.end.bytes > 0 ? status : write_header(history, error);
}

static bool names_a_history(const char *file) {
    static const char ending[] = ".history.csv";
    const size_t length = strlen(file);
    return !strchr(file, '/') && length >= sizeof ending &&
           string_equal(file + length - strlen(ending), ending);
}

flurry_status histories_resume(Histories *histories, World *world, OutputFolder *folder,
                               Archive *archive, flurry_error *error) {
    size_t count = 0;
    const Kept *kept = archive_list(archive, "histories", kept_columns, NULL, &count, sizeof *kept);
    *histories = (Histories){.world = world};
    for (size_t index = 0; index < count; index++) {
        if (!entities_recall_probe(sim_entities(world->sim), kept[index].probe, &(Entity){0}) ||
            !names_a_history(kept[index].file)) {
            archive_refuse(archive, "histories");
        }
    }
    TRY(archive_check(archive, error));
    histories->at = array_new(count, sizeof(History));
    TRY(histories->at ? FLURRY_OK : FAIL_MEMORY(error));
    for (size_t index = 0; index < count; index++) {
        History *history = &histories->at[histories->count++];
        entities_recall_probe(sim_entities(world->sim), kept[index].probe, &history->entity);
        TRY(resume_file(history, world, &kept[index], folder, error));
    }
    return open_probe_history(histories, error);
}

/* A point outside the domain has its time and its number, and nothing else. */
static void append_rows(Text *csv, const Coverage *coverage, const Entity *entity, double seconds,
                        const float *wind) {
    const Points *points = &entity->probe.points;
    for (size_t point = 0; point < points->count; point++, wind += AXIS_COUNT) {
        text_append(csv, "%.15g,%zu,", seconds, point);
        const Vec3 place = transform_point(&entity->to_world, points->at[point]);
        const GridShape *shape =
            &coverage->at[coverage_level_at(coverage, place)].level->plan.shape;
        if (grid_contains(shape, place)) {
            const Vec3 in_world = grid_direction_in_world(shape, vec3_from_floats(wind));
            text_append(csv, "%.7g,%.7g,%.7g\n", XYZ(in_world.at));
        } else {
            text_append(csv, ",,\n");
        }
    }
}

static flurry_status write_sent_page(Histories *histories, flurry_error *error) {
    const Page *page = probe_history_receive(&histories->probe_history);
    TRY(device_check(sim_device(histories->world->sim), error));
    const size_t width = histories->probe_history.point_count * AXIS_COUNT;
    size_t lines = 0;
    while (lines < (size_t)page->lines && !histories->blown_up) {
        histories->blown_up = !floats_are_finite(page->winds + lines * width, width);
        lines += !histories->blown_up;
    }
    const Coverage coverage = coverage_of(histories->world->sim);
    const float *winds = page->winds;
    for (size_t index = 0; lines > 0 && index < histories->count; index++) {
        History *history = &histories->at[index];
        Text csv = {0};
        for (size_t line = 0; line < lines; line++) {
            append_rows(&csv, &coverage, &history->entity, page->storm_seconds[line],
                        winds + line * width);
        }
        const flurry_status status = growing_file_append(&history->file, &csv, error);
        text_free(&csv);
        TRY(status);
        winds += history->entity.probe.points.count * AXIS_COUNT;
    }
    return FLURRY_OK;
}

static flurry_status turn_page(Histories *histories, flurry_error *error) {
    TRY(write_sent_page(histories, error));
    probe_history_send(&histories->probe_history);
    return FLURRY_OK;
}

flurry_status histories_follow(Histories *histories, flurry_error *error) {
    const bool full =
        probe_history_note(&histories->probe_history, histories->world->info->storm_seconds);
    return full ? turn_page(histories, error) : FLURRY_OK;
}

static flurry_status write_all_pages(Histories *histories, flurry_error *error) {
    TRY(turn_page(histories, error));
    TRY(write_sent_page(histories, error));
    histories->probe_history.sent.lines = 0;
    return FLURRY_OK;
}

flurry_status histories_secure(Histories *histories, Archive *archive, flurry_error *error) {
    TRY(write_all_pages(histories, error));
    size_t count = histories->count;
    Kept *kept = archive_room(archive, count, sizeof *kept);
    for (size_t index = 0; kept && index < count; index++) {
        History *history = &histories->at[index];
        TRY(growing_file_secure(&history->file, error));
        kept[index] =
            (Kept){history->entity.name, path_name(history->file.draft.path), history->file.end};
    }
    archive_list(archive, "histories", kept_columns, kept, &count, sizeof *kept);
    return archive_check(archive, error);
}

flurry_status histories_finish(Histories *histories, flurry_error *error) {
    TRY(write_all_pages(histories, error));
    for (size_t index = 0; index < histories->count; index++) {
        TRY(growing_file_commit(&histories->at[index].file, error));
    }
    return FLURRY_OK;
}

void histories_release(Histories *histories) {
    for (size_t index = 0; index < histories->count; index++) {
        growing_file_release(&histories->at[index].file);
    }
    free(histories->at);
    *histories = (Histories){0};
}
