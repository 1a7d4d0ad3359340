#include "base/checksum.h"

#include "base/file.h"

#include <stdio.h>
#include <zlib.h>

uint32_t checksum_extend(uint32_t checksum, const void *bytes, size_t count) {
    return count ? (uint32_t)crc32_z(checksum, bytes, count) : checksum;
}

/* Of up to `*count` bytes, from which it takes those that it has read. */
static bool sum_file(const char *path, uint64_t *count, uint32_t *checksum) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    unsigned char block[1 << 16];
    *checksum = 0;
    for (size_t got = 1; *count > 0 && got > 0; *count -= got) {
        got = fread(block, 1, *count < sizeof block ? *count : sizeof block, file);
        *checksum = checksum_extend(*checksum, block, got);
    }
    const bool is_read = !ferror(file);
    fclose(file);
    return is_read;
}

bool checksum_of_file(const char *path, uint32_t *checksum) {
    uint64_t count = UINT64_MAX;
    return file_check_readable(path, NULL) == FLURRY_OK && sum_file(path, &count, checksum);
}

bool checksum_matches(const char *path, uint64_t count, uint32_t checksum) {
    uint32_t found = 0;
    return sum_file(path, &count, &found) && count == 0 && found == checksum;
}
