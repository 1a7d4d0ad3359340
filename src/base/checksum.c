#include "base/checksum.h"

#include <stdio.h>
#include <zlib.h>

uint32_t checksum_extend(uint32_t checksum, const void *bytes, size_t count) {
    return count ? (uint32_t)crc32_z(checksum, bytes, count) : checksum;
}

bool checksum_matches(const char *path, uint64_t count, uint32_t checksum) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    unsigned char block[1 << 16];
    uint32_t found = 0;
    for (size_t got = 1; count > 0 && got > 0; count -= got) {
        got = fread(block, 1, count < sizeof block ? count : sizeof block, file);
        found = checksum_extend(found, block, got);
    }
    fclose(file);
    return count == 0 && found == checksum;
}
