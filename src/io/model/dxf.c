#include "io/model/dxf.h"

#include "base/array.h"

#include <string.h>

void dxf_trim(Text *text) {
    size_t kept = 0;
    for (size_t at = 0; at < text->length; at++) {
        const char next = text->data[at];
        while (next == '\n' && kept > 0 && strchr(" \t\r", text->data[kept - 1])) {
            kept--;
        }
        text->data[kept++] = next;
    }
    if (text->data) {
        text->data[text->length = kept] = '\0';
    }
}

/* Lines come in pairs, a group code and its value. Code 0 starts an entity, and names its kind. */
void dxf_note_solids(const char *text, Model *model) {
    static const char *const kinds[] = {"3DSOLID",         "BODY",          "MESH",
                                        "EXTRUDEDSURFACE", "LOFTEDSURFACE", "NURBSURFACE",
                                        "REVOLVEDSURFACE", "SWEPTSURFACE",  "PLANESURFACE"};
    size_t counts[COUNT_OF(kinds)] = {0};
    for (const char *code = text, *value; code && (value = strchr(code, '\n'));) {
        code += strspn(code, " ");
        const size_t length = strcspn(++value, " \r\n");
        for (size_t kind = 0; *code == '0' && kind < COUNT_OF(kinds); kind++) {
            counts[kind] +=
                length == strlen(kinds[kind]) && strncmp(value, kinds[kind], length) == 0;
        }
        code = strchr(value, '\n');
        code = code ? code + 1 : NULL;
    }
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (counts[kind] > 0) {
            model_add_fault(model, label_format("each %s, of %zu,", kinds[kind], counts[kind]).text,
                            "is left out: export it as 3D faces or a polyface mesh");
        }
    }
}
