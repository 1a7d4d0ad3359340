/* What the archive's reader and writer share. */
#ifndef BASE_ARCHIVE_ARCHIVE_FILE_H
#define BASE_ARCHIVE_ARCHIVE_FILE_H

#include "base/archive/archive.h"
#include "base/draft.h"
#include "base/limits.h"

#include <stdio.h>
#include <zstd.h>

#define ARCHIVE_MAGIC "FLURRYCP"

enum {
    MAGIC_BYTES = sizeof ARCHIVE_MAGIC - 1,
    LONGEST_NAME = 255,
    BLOCK_VALUES = 1 << 18,
    BLOCK_BYTES = BLOCK_VALUES * sizeof(uint64_t)
};

typedef struct Record {
    char name[LONGEST_NAME + 1];
    ValueType type;
    uint64_t count;
    int64_t offset; /* of its first block */
} Record;

struct Archive {
    char *path;
    Label prefix;
    flurry_status status;
    flurry_error error;
    unsigned char *planes, *packed; /* a block, before and after compression */
    Record open; /* the record in hand, with the count of its values that are in no block yet */
    unsigned char *block; /* its values that have been read or are to be written together */
    size_t block_count, block_done;
    void **rooms;
    size_t room_count, room_capacity;

    FILE *file; /* NULL unless it is being read */
    ZSTD_DCtx *unpacker;
    Record *records; /* by name */
    size_t record_count, record_capacity;

    Draft draft;
    ZSTD_CCtx *packer; /* NULL if it is blank */
    Text unwritten;
    uint32_t checksum;
};

/* NULL without memory. */
Archive *archive_new(const char *path);

/* Hands the archive over or, if it has failed, closes it and says why. */
flurry_status archive_hand_over(Archive *made, Archive **archive, flurry_error *error);

/* Where in a value of that many bytes lies the byte of that significance. */
static inline size_t byte_place(size_t significance, size_t width) {
    return *(const unsigned char *)&(uint16_t){1} ? significance : width - 1 - significance;
}

/* These are for `open`, and for `block`. */
void archive_write_head(Archive *archive);
void archive_write_block(Archive *archive);
bool archive_read_head(Archive *archive); /* false if there is no such record */
void archive_read_block(Archive *archive);

#endif
