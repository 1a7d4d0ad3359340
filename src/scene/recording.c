#include "scene/recording.h"

#include "base/array.h"
#include "base/encoding.h"
#include "base/limits.h"
#include "scene/json/json_bounds.h"
#include "scene/json/json_members.h"
#include "scene/tables/rows.h"

#include <stdlib.h>

static const char format_name[] = "flurry recording";

static const char *const kinds[COMMAND_KINDS + 1] = {"set",  "feature", "splat", "spawn", "remove",
                                                     "emit", "watch",   "limit", NULL};

typedef struct RecordedSettings {
    int64_t step;
    int command;
    const char *name;
    const char *subject;
    OptionalNumber value;
    double seconds;
    SplatSettings splat;
} RecordedSettings;

static const Parameter command_parameters[] = {
    {KEY(RecordedSettings, step, INTEGER), RANGE(0, 1e15), .required = true,
     .help = "The steps before it."},
    {KEY(RecordedSettings, command, CHOICE), .choices = kinds, .required = true,
     .help = "Its kind."},
    {KEY(RecordedSettings, name, TEXT)},
    {KEY(RecordedSettings, subject, TEXT)},
    {KEY(RecordedSettings, value, NUMBER_OR_AUTO), RANGE(-INFINITY, INFINITY), .fallback = "0"},
    {KEY(RecordedSettings, seconds, NUMBER), RANGE(0, INFINITY)},
    {KEY(RecordedSettings, splat, GROUP), .members = splat_parameters},
    {0},
};

typedef struct FileSettings {
    const char *scene;
    int64_t steps;
    const char *state_hash;
} FileSettings;

static const Parameter file_parameters[] = {
    {.name = "format", .type = PARAMETER_SEPARATE},
    {.name = "version",
     .type = PARAMETER_SEPARATE,
     .required = true,
     .help = "That of the format."},
    {KEY(FileSettings, scene, TEXT), .required = true, .help = "The scene's name."},
    {KEY(FileSettings, steps, INTEGER), RANGE(0, 1e15), .required = true,
     .help = "How many were taken."},
    {KEY(FileSettings, state_hash, TEXT)},
    {.name = "commands", .type = PARAMETER_SEPARATE},
    {0},
};

static flurry_status read_command(Reader *reader, json_t *object, Recording *recording) {
    RecordedSettings given = {0};
    TRY(parameters_read(reader, command_parameters, object, &given));
    const uint64_t step = (uint64_t)given.step;
    if (step > recording->steps ||
        (recording->count > 0 && step < recording->commands[recording->count - 1].step)) {
        return REFUSE(reader, "its step is before that of the command above, or after the last");
    }
    if (given.command == COMMAND_SPLAT && !given.splat.present) {
        return REFUSE(reader, "this command needs a \"splat\"");
    }
    recording->commands[recording->count++] =
        (RecordedCommand){step,
                          {(CommandKind)given.command, given.name, given.subject,
                           given.value.given ? given.value.value : NAN, given.seconds,
                           splat_from_settings(&given.splat)}};
    return FLURRY_OK;
}

static flurry_status read_document(Reader *reader, Recording *recording) {
    const char *format = json_text_at(recording->json, "format");
    const json_t *list = json_object_get(recording->json, "commands");
    const double version = json_number_value(json_object_get(recording->json, "version"));
    if (version > RECORDING_VERSION) {
        return REFUSE(reader, "format %g needs a newer Flurry; this one reads up to format %d",
                      version, RECORDING_VERSION);
    }
    if (!format || !string_equal(format, format_name) || !json_is_array(list)) {
        return REFUSE(reader, "not a recording, such as `flurry view --record` writes");
    }
    FileSettings given = {0};
    TRY(parameters_read(reader, file_parameters, recording->json, &given));
    recording->scene = given.scene;
    recording->steps = (uint64_t)given.steps;
    recording->state_hash = given.state_hash;
    recording->commands = array_new(json_array_size(list), sizeof *recording->commands);
    TRY(recording->commands ? FLURRY_OK : FAIL_MEMORY(reader->error));
    reader_enter(reader, "commands");
    for (size_t index = 0; index < json_array_size(list); index++) {
        const size_t mark = reader_enter_index(reader, index);
        TRY(read_command(reader, json_array_get(list, index), recording));
        reader_leave(reader, mark);
    }
    return FLURRY_OK;
}

flurry_status recording_parse(const char *source, const Text *text, Recording *recording,
                              flurry_error *error) {
    json_error_t cause;
    *recording = (Recording){0};
    TRY(json_check_bounds(source, text_string(text), SIZE_MAX, error));
    recording->json = json_loads(text_string(text), 0, &cause);
    return recording->json
               ? read_document(&(Reader){.source = source, .error = error}, recording)
               : FAIL(error, FLURRY_BAD_INPUT, "%s:%d: not a recording, or one cut short: %s",
                      source, cause.line, cause.text);
}

flurry_status recording_read(const char *path, Recording *recording, flurry_error *error) {
    *recording = (Recording){0};
    Text text = {0};
    flurry_status status = file_read_text(path, MOST_TEXT_BYTES, &text, error);
    status = status ? status : recording_parse(path, &text, recording, error);
    text_free(&text);
    return status;
}

void recording_free(Recording *recording) {
    json_decref(recording->json);
    free(recording->commands);
    *recording = (Recording){0};
}

/* These three give NULL for what can be left out. */
static json_t *some_text(const char *text) {
    return text && *text ? json_string(text) : NULL;
}

static json_t *some_number(double number) {
    return isnan(number) ? json_string("auto") : number != 0 ? json_real(number) : NULL;
}

static json_t *some_vector(const double *at) {
    return at[0] != 0 || at[1] != 0 || at[2] != 0 ? json_pack("[fff]", at[0], at[1], at[2]) : NULL;
}

static json_t *splat_as_json(const flurry_splat *splat) {
    const double *at = splat->position;
    return json_pack("{s[fff] sf so* so* so* so* so* ss* so* so*}", "position", at[0], at[1], at[2],
                     "radius", splat->radius, "push", some_vector(splat->push), "dye",
                     some_vector(splat->dye), "heat", some_number(splat->heat), "snow",
                     some_number(splat->snow), "wall",
                     splat->wall ? json_integer(splat->wall > 0 ? 1 : -1) : NULL, "material",
                     splat->material ? material_names[splat->material] : NULL, "gaps",
                     some_number(splat->gaps), "food", some_number(splat->food));
}

/* On one line, with every digit of its numbers. Takes over the value. */
static void append_json(Text *text, json_t *value) {
    char *line = json_dumps(value, JSON_ENCODE_ANY);
    text_append(text, "%s", line ? line : "");
    text->failed = text->failed || !line;
    free(line);
    json_decref(value);
}

void recording_add(Text *commands, const RecordedCommand *entry) {
    const Command *command = &entry->command;
    text_append(commands, commands->length ? ",\n    " : "\n    ");
    append_json(commands,
                json_pack("{sI ss so* so* so* so* so*}", "step", (json_int_t)entry->step, "command",
                          kinds[command->kind], "name", some_text(command->name), "subject",
                          some_text(command->subject), "value", some_number(command->value),
                          "seconds", some_number(command->seconds), "splat",
                          command->kind == COMMAND_SPLAT ? splat_as_json(&command->splat) : NULL));
}

void recording_write(Text *file, const Text *commands, const Recording *about) {
    json_t *scene = json_string(about->scene);
    text_append(file, "{\n  \"format\": \"%s\",\n  \"version\": %d,\n  \"scene\": ", format_name,
                RECORDING_VERSION);
    append_json(file, scene ? scene : json_string("?"));
    text_append(file, ",\n  \"steps\": %llu,\n", (unsigned long long)about->steps);
    if (about->state_hash) {
        text_append(file, "  \"state_hash\": \"%s\",\n", about->state_hash);
    }
    text_append(file, "  \"commands\": [%s\n  ]\n}\n", text_string(commands));
    file->failed = file->failed || commands->failed;
}

void recording_append(Text *file, const Recording *recording) {
    if (recording->json) {
        append_json(file, json_incref(recording->json));
    }
}
