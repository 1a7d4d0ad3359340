/* Looking a model's file over before an importer gets it, which would take what is left of one for
 * the whole, and a byte-order mark for part of the first line. */
#ifndef IO_MESH_FILE_H
#define IO_MESH_FILE_H

#include "base/text.h"

/* Fails for a file that cannot be read, or that stops short of where its format says it ends. An
 * OBJ that is cut between two lines cannot be told from a whole one. A file with a byte-order mark
 * is put into `decoded` as plain UTF-8; for any other that stays empty. */
flurry_status mesh_file_check(const char *path, Text *decoded, flurry_error *error);

/* Reads a whole file, as plain UTF-8 if it has a byte-order mark. */
flurry_status mesh_file_read(const char *path, size_t most_bytes, Text *text, flurry_error *error);

/* Fails unless the text starts and ends as IFC does. */
flurry_status mesh_file_check_ifc(const char *path, const Text *text, flurry_error *error);

/* Refuses more than a file may hold. */
flurry_status mesh_file_check_count(const char *path, size_t triangles, flurry_error *error);

#endif
