/* Text as rows of cells. */
#ifndef IO_TABLE_H
#define IO_TABLE_H

#include "base/text.h"

typedef struct Row {
    size_t line;  /* in the text, from 1 */
    size_t first; /* among the table's cells */
    size_t count;
    bool is_ended; /* by a line break, and not by the end of the text */
} Row;

typedef struct Table {
    char *text; /* holds the cells */
    const char **cells;
    size_t cell_count;
    size_t cell_capacity;
    Row *rows;
    size_t count;
    size_t capacity;
} Table;

/* Splits at any kind of line break and at `separator`, for which ' ' means any run of blanks. Cells
 * lose their quotes and the blanks round them. Rows with nothing in them are left out, and so is
 * all that follows `most_rows`. False when memory runs out; free the table either way. */
bool table_split(Table *table, const char *text, char separator, size_t most_rows);
void table_free(Table *table);

/* "" beyond the row's end. */
const char *table_cell(const Table *table, const Row *row, size_t column);

/* Appends text so that splitting at tabs gives it back as one cell. */
void table_append_cell(Text *text, const char *cell);

/* The columns up to the last that holds something. */
size_t table_width(const Table *table, const Row *row);

#endif
