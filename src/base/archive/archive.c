#include "base/archive/archive_file.h"
#include "base/array.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

size_t value_bytes(ValueType type) {
    static const size_t bytes[] = {[VALUE_U8] = 1,   [VALUE_U16] = 2,
                                   [VALUE_I32] = 4,  [VALUE_U32] = 4,
                                   [VALUE_I64] = 8,  [VALUE_U64] = 8,
                                   [VALUE_F32] = 4,  [VALUE_F64] = 8,
                                   [VALUE_FLAG] = 1, [VALUE_TEXT] = sizeof(char *)};
    return bytes[type];
}

Archive *archive_new(const char *path) {
    Archive *archive = calloc(1, sizeof *archive);
    if (!archive) {
        return NULL;
    }
    archive->path = string_format("%s", path);
    archive->planes = malloc(BLOCK_BYTES);
    archive->packed = malloc(BLOCK_BYTES);
    archive->block = malloc(BLOCK_BYTES);
    if (!archive->path || !archive->planes || !archive->packed || !archive->block) {
        archive_close(archive);
        return NULL;
    }
    return archive;
}

flurry_status archive_hand_over(Archive *made, Archive **archive, flurry_error *error) {
    const flurry_status status = made ? archive_check(made, error) : FAIL_MEMORY(error);
    if (status) {
        archive_close(made);
    }
    *archive = status ? NULL : made;
    return status;
}

void archive_close(Archive *archive) {
    if (!archive) {
        return;
    }
    if (archive->file) {
        fclose(archive->file);
    }
    for (size_t index = 0; index < archive->room_count; index++) {
        free(archive->rooms[index]);
    }
    ZSTD_freeDCtx(archive->unpacker);
    ZSTD_freeCCtx(archive->packer);
    draft_release(&archive->draft);
    text_free(&archive->unwritten);
    free((void *)archive->rooms);
    free(archive->records);
    free(archive->block);
    free(archive->packed);
    free(archive->planes);
    free(archive->path);
    free(archive);
}

bool archive_is_reading(const Archive *archive) {
    return archive->file != NULL;
}

const char *archive_path(const Archive *archive) {
    return archive->path;
}

flurry_status archive_check(const Archive *archive, flurry_error *error) {
    return archive->status ? FAIL(error, archive->status, "%s", archive->error.message) : FLURRY_OK;
}

void archive_fail(Archive *archive, flurry_status status, const char *format, ...) {
    if (!archive->status) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(archive->error.message, sizeof archive->error.message, format, arguments);
        va_end(arguments);
        archive->status = status;
    }
}

void archive_refuse(Archive *archive, const char *name) {
    archive_fail(archive, FLURRY_BAD_INPUT,
                 "%s: the checkpoint is damaged: no run could have written its \"%s\"",
                 archive->path, name);
}

void *archive_room(Archive *archive, size_t count, size_t item_bytes) {
    void *room = archive->status ? NULL : array_new(count, item_bytes);
    if (!room || !ARRAY_RESERVE(archive->rooms, archive->room_capacity, archive->room_count + 1)) {
        free(room);
        archive_fail(archive, FLURRY_NO_RESOURCES, "out of memory");
        return NULL;
    }
    return archive->rooms[archive->room_count++] = room;
}

bool archive_begin_record(Archive *archive, const char *name, ValueType type, size_t count) {
    archive->open = (Record){.type = type, .count = count};
    snprintf(archive->open.name, sizeof archive->open.name, "%s", name);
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

void archive_note(Archive *archive, flurry_status status, const flurry_error *cause) {
    if (status) {
        archive_fail(archive, status, "%s: %s", archive_path(archive), cause->message);
    }
}
