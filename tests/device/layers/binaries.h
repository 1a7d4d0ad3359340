/* Programs that one process has built, kept for the next in the folder that TEST_BINARIES names. */
#ifndef LAYERS_BINARIES_H
#define LAYERS_BINARIES_H

#include "layer.h"

#pragma GCC visibility push(hidden)

/* `key` is all that the program was made from. NULL if none has been kept. */
cl_program binary_load(cl_context context, cl_device_id device, const char *key,
                       const char *options);

/* Does nothing without that folder, or the first time that it is given a key. */
void binary_keep(cl_program program, const char *key);

#pragma GCC visibility pop

#endif
