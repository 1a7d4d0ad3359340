#include "base/archive/archive_file.h"
#include "base/array.h"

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
        FORMAT_INTO(archive->error.message, format);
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

void archive_note(Archive *archive, flurry_status status, const flurry_error *cause) {
    if (status) {
        archive_fail(archive, status, "%s: %s", archive_path(archive), cause->message);
    }
}
