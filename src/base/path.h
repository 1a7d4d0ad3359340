/* The names of files. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <stdbool.h>

bool path_exists(const char *path);

/* The same, and also for a link that leads nowhere. */
bool path_is_taken(const char *path);

/* As a shell would match it: `*` spans no slash. */
bool path_matches(const char *pattern, const char *path);

/* What follows the last slash, and what follows the last dot in that ("" with no dot). */
const char *path_name(const char *path);
const char *path_extension(const char *path);

/* Of the folder that holds a file or a folder, by its name alone: "." for "a", and "a" for "a/b/".
 * The caller frees it; NULL when memory runs out. */
char *path_parent(const char *path);

/* The absolute form of `path`, taken as relative to the folder that holds the file `beside`.
 * The caller frees it; NULL when memory runs out. */
char *path_beside(const char *beside, const char *path);

/* A user's text as one harmless file name. Whatever could mean something to a file system or a
 * shell becomes %XX, so different texts give different names. The caller frees it. */
char *path_safe_name(const char *name);

#endif
