/* The parameter tables, described for editors and for people. */
#ifndef SCENE_TABLES_SCHEMA_H
#define SCENE_TABLES_SCHEMA_H

#include "base/text.h"

/* Appends a JSON Schema, of draft 7, that holds every rule about a single key. */
void schema_append(Text *text);

/* reference.c: appends a page of Markdown with a table for each group of keys. */
void reference_append(Text *text);

#endif
