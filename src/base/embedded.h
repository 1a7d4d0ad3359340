/* Source files that the build put into the program. See flurry_embed in tools/cmake. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

/* One row of a table that ends with a NULL name. Includes are already expanded, with #line marks,
 * so a compiler's messages point into the real files. */
typedef struct EmbeddedFile {
    const char *name;
    const char *text;
} EmbeddedFile;

/* The text of the file with that name, or NULL. */
const char *embedded_text(const EmbeddedFile *table, const char *name);

#endif
