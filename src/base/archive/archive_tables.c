/* Text, and structs as tables: a record for each member. */
#include "base/archive/archive_file.h"
#include "base/array.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* The cells of one column, in the rows of a table. */
typedef struct Cells {
    char name[LONGEST_NAME + 1];
    const Column *column;
    char *first;
    size_t count;
    size_t stride;
} Cells;

/* It ends in a NUL of its own. NULL if there is no such record. */
static char *read_bytes(Archive *archive, const char *name, size_t *length) {
    const uint64_t count = archive_count(archive, name);
    if (count > MOST_LIST_BYTES) {
        archive_refuse(archive, name);
    }
    *length = archive->status ? 0 : (size_t)count;
    char *bytes = archive_room(archive, *length + 1, 1);
    return archive_values(archive, name, VALUE_U8, bytes, *length) ? bytes : NULL;
}

bool archive_text(Archive *archive, const char *name, Text *text) {
    size_t length = text->length;
    const char *read = archive_is_reading(archive) ? read_bytes(archive, name, &length) : NULL;
    if (read) {
        text_free(text);
        text_append_bytes(text, read, length);
    } else if (length > MOST_LIST_BYTES) {
        archive_fail(archive, FLURRY_WRITE_FAILED, "%s: cannot be written: \"%s\" is too long",
                     archive->path, name);
    } else if (!archive_is_reading(archive)) {
        archive_values(archive, name, VALUE_U8, text->data, length);
    }
    if (text->failed) {
        archive_fail(archive, FLURRY_NO_RESOURCES, "out of memory");
    }
    return read && !archive->status;
}

static const char **string_at(const Cells *cells, size_t row) {
    return (const char **)(cells->first + row * cells->stride);
}

static void write_strings(Archive *archive, const Cells *cells) {
    Text all = {0};
    for (size_t row = 0; row < cells->count; row++) {
        const char *string = *string_at(cells, row) ? *string_at(cells, row) : "";
        text_append_bytes(&all, string, strlen(string) + 1);
    }
    archive_text(archive, cells->name, &all);
    text_free(&all);
}

static void read_strings(Archive *archive, const Cells *cells) {
    size_t length = 0;
    const char *all = read_bytes(archive, cells->name, &length);
    for (size_t row = 0, at = 0; row < cells->count; row++) {
        const char **string = string_at(cells, row);
        if (all && at < length) {
            *string = all + at;
            at += strlen(*string) + 1;
        } else if (all) {
            archive_refuse(archive, cells->name);
        }
        *string = *string ? *string : "";
    }
}

static double number_at(ValueType type, const void *values, size_t index) {
    switch (type) {
    case VALUE_I32:
        return ((const int32_t *)values)[index];
    case VALUE_U32:
        return ((const uint32_t *)values)[index];
    case VALUE_I64:
        return (double)((const int64_t *)values)[index];
    case VALUE_U64:
        return (double)((const uint64_t *)values)[index];
    case VALUE_F32:
        return ((const float *)values)[index];
    case VALUE_F64:
        return ((const double *)values)[index];
    default:
        return ((const unsigned char *)values)[index];
    }
}

/* An endless range lets NaN through too. */
static bool are_sound(const Column *column, const void *values, size_t count) {
    double low = column->low;
    double high = column->high;
    if (low == high) {
        high = column->type == VALUE_FLAG ? 1 : column->type == VALUE_F64 ? DBL_MAX : INFINITY;
        low = -high;
    }
    bool sound = true;
    for (size_t index = 0; index < count && (isfinite(low) || isfinite(high)); index++) {
        const double number = number_at(column->type, values, index);
        sound = sound && number >= low && number <= high;
    }
    return sound;
}

static void keep_numbers(Archive *archive, const Cells *cells) {
    const Column *column = cells->column;
    const ValueType type = column->type == VALUE_FLAG ? VALUE_U8 : column->type;
    const size_t count = cells->count * column->bytes / value_bytes(type);
    char *values = array_new(cells->count, column->bytes);
    if (!values) {
        archive_fail(archive, FLURRY_NO_RESOURCES, "out of memory");
        return;
    }
    for (size_t row = 0; row < cells->count; row++) {
        memcpy(values + row * column->bytes, cells->first + row * cells->stride, column->bytes);
    }
    const bool is_read = archive_values(archive, cells->name, type, values, count);
    if (is_read && !are_sound(column, values, count)) {
        archive_refuse(archive, cells->name);
    }
    for (size_t row = 0; is_read && !archive->status && row < cells->count; row++) {
        memcpy(cells->first + row * cells->stride, values + row * column->bytes, column->bytes);
    }
    free(values);
}

void archive_rows(Archive *archive, const char *table, const Column *columns, void *rows,
                  size_t count, size_t row_bytes) {
    for (const Column *column = columns; column->name && count > 0; column++) {
        Cells cells = {"", column, (char *)rows + column->offset, count, row_bytes};
        snprintf(cells.name, sizeof cells.name, "%s.%s", table, column->name);
        if (column->type != VALUE_TEXT) {
            keep_numbers(archive, &cells);
        } else if (archive_is_reading(archive)) {
            read_strings(archive, &cells);
        } else {
            write_strings(archive, &cells);
        }
    }
}

size_t archive_length(Archive *archive, const char *table, size_t count, size_t most) {
    uint64_t length = count;
    archive_values(archive, table, VALUE_U64, &length, 1);
    if (length > most && archive_is_reading(archive)) {
        archive_refuse(archive, table);
    } else if (length > most) {
        archive_fail(archive, FLURRY_WRITE_FAILED, "%s: cannot be written: \"%s\" is too long",
                     archive->path, table);
    }
    return archive->status ? 0 : (size_t)length;
}

void *archive_list(Archive *archive, const char *table, const Column *columns, void *rows,
                   size_t *count, size_t row_bytes) {
    const bool is_read = archive_count(archive, table) > 0;
    if (archive_is_reading(archive) && !is_read) {
        return rows;
    }
    const size_t length = archive_length(archive, table, *count, MOST_LIST_BYTES / row_bytes);
    rows = is_read ? archive_room(archive, length, row_bytes) : rows;
    archive_rows(archive, table, columns, rows, rows ? length : 0, row_bytes);
    if (is_read) {
        *count = archive->status ? 0 : length;
    }
    return rows;
}
