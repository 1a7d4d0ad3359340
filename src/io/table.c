#include "io/table.h"

#include "base/array.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Splitter {
    const char *next;
    char *out;
    char separator;
    size_t line;
} Splitter;

static bool is_break(char letter) {
    return letter == '\n' || letter == '\r' || letter == '\0';
}

/* The bytes of the blank that `text` starts with: plain, unbreakable, narrow, or of no width. */
static size_t blank_length(const char *text) {
    static const char *const blanks[] = {" ", "\t", "\u00A0", "\u202F", "\u200B", "\uFEFF"};
    for (size_t index = 0; !isalnum((unsigned char)*text) && index < COUNT_OF(blanks); index++) {
        if (strncmp(text, blanks[index], strlen(blanks[index])) == 0) {
            return strlen(blanks[index]);
        }
    }
    return 0;
}

static bool separates(const Splitter *splitter, const char *text) {
    return splitter->separator == ' ' ? blank_length(text) > 0 : *text == splitter->separator;
}

static void skip_blanks(Splitter *splitter) {
    while (blank_length(splitter->next) &&
           (splitter->separator == ' ' || *splitter->next != splitter->separator)) {
        splitter->next += blank_length(splitter->next);
    }
}

/* The quote that closes the one at `text`; NULL if that is only part of the cell, as in 6" deep. */
static const char *closing_quote(const Splitter *splitter, const char *text) {
    const char *quote = strchr(text + 1, '"');
    while (quote && quote[1] == '"') {
        quote = strchr(quote + 2, '"');
    }
    const char *after = quote ? quote + 1 + strspn(quote + 1, " ") : NULL;
    return quote && (is_break(*after) || separates(splitter, after) || splitter->separator == ' ')
               ? quote
               : NULL;
}

/* Every blank or line break inside a cell becomes a plain space. */
static const char *take_cell(Splitter *splitter) {
    skip_blanks(splitter);
    splitter->next += strncmp(splitter->next, "=\"", 2) == 0; /* a spreadsheet's "keep as text" */
    const char *end = *splitter->next == '"' ? closing_quote(splitter, splitter->next) : NULL;
    splitter->next += end != NULL;
    char *cell = splitter->out;
    for (const char *at = splitter->next;
         end ? at < end : !is_break(*at) && !separates(splitter, at); at = splitter->next) {
        const size_t blank = is_break(*at) ? 1 : blank_length(at);
        splitter->line += *at == '\n';
        splitter->next += blank ? blank : 1U + (end && *at == '"');
        if (!blank) {
            *splitter->out++ = *at;
        } else if (splitter->out > cell && splitter->out[-1] != ' ') {
            *splitter->out++ = ' ';
        }
    }
    splitter->out -= splitter->out > cell && splitter->out[-1] == ' ';
    *splitter->out++ = '\0';
    splitter->next += end != NULL;
    skip_blanks(splitter);
    return cell;
}

static bool take_row(Table *table, Splitter *splitter) {
    Row row = {.line = splitter->line, .first = table->cell_count};
    for (bool more = true; more; row.count++) {
        if (!ARRAY_RESERVE(table->cells, table->cell_capacity, table->cell_count + 1)) {
            return false;
        }
        table->cells[table->cell_count++] = take_cell(splitter);
        more = !is_break(*splitter->next);
        splitter->next += more && splitter->separator != ' ';
    }
    row.is_ended = *splitter->next != '\0';
    splitter->next += strncmp(splitter->next, "\r\n", 2) == 0 ? 2 : row.is_ended;
    splitter->line++;
    if (!ARRAY_RESERVE(table->rows, table->capacity, table->count + 1)) {
        return false;
    }
    table->rows[table->count] = row;
    table->count += table_width(table, &row) > 0;
    return true;
}

bool table_split(Table *table, const char *text, char separator, size_t most_rows) {
    *table = (Table){.text = array_new(strlen(text) + 2, 1)};
    Splitter splitter = {text, table->text, separator, 1};
    bool has_memory = table->text != NULL;
    while (has_memory && *splitter.next && table->count < most_rows) {
        has_memory = take_row(table, &splitter);
    }
    return has_memory;
}

void table_free(Table *table) {
    free(table->text);
    free((void *)table->cells);
    free(table->rows);
    *table = (Table){0};
}

const char *table_cell(const Table *table, const Row *row, size_t column) {
    return column < row->count ? table->cells[row->first + column] : "";
}

size_t table_width(const Table *table, const Row *row) {
    size_t width = row->count;
    while (width > 0 && !*table_cell(table, row, width - 1)) {
        width--;
    }
    return width;
}

void table_append_cell(Text *text, const char *cell) {
    const bool is_quoted = strchr(cell, '"') != NULL;
    text_append_bytes(text, "\"", is_quoted);
    for (; *cell; cell++) {
        text_append_bytes(text, (unsigned char)*cell < ' ' ? " " : cell, 1);
        text_append_bytes(text, "\"", *cell == '"');
    }
    text_append_bytes(text, "\"", is_quoted);
}
