/* The input alters a sound checkpoint, whose checksum is then put right: damage that it catches
 * would reach nothing else. The first line names a scene, and each of the others is one of
 *
 *   RECORD value INDEX NUMBER      RECORD length COUNT      RECORD drop
 *   RECORD text INDEX WORD         file byte INDEX NUMBER   file length COUNT
 *
 * A line with a name that is not known is taken to mean another, so none is wasted. A world that
 * resumes must step, be shown and be recorded. */
#include "fuzz/harness/records.h"
#include "fuzz/target.h"

#include "base/checksum.h"
#include "base/file.h"
#include "base/tree.h"
#include "checkpoint/checkpoint.h"
#include "flurry/flurry.h"
#include "world/world.h"

#include <glob.h>
#include <limits.h>
#include <string.h>

enum { MOST_ORIGINALS = 32, MOST_LINES = 32, STEPS = 2 };

typedef struct Original {
    Label name;
    flurry_scene *scene;
    Records records;
} Original;

typedef struct Line {
    const char *whole;
    char subject[128], verb[8], word[64];
    size_t index;
} Line;

static Original originals[MOST_ORIGINALS];
static size_t original_count;
static char folder[PATH_MAX], path[PATH_MAX + sizeof CHECKPOINT_NAME];

#define REQUIRE_OK(call) fuzz_require((call) == FLURRY_OK, "%s\n", error.message)

/* Half way through its run. */
static void make_original(Original *original, const char *file) {
    flurry_error error;
    flurry_sim *sim = NULL;
    flurry_recorder *recorder = NULL;
    snprintf(original->name.text, sizeof(Label), "%s", path_name(file));
    REQUIRE_OK(flurry_scene_load(file, NULL, 0, &original->scene, &error));
    REQUIRE_OK(flurry_sim_create(original->scene, NULL, &sim, &error));
    REQUIRE_OK(flurry_recorder_create(sim, folder, &recorder, &error));
    while (2 * sim->info->storm_seconds < sim->settings->time.duration.value) {
        REQUIRE_OK(flurry_sim_step(sim, &error));
        REQUIRE_OK(flurry_recorder_follow(recorder, &error));
    }
    REQUIRE_OK(flurry_recorder_checkpoint(recorder, &error));
    REQUIRE_OK(records_read(path, &original->records, &error));
    flurry_recorder_destroy(recorder);
    flurry_sim_destroy(sim);
    folder_remove(folder);
}

static void make_originals(void) {
    snprintf(folder, sizeof folder, "%s.run", fuzz_file("the", "", 0));
    snprintf(path, sizeof path, "%s/%s", folder, CHECKPOINT_NAME);
    glob_t files;
    glob(FIXTURES "/../kernels/scenes/*.json", 0, NULL, &files);
    glob(FIXTURES "/../../scenes/validation/restless.json", GLOB_APPEND, NULL, &files);
    fuzz_require(files.gl_pathc > 1 && files.gl_pathc <= MOST_ORIGINALS, "%s\n", FIXTURES);
    for (; original_count < files.gl_pathc; original_count++) {
        make_original(&originals[original_count], files.gl_pathv[original_count]);
    }
    globfree(&files);
}

static size_t chosen_by(const char *line, size_t count) {
    fuzz_require(count > 0, "nothing to choose from\n");
    return checksum_extend(0, line, strlen(line)) % count;
}

static const Original *original_for(const char *name) {
    for (size_t index = 0; index < original_count; index++) {
        if (string_equal(originals[index].name.text, name)) {
            return &originals[index];
        }
    }
    return &originals[chosen_by(name, original_count)];
}

static Line parse(const char *whole) {
    Line line = {.whole = whole};
    char index[32] = "";
    sscanf(whole, "%127s %7s %31s %63[^\n]", line.subject, line.verb, index, line.word);
    line.index = strtoull(index, NULL, 10);
    return line;
}

static void alter_record(Records *records, const Line *line) {
    HeldRecord *record = records_find(records, line->subject);
    record = record ? record : &records->at[chosen_by(line->whole, records->count)];
    if (string_equal(line->verb, "drop")) {
        record->is_dropped = true;
    } else if (string_equal(line->verb, "length")) {
        record_resize(record, line->index % USHRT_MAX);
    } else if (string_equal(line->verb, "text")) {
        record_overwrite(record, line->index, line->word);
    } else {
        record_set(record, line->index, strtod(line->word, NULL));
    }
}

static void alter_file(Text *file, const Line *line) {
    if (file->length > 0 && string_equal(line->verb, "length")) {
        file->length = line->index % file->length;
    } else if (file->length > 0) {
        file->data[line->index % file->length] = (char)strtoul(line->word, NULL, 10);
    }
}

static void write_altered(const Original *original, const Line *lines, size_t count) {
    Records records = records_copy(&original->records);
    for (const Line *line = lines; line < lines + count; line++) {
        if (!string_equal(line->subject, "file")) {
            alter_record(&records, line);
        }
    }
    Text file = records_encode(&records);
    for (const Line *line = lines; line < lines + count; line++) {
        if (string_equal(line->subject, "file")) {
            alter_file(&file, line);
        }
    }
    records_seal(&file);
    flurry_error error;
    REQUIRE_OK(folder_make(folder, &error));
    fuzz_file("the.run/" CHECKPOINT_NAME, file.data, file.length);
    text_free(&file);
    records_free(&records);
}

static flurry_status go_on(flurry_sim *sim, flurry_recorder **recorder, flurry_error *error) {
    TRY(flurry_recorder_resume(sim, folder, recorder, error));
    for (int step = 0; step < STEPS; step++) {
        TRY(flurry_sim_step(sim, error));
        TRY(flurry_recorder_follow(*recorder, error));
    }
    const flurry_frame *frame = NULL;
    return flurry_sim_frame(sim, FLURRY_FRAME_EXACT, &frame, error);
}

void fuzz_one(const uint8_t *bytes, size_t count) {
    if (original_count == 0) {
        fuzz_unconfined(make_originals);
    }
    Text text = {0};
    text_append_bytes(&text, bytes, count);
    const char *name = text.data ? strtok(text.data, "\n") : NULL;
    Line lines[MOST_LINES];
    size_t line_count = 0;
    for (const char *whole; name && line_count < MOST_LINES && (whole = strtok(NULL, "\n"));) {
        lines[line_count++] = parse(whole);
    }
    const Original *original = original_for(name ? name : "");
    write_altered(original, lines, line_count);

    flurry_error error = {""};
    flurry_sim *sim = NULL;
    flurry_recorder *recorder = NULL;
    flurry_status status = flurry_sim_resume(original->scene, folder, NULL, &sim, &error);
    status = status ? status : go_on(sim, &recorder, &error);
    fuzz_require(line_count > 0 || status == FLURRY_OK, "%s\n", error.message);
    fuzz_accepted(status == FLURRY_DIVERGED ? FLURRY_BAD_INPUT : status, &error);
    flurry_recorder_destroy(recorder);
    flurry_sim_destroy(sim);
    folder_remove(folder);
    text_free(&text);
}
