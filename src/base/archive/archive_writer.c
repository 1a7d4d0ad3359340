#include "base/archive/archive_file.h"
#include "base/checksum.h"

#include <string.h>

/* Higher levels gain a few per cent on fields of floats, for several times the time. */
enum { COMPRESSION_LEVEL = 1 };

static void flush(Archive *archive) {
    Text *unwritten = &archive->unwritten;
    if (!archive->status) {
        archive->status = draft_append_text(&archive->draft, unwritten, &archive->error);
    }
    unwritten->length = 0;
}

static void put(Archive *archive, const void *bytes, size_t count) {
    archive->checksum = checksum_extend(archive->checksum, bytes, count);
    text_append_bytes(&archive->unwritten, bytes, count);
    if (archive->unwritten.length >= BLOCK_BYTES) {
        flush(archive);
    }
}

static void put_number(Archive *archive, uint64_t number, size_t width) {
    unsigned char bytes[sizeof number];
    for (size_t index = 0; index < width; index++) {
        bytes[index] = (unsigned char)(number >> 8 * index);
    }
    put(archive, bytes, width);
}

/* The bytes of one significance go together, as the high ones of neighbours are much alike. */
void archive_write_block(Archive *archive) {
    const unsigned char *values = archive->block;
    const size_t count = archive->block_count;
    const size_t width = value_bytes(archive->open.type);
    for (size_t plane = 0; plane < width; plane++) {
        const unsigned char *restrict from = values + byte_place(plane, width);
        unsigned char *restrict to = archive->planes + plane * count;
        for (size_t index = 0; index < count; index++) {
            to[index] = from[index * width];
        }
    }
    const size_t bytes = count * width;
    const size_t packed = ZSTD_compressCCtx(archive->packer, archive->packed, bytes - 1,
                                            archive->planes, bytes, COMPRESSION_LEVEL);
    const bool shrinks = !ZSTD_isError(packed);
    put_number(archive, shrinks ? packed : bytes, sizeof(uint32_t));
    put(archive, shrinks ? archive->packed : archive->planes, shrinks ? packed : bytes);
}

void archive_write_head(Archive *archive) {
    const Record *record = &archive->open;
    put_number(archive, strlen(record->name), 1);
    put(archive, record->name, strlen(record->name));
    put_number(archive, record->type, 1);
    put_number(archive, record->count, sizeof(uint64_t));
}

flurry_status archive_create_blank(Archive **archive, flurry_error *error) {
    return archive_hand_over(archive_new("the checkpoint"), archive, error);
}

flurry_status archive_create(const char *path, Archive **archive, flurry_error *error) {
    Archive *made = archive_new(path);
    if (made) {
        made->packer = ZSTD_createCCtx();
        made->status = made->packer ? draft_begin(&made->draft, path, &made->error)
                                    : FAIL_MEMORY(&made->error);
        put(made, ARCHIVE_MAGIC, MAGIC_BYTES);
        put_number(made, ARCHIVE_VERSION, sizeof(uint32_t));
    }
    return archive_hand_over(made, archive, error);
}

flurry_status archive_commit(Archive *archive, const char *previous, flurry_error *error) {
    put_number(archive, archive->checksum, sizeof(uint32_t));
    flush(archive);
    TRY(archive_check(archive, error));
    return draft_commit_keeping(&archive->draft, previous, error);
}
