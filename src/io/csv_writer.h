/* Writing CSV. */
#ifndef IO_CSV_WRITER_H
#define IO_CSV_WRITER_H

#include "base/text.h"

/* Appends a user's text as one quoted cell. If a spreadsheet could take it for a formula, or it
 * starts with an apostrophe, an apostrophe goes before it. */
void csv_append_text(Text *csv, const char *text);

#endif
