/* The input is a scene's file. */
#include "fuzz/harness/scenes.h"
#include "fuzz/target.h"

void fuzz_one(const uint8_t *bytes, size_t count) {
    static const char base[] =
        "{\"domain\": {\"size\": [8, 4], \"cell\": 1}, \"prototypes\": {\"hut\": {\"box\": "
        "{\"size\": [1, 1, 1]}}}, \"entities\": [{\"name\": \"hut\", \"prototype\": \"hut\"}]}";
    static bool has_base;
    has_base = has_base || fuzz_file("base.json", base, sizeof base - 1);
    fuzz_scene(bytes, count, (Overrides){0});
}
