#include "io/csv_writer.h"

#include <string.h>

void csv_append_text(Text *csv, const char *text) {
    const char start = text[strspn(text, " ")];
    text_append(csv, "\"%s", start && strchr("=+-@\t\r\n'", start) ? "'" : "");
    for (const char *at = text; *at; at++) {
        text_append_bytes(csv, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    }
    text_append(csv, "\"");
}
