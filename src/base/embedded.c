#include "base/embedded.h"

#include "base/text.h"

const char *embedded_text(const EmbeddedFile *table, const char *name) {
    for (; table->name; table++) {
        if (string_equal(table->name, name)) {
            return table->text;
        }
    }
    return NULL;
}
