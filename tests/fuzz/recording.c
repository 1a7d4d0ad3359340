/* The input is a recording. One that is accepted is written as one that reads back the same. */
#include "scene/recording.h"
#include "fuzz/target.h"

static flurry_status rewrite(const void *bytes, size_t count, Text *file, flurry_error *error) {
    Recording recording;
    Text commands = {0};
    const flurry_status status =
        recording_read(fuzz_file("recording.json", bytes, count), &recording, error);
    for (size_t index = 0; !status && index < recording.count; index++) {
        recording_add(&commands, &recording.commands[index]);
    }
    if (!status) {
        recording_write(file, &commands, &recording);
    }
    text_free(&commands);
    recording_free(&recording);
    return status;
}

void fuzz_one(const uint8_t *bytes, size_t count) {
    flurry_error error = {""};
    Text first = {0};
    Text second = {0};
    if (fuzz_accepted(rewrite(bytes, count, &first, &error), &error)) {
        fuzz_require(!first.failed &&
                         rewrite(first.data, first.length, &second, &error) == FLURRY_OK,
                     "%s\n%s", error.message, text_string(&first));
        fuzz_require(string_equal(first.data, second.data), "\n%s\n%s", first.data, second.data);
    }
    text_free(&first);
    text_free(&second);
}
