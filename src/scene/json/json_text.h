/* JSON for people to read. */
#ifndef SCENE_JSON_JSON_TEXT_H
#define SCENE_JSON_JSON_TEXT_H

#include "base/text.h"

#include <jansson.h>

/* Appends a document: indented, with lists of numbers on one line, and each number in the fewest
 * digits that read back the same. A NULL value, as from a failed json_pack, fails the text. */
void json_text_append(Text *text, const json_t *value);

/* A string, with U+FFFD for each byte that is not UTF-8, as in a file's name or a message that was
 * cut short. NULL for NULL, and without memory. */
json_t *json_of_any_text(const char *text);

#endif
