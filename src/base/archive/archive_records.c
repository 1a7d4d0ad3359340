/* Records of values, in either direction. */
#include "base/archive/archive_file.h"
#include "base/array.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void archive_set_prefix(Archive *archive, const char *prefix) {
    archive->prefix = label_format("%s", prefix);
}

bool archive_begin_record(Archive *archive, const char *name, ValueType type, size_t count) {
    archive->open = (Record){.type = type, .count = count};
    snprintf(archive->open.name, sizeof archive->open.name, "%s%s", archive->prefix.text, name);
    archive->block_count = archive->block_done = 0;
    if (!archive->status && archive_is_reading(archive)) {
        return archive_read_head(archive) && !archive->status;
    }
    if (!archive->status && archive->packer) {
        archive_write_head(archive);
    }
    return !archive->status;
}

static void begin_block(Archive *archive) {
    archive->block_count = archive->open.count < BLOCK_VALUES ? archive->open.count : BLOCK_VALUES;
    archive->block_done = 0;
    archive->open.count -= archive->block_count;
    if (archive->block_count == 0) {
        archive_refuse(archive, archive->open.name);
    } else if (archive_is_reading(archive)) {
        archive_read_block(archive);
    }
}

bool archive_piece(Archive *archive, void *values, size_t count) {
    const bool is_reading = archive_is_reading(archive);
    const size_t width = value_bytes(archive->open.type);
    for (char *next = values; count > 0 && !archive->status && (is_reading || archive->packer);) {
        if (archive->block_done == archive->block_count) {
            begin_block(archive);
            continue;
        }
        const size_t room = archive->block_count - archive->block_done;
        const size_t taken = count < room ? count : room;
        char *held = (char *)archive->block + archive->block_done * width;
        memcpy(is_reading ? next : held, is_reading ? held : next, taken * width);
        next += taken * width;
        count -= taken;
        archive->block_done += taken;
        if (!is_reading && taken == room) {
            archive_write_block(archive);
        }
    }
    return is_reading && !archive->status;
}

bool archive_values(Archive *archive, const char *name, ValueType type, void *values,
                    size_t count) {
    return archive_begin_record(archive, name, type, count) &&
           archive_piece(archive, values, count);
}
