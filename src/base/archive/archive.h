/* A file of named arrays of numbers: compressed, checksummed, and written whole or not at all.
 * docs/checkpoints.md gives the format.
 *
 * One call keeps a value in either direction: it writes what it is pointed at, or reads into it. So
 * a model describes its state once, in its `*_keep`. Reading leaves alone what the file lacks.
 *
 * Failures latch: after the first, every call does nothing until archive_check reports it. */
#ifndef BASE_ARCHIVE_ARCHIVE_H
#define BASE_ARCHIVE_ARCHIVE_H

#include "base/maths.h"
#include "base/text.h"

#include <stdint.h>

enum { ARCHIVE_VERSION = 1 };

typedef struct Archive Archive;

/* The numbers are the format's. */
typedef enum ValueType {
    VALUE_U8 = 1,
    VALUE_I32 = 2,
    VALUE_U32 = 3,
    VALUE_I64 = 4,
    VALUE_U64 = 5,
    VALUE_F32 = 6,
    VALUE_F64 = 7,
    VALUE_U16 = 8,
    VALUE_FLAG, /* this and the next are for columns, and are stored as bytes */
    VALUE_TEXT
} ValueType;

size_t value_bytes(ValueType type);

flurry_status archive_create(const char *path, Archive **archive, flurry_error *error);

/* One that is written to nowhere, for a rank that only takes part in another's writing. */
flurry_status archive_create_blank(Archive **archive, flurry_error *error);

/* Gives the file its name, once it is on the disk. Unless `previous` is NULL, what had that name
 * takes this one. */
flurry_status archive_commit(Archive *archive, const char *previous, flurry_error *error);

/* Checks the whole file, and says so if it is damaged. */
flurry_status archive_open(const char *path, Archive **archive, flurry_error *error);

/* Takes NULL. Lists and strings that were read go with it. */
void archive_close(Archive *archive);

bool archive_is_reading(const Archive *archive);
const char *archive_path(const Archive *archive);

/* The names of records begin with this from now on. It is "" at first. */
void archive_set_prefix(Archive *archive, const char *prefix);

flurry_status archive_check(const Archive *archive, flurry_error *error);
void archive_fail(Archive *archive, flurry_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Fails it as the call that gave that status did, if that failed. */
void archive_note(Archive *archive, flurry_status status, const flurry_error *cause);

/* Fails it as damaged, for a record that holds what no run could have written. */
void archive_refuse(Archive *archive, const char *name);

/* Zeroed memory that is freed with the archive; NULL once that has failed. */
void *archive_room(Archive *archive, size_t count, size_t item_bytes);

/* The values in a record of a file that is being read; else 0. */
uint64_t archive_count(const Archive *archive, const char *name);

/* True if they were read. A record of another type or length is refused. */
bool archive_values(Archive *archive, const char *name, ValueType type, void *values, size_t count);

/* The same in pieces, for values that are never all in memory. If the record begins, keep them in
 * order, and nothing else before the last. The second returns as archive_values does. */
bool archive_begin_record(Archive *archive, const char *name, ValueType type, size_t count);
bool archive_piece(Archive *archive, void *values, size_t count);

/* archive_tables.c: the rest. This replaces the text with that which is read. */
bool archive_text(Archive *archive, const char *name, Text *text);

/* A member of a struct. It has a record of its own, so members can come and go. */
typedef struct Column {
    const char *name; /* NULL ends a table */
    size_t offset;
    size_t bytes;
    ValueType type;
    double low, high; /* if they differ, what may be read; otherwise a double must be finite */
} Column;

// clang-format off
#define VALUE_TYPE_OF(value)                                                          \
    _Generic((value),                                                                 \
        bool: VALUE_FLAG, char *: VALUE_TEXT, const char *: VALUE_TEXT,               \
        int32_t: VALUE_I32, int32_t *: VALUE_I32,                                     \
        uint32_t: VALUE_U32, uint32_t *: VALUE_U32,                                   \
        int64_t: VALUE_I64, uint64_t: VALUE_U64,                                      \
        float: VALUE_F32, float *: VALUE_F32, float (*)[2]: VALUE_F32,                \
        double: VALUE_F64, double *: VALUE_F64, Vec3: VALUE_F64, Transform: VALUE_F64)
// clang-format on

/* The name is the format's, and stays if the member is renamed. */
#define COLUMN(label, Type, member)                                                         \
    .name = (label), .offset = offsetof(Type, member), .bytes = MEMBER_BYTES(Type, member), \
    .type = VALUE_TYPE_OF(((Type *)0)->member)
// NOLINTNEXTLINE(bugprone-sizeof-expression): a string's column is as wide as its pointer
#define MEMBER_BYTES(Type, member) sizeof(((Type *)0)->member)
#define WITHIN(least, most) .low = (least), .high = (most)

/* Structs whose number the reader knows. Their records are named TABLE.COLUMN. */
void archive_rows(Archive *archive, const char *table, const Column *columns, void *rows,
                  size_t count, size_t row_bytes);
#define ARCHIVE_STRUCT(archive, table, columns, pointer) \
    archive_rows(archive, table, columns, pointer, 1, sizeof *(pointer))

/* Structs whose number it does not. Returns those that were read and sets `count`; or else `rows`.
 * What a row lacks is zero or "". */
void *archive_list(Archive *archive, const char *table, const Column *columns, void *rows,
                   size_t *count, size_t row_bytes);

/* Keeps the number of rows in a table, and returns it. One above `most` is refused, and gives 0. */
size_t archive_length(Archive *archive, const char *table, size_t count, size_t most);

#endif
