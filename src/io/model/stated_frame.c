#include "io/model/stated_frame.h"

#include "base/array.h"
#include "base/text.h"
#include "io/length_units.h"

#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

void stated_frame_set_up(FileFrame *frame, bool is_y) {
    memset(frame->axes, 0, sizeof frame->axes);
    frame->axes[0][0] = 1;
    frame->axes[1][is_y ? 2 : 1] = is_y ? -1 : 1;
    frame->axes[2][is_y ? 1 : 2] = 1;
}

/* Of the word that a text starts with. */
static double unit_named(const char *text) {
    return length_unit_named(label_format("%.*s", (int)strcspn(text, " \t\r\n\"'>"), text).text);
}

/* The header's variable $INSUNITS is followed by the group code 70, and then by one of these. */
static void read_dxf(const char *start, FileFrame *frame) {
    static const double units[] = {
        [1] = 0.0254, [2] = 0.3048, [3] = 1609.344,       [4] = 1e-3,         [5] = 0.01,
        [6] = 1,      [7] = 1e3,    [10] = 0.9144,        [13] = 1e-6,        [14] = 0.1,
        [15] = 10,    [16] = 100,   [21] = 1200.0 / 3937, [22] = 100.0 / 3937};
    const char *variable = strstr(start, "$INSUNITS");
    char *value = NULL;
    if (variable && strtol(variable + strlen("$INSUNITS"), &value, 10) == 70) {
        const unsigned long code = strtoul(value, NULL, 10);
        frame->unit = code < COUNT_OF(units) ? units[code] : 0;
    }
}

/* The root element is the first that is no declaration or comment. Its unit is mm by default. */
static void read_3mf(const char *start, FileFrame *frame) {
    const char *at = strchr(start, '<');
    while (at && (at[1] == '?' || at[1] == '!')) {
        at = strncmp(at, "<!--", 4) == 0 ? strstr(at, "-->") : at + 1;
        at = at ? strchr(at, '<') : NULL;
    }
    frame->unit = 1e-3;
    stated_frame_set_up(frame, false);
    for (; at && *at && *at != '>'; at++) {
        if (strchr(blanks, *at) && strncmp(at + 1, "unit", 4) == 0) {
            frame->unit = unit_named(at + 5 + strspn(at + 5, " \t\r\n=\"'"));
        }
    }
}

/* Exporters sign the comments at the top. Blender turns y up, unless its user says otherwise. */
static void read_obj(const char *start, FileFrame *frame) {
    static const char *const unit_after[] = {"File units = ", "This file uses "};
    for (const char *line = start + strspn(start, blanks); *line == '#';
         line += strspn(line, blanks)) {
        const char *words = line + strspn(line, "# ");
        if (strncmp(words, "Blender", strlen("Blender")) == 0) {
            stated_frame_set_up(frame, true);
        }
        for (size_t index = 0; index < COUNT_OF(unit_after); index++) {
            if (strncmp(words, unit_after[index], strlen(unit_after[index])) == 0) {
                frame->unit = unit_named(words + strlen(unit_after[index]));
            }
        }
        line += strcspn(line, "\r\n");
    }
}

void stated_frame_read(const char *extension, const char *start, FileFrame *frame) {
    if (string_equal_any_case(extension, "dxf")) {
        read_dxf(start, frame);
    } else if (string_equal_any_case(extension, "3mf")) {
        read_3mf(start, frame);
    } else if (string_equal_any_case(extension, "obj")) {
        read_obj(start, frame);
    } else if (string_equal_any_case(extension, "gltf") ||
               string_equal_any_case(extension, "glb")) {
        frame->unit = 1;
        stated_frame_set_up(frame, true);
    }
}
