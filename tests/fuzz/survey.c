/* The input is a list of points. */
#include "io/survey.h"
#include "fuzz/target.h"

void fuzz_one(const uint8_t *bytes, size_t count) {
    Text text = {0};
    text_append_bytes(&text, bytes, count);
    for (int is_stated = 0; is_stated < 2; is_stated++) {
        flurry_error error = {""};
        Survey survey = {0};
        HeightMap map = {0};
        const char *columns = is_stated ? "PNEZD" : NULL;
        if (fuzz_accepted(survey_parse("points", text_string(&text), columns, &survey, &error),
                          &error) &&
            fuzz_accepted(survey_to_lattice(&survey, &map, &error), &error)) {
            fuzz_require((size_t)map.columns * map.rows <= 4 * survey.count, "%d x %d\n",
                         map.columns, map.rows);
        }
        height_map_free(&map);
        free(survey.points);
    }
    text_free(&text);
}
