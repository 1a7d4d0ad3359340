/* Each line of the input is the argument of a --set. */
#include "fuzz/harness/scenes.h"
#include "fuzz/target.h"

#include <string.h>

enum { MOST_OVERRIDES = 32 };

static const char scene[] =
    "{\"domain\": {\"size\": [16, 8, 8], \"cell\": 1}, \"time\": {\"duration\": 60},"
    " \"prototypes\": {\"hut\": {\"children\": [{\"name\": \"wall\", \"box\": {\"size\": [2, 2, "
    "2]}}]}},"
    " \"entities\": [{\"name\": \"hut\", \"prototype\": \"hut\"}, {\"name\": \"a.b\", \"probe\": "
    "{}}]}";

void fuzz_one(const uint8_t *bytes, size_t count) {
    Text text = {0};
    text_append_bytes(&text, bytes, count);
    const char *lines[MOST_OVERRIDES];
    Overrides overrides = {lines, 0};
    for (char *line = text.data ? strtok(text.data, "\n") : NULL;
         line && overrides.count < MOST_OVERRIDES; line = strtok(NULL, "\n")) {
        lines[overrides.count++] = line;
    }
    fuzz_scene(scene, sizeof scene - 1, overrides);
    text_free(&text);
}
