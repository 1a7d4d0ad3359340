/* Whether a model's file is all there. Assimp would take what is left of one for the whole, or
 * blame something else. */
#ifndef IO_MESH_ENDING_H
#define IO_MESH_ENDING_H

#include "base/error.h"

/* Fails for a file that cannot be read, or that stops short of where its format says it ends. An
 * OBJ that is cut between two lines cannot be told from a whole one. */
flurry_status mesh_check_ending(const char *path, flurry_error *error);

#endif
