/* Files and folders. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/text.h"

/* Succeeds if the path is a plain, readable file with something in it; else says which it is not.
 */
flurry_status file_check_readable(const char *path, flurry_error *error);

/* The same, for a file that may have no more bytes than one of base/limits.h. */
flurry_status file_check_size(const char *path, size_t most_bytes, flurry_error *error);

/* Appends the whole of such a file to `contents`. */
flurry_status file_read(const char *path, size_t most_bytes, Text *contents, flurry_error *error);

/* Fills `start` with a readable file's first bytes, and then at least one zero. */
void file_peek(const char *path, char *start, size_t room);

/* Writes a file whole or not at all: what was there stays until the new one is on the disk. */
flurry_status file_write(const char *path, const Text *contents, flurry_error *error);

/* Makes a folder and those above it, and checks that it can be written to. */
flurry_status folder_make(const char *path, flurry_error *error);

bool path_exists(const char *path);
bool folder_has(const char *folder, const char *name);

/* Of a folder. That there is none is no failure. */
flurry_status file_remove(const char *folder, const char *name, flurry_error *error);

/* Makes an empty file unless there is one. Of processes that try at once, one finds it new. */
flurry_status file_create(const char *path, bool *is_new, flurry_error *error);

/* What follows the last slash, and what follows the last dot in that ("" with no dot). */
const char *path_name(const char *path);
const char *path_extension(const char *path);

/* The absolute form of `path`, taken as relative to the folder that holds the file `beside`.
 * The caller frees it; NULL when memory runs out. */
char *path_beside(const char *beside, const char *path);

/* A user's text as one harmless file name. Whatever could mean something to a file system or a
 * shell becomes %XX, so different texts give different names. The caller frees it. */
char *path_safe_name(const char *name);

#endif
