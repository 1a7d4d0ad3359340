/* CRC-32, as zip and PNG have it. */
#ifndef BASE_CHECKSUM_H
#define BASE_CHECKSUM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* That of no bytes is 0. */
uint32_t checksum_extend(uint32_t checksum, const void *bytes, size_t count);

/* False if it cannot be read. */
bool checksum_of_file(const char *path, uint32_t *checksum);

/* Whether a file can be read, and its first `count` bytes have that checksum. */
bool checksum_matches(const char *path, uint64_t count, uint32_t checksum);

#endif
