#include "base/archive/archive_file.h"
#include "base/array.h"
#include "base/checksum.h"
#include "base/file.h"
#include "base/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { HEAD_BYTES = MAGIC_BYTES + sizeof(uint32_t), CHECKSUM_BYTES = sizeof(uint32_t) };

static void call_damaged(Archive *archive, const char *how) {
    archive_fail(archive, FLURRY_BAD_INPUT, "%s: the checkpoint is damaged: %s", archive->path,
                 how);
}

static bool get(Archive *archive, void *bytes, size_t count) {
    if (!archive->status && fread(bytes, 1, count, archive->file) != count) {
        call_damaged(archive, ferror(archive->file) ? strerror(errno) : "it is cut short");
    }
    return !archive->status;
}

static uint64_t get_number(Archive *archive, size_t width) {
    unsigned char bytes[sizeof(uint64_t)];
    uint64_t number = 0;
    for (size_t index = get(archive, bytes, width) ? width : 0; index-- > 0;) {
        number = number << 8 | bytes[index];
    }
    return number;
}

static void go_to(Archive *archive, int64_t offset) {
    if (fseeko(archive->file, offset, SEEK_SET) != 0) {
        call_damaged(archive, strerror(errno));
    }
}

/* Returns where the records end. The version is believed only once the checksum is. */
static int64_t check_whole(Archive *archive) {
    char magic[MAGIC_BYTES];
    if (get(archive, magic, sizeof magic) && memcmp(magic, ARCHIVE_MAGIC, sizeof magic) != 0) {
        archive_fail(archive, FLURRY_BAD_INPUT, "%s: is damaged, or is not a checkpoint",
                     archive->path);
    }
    const uint64_t version = get_number(archive, sizeof(uint32_t));
    const int64_t end =
        fseeko(archive->file, -CHECKSUM_BYTES, SEEK_END) == 0 ? ftello(archive->file) : 0;
    const uint64_t stated = get_number(archive, CHECKSUM_BYTES);
    if (!archive->status &&
        (end < HEAD_BYTES || !checksum_matches(archive->path, (uint64_t)end, (uint32_t)stated))) {
        call_damaged(archive, "it has been cut short or altered");
    }
    if (version > ARCHIVE_VERSION) {
        archive_fail(archive, FLURRY_BAD_INPUT,
                     "%s: format %llu needs a newer Flurry; this one reads up to format %d",
                     archive->path, (unsigned long long)version, ARCHIVE_VERSION);
    }
    return end;
}

/* A type that this release does not know can still be stepped over. */
static void list_record(Archive *archive, Record *record, int64_t end) {
    *record = (Record){0};
    get(archive, record->name, get_number(archive, 1));
    record->type = (ValueType)get_number(archive, 1);
    record->count = get_number(archive, sizeof(uint64_t));
    int64_t place = record->offset = ftello(archive->file);
    for (uint64_t done = 0; done < record->count && place <= end && !archive->status;
         done += BLOCK_VALUES) {
        place += (int64_t)(sizeof(uint32_t) + get_number(archive, sizeof(uint32_t)));
        go_to(archive, place);
    }
    if (place > end) {
        call_damaged(archive, "a record runs past its end");
    }
}

static int compare_records(const void *a, const void *b) {
    return strcmp(((const Record *)a)->name, ((const Record *)b)->name);
}

static void list_records(Archive *archive, int64_t end) {
    go_to(archive, HEAD_BYTES);
    while (!archive->status && ftello(archive->file) < end) {
        if (archive->record_count == MOST_RECORDS) {
            call_damaged(archive, "it has too many records");
        } else if (ARRAY_RESERVE(archive->records, archive->record_capacity,
                                 archive->record_count + 1)) {
            list_record(archive, &archive->records[archive->record_count++], end);
        } else {
            archive->status = FAIL_MEMORY(&archive->error);
        }
    }
    if (archive->record_count > 0) {
        qsort(archive->records, archive->record_count, sizeof(Record), compare_records);
    }
}

static void read_index(Archive *archive) {
    archive->unpacker = ZSTD_createDCtx();
    if (!archive->unpacker) {
        archive->status = FAIL_MEMORY(&archive->error);
    } else if (path_exists(archive->path) && file_stamp(archive->path).bytes == 0) {
        call_damaged(archive, "it is empty");
    } else {
        archive->status = file_check_readable(archive->path, &archive->error);
    }
    archive->file = archive->status ? NULL : fopen(archive->path, "rb");
    if (archive->file) {
        list_records(archive, check_whole(archive));
    } else {
        archive_fail(archive, FLURRY_BAD_INPUT, "%s: cannot be read: %s", archive->path,
                     strerror(errno));
    }
}

flurry_status archive_open(const char *path, Archive **archive, flurry_error *error) {
    Archive *made = archive_new(path);
    if (made) {
        read_index(made);
    }
    return archive_hand_over(made, archive, error);
}

static const Record *find(const Archive *archive, const char *prefix, const char *name) {
    Record key;
    snprintf(key.name, sizeof key.name, "%s%s", prefix, name);
    return archive->record_count
               ? bsearch(&key, archive->records, archive->record_count, sizeof key, compare_records)
               : NULL;
}

uint64_t archive_count(const Archive *archive, const char *name) {
    const Record *record = archive->status ? NULL : find(archive, archive->prefix.text, name);
    return record ? record->count : 0;
}

static bool get_block(Archive *archive, unsigned char *values, size_t count, size_t width) {
    const size_t bytes = count * width;
    const size_t packed = get_number(archive, sizeof(uint32_t));
    if (packed > bytes ||
        !get(archive, packed == bytes ? archive->planes : archive->packed, packed) ||
        (packed < bytes && ZSTD_decompressDCtx(archive->unpacker, archive->planes, bytes,
                                               archive->packed, packed) != bytes)) {
        return false;
    }
    for (size_t plane = 0; plane < width; plane++) {
        const unsigned char *restrict from = archive->planes + plane * count;
        unsigned char *restrict to = values + byte_place(plane, width);
        for (size_t index = 0; index < count; index++) {
            to[index * width] = from[index];
        }
    }
    return true;
}

void archive_read_block(Archive *archive) {
    if (!get_block(archive, archive->block, archive->block_count,
                   value_bytes(archive->open.type))) {
        archive_refuse(archive, archive->open.name);
    }
}

bool archive_read_head(Archive *archive) {
    const Record *wanted = &archive->open;
    const Record *record = find(archive, "", wanted->name);
    if (record && (record->type != wanted->type || record->count != wanted->count)) {
        archive_refuse(archive, wanted->name);
    } else if (record) {
        go_to(archive, record->offset);
    }
    return record != NULL;
}
