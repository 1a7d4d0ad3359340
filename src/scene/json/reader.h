/* Knows where in a scene the reading is, so that every complaint can name the place. */
#ifndef SCENE_JSON_READER_H
#define SCENE_JSON_READER_H

#include "base/text.h"

#include <jansson.h>

typedef struct Reader {
    const char *source;                     /* the scene's file */
    const json_t *written;                  /* the scene with its origins, or NULL */
    const char *origin;                     /* if set, it stands for whatever `written` says */
    const struct flurry_registry *registry; /* a program's own components, or NULL */
    flurry_error *error;
    char path[512]; /* such as "entities.cabin.box.size" */
} Reader;

/* Adds a key to the path, and returns what reader_leave needs to take it off again. */
size_t reader_enter(Reader *reader, const char *key);
size_t reader_enter_index(Reader *reader, size_t index);
void reader_leave(Reader *reader, size_t mark);

/* A reader at a key of an object that need not be in `written`. */
Reader reader_at(const Reader *reader, const json_t *object, const char *key);

/* Writes "FILE:LINE: PATH: cause", or the override in place of the file if the value came from one.
 */
void reader_complain(const Reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

#define REFUSE(reader, ...) (reader_complain(reader, __VA_ARGS__), FLURRY_BAD_INPUT)

/* Complains that the value is not what was expected, such as "a number". */
#define REFUSE_VALUE(reader, expected, value) \
    REFUSE(reader, "expected %s, but found %s", expected, reader_quote(value).text)

/* A value as the user wrote it, cut short if it is long. */
Label reader_quote(const json_t *value);

#endif
