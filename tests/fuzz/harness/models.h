/* For the targets whose input is a model's file. */
#ifndef FUZZ_HARNESS_MODELS_H
#define FUZZ_HARNESS_MODELS_H

#include <stddef.h>
#include <stdint.h>

/* Reads it as a file of that name. What is accepted must be a sound mesh. */
void fuzz_model(const char *name, const uint8_t *bytes, size_t count);

#endif
