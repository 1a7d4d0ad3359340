#include "fuzz/harness/records.h"

#include "base/archive/archive_file.h"
#include "base/array.h"
#include "base/checksum.h"
#include "fuzz/target.h"

#include <string.h>

static size_t count_of(const HeldRecord *record) {
    return record->values.length / value_bytes(record->type);
}

void record_resize(HeldRecord *record, size_t count) {
    static const char zeros[4096];
    const size_t bytes = count * value_bytes(record->type);
    while (record->values.length <= bytes) {
        text_append_bytes(&record->values, zeros, sizeof zeros);
    }
    record->values.length = bytes;
}

flurry_status records_read(const char *path, Records *records, flurry_error *error) {
    Archive *archive = NULL;
    TRY(archive_open(path, &archive, error));
    *records = (Records){array_new(archive->record_count, sizeof(HeldRecord)), 0};
    for (; records->at && records->count < archive->record_count; records->count++) {
        const Record *listed = &archive->records[records->count];
        HeldRecord *record = &records->at[records->count];
        memcpy(record->name, listed->name, sizeof record->name);
        record->type = listed->type;
        record_resize(record, listed->count);
        archive_values(archive, record->name, record->type, record->values.data, listed->count);
    }
    const flurry_status status = archive_check(archive, error);
    archive_close(archive);
    return status;
}

Records records_copy(const Records *records) {
    const Records copy = {array_new(records->count, sizeof(HeldRecord)), records->count};
    fuzz_require(copy.at, "out of memory\n");
    for (size_t index = 0; index < copy.count; index++) {
        const Text *values = &records->at[index].values;
        copy.at[index] = records->at[index];
        copy.at[index].values = (Text){0};
        text_append_bytes(&copy.at[index].values, values->data, values->length);
    }
    return copy;
}

void records_free(Records *records) {
    for (size_t index = 0; index < records->count; index++) {
        text_free(&records->at[index].values);
    }
    free(records->at);
}

HeldRecord *records_find(const Records *records, const char *name) {
    for (size_t index = 0; index < records->count; index++) {
        if (string_equal(records->at[index].name, name)) {
            return &records->at[index];
        }
    }
    return NULL;
}

void record_set(HeldRecord *record, size_t index, double number) {
    if (count_of(record) == 0) {
        return;
    }
    const size_t width = value_bytes(record->type);
    char *value = record->values.data + index % count_of(record) * width;
    if (record->type == VALUE_F64) {
        memcpy(value, &number, width);
    } else if (record->type == VALUE_F32) {
        memcpy(value, &(float){(float)number}, width);
    } else {
        const uint64_t whole = (uint64_t)(int64_t)fmin(fmax(number, -0x1p63), 0x1p63 - 1024);
        for (size_t significance = 0; significance < width; significance++) {
            value[byte_place(significance, width)] = (char)(whole >> 8 * significance);
        }
    }
}

void record_overwrite(HeldRecord *record, size_t index, const char *bytes) {
    for (; record->values.length > 0 && *bytes; bytes++, index++) {
        record->values.data[index % record->values.length] = *bytes;
    }
}

static void put_number(Text *file, uint64_t number, size_t width) {
    for (size_t significance = 0; significance < width; significance++) {
        text_append_bytes(file, &(char){(char)(number >> 8 * significance)}, 1);
    }
}

static void put_block(Text *file, const char *values, size_t count, size_t width) {
    put_number(file, count * width, sizeof(uint32_t));
    text_append_bytes(file, values, count * width);
    char *block = file->data + file->length - count * width;
    for (size_t plane = 0; plane < width; plane++) {
        for (size_t index = 0; index < count; index++) {
            *block++ = values[index * width + byte_place(plane, width)];
        }
    }
}

Text records_encode(const Records *records) {
    Text file = {0};
    text_append(&file, ARCHIVE_MAGIC);
    put_number(&file, ARCHIVE_VERSION, sizeof(uint32_t));
    for (const HeldRecord *record = records->at; record < records->at + records->count; record++) {
        if (record->is_dropped) {
            continue;
        }
        const size_t count = count_of(record);
        const size_t width = value_bytes(record->type);
        text_append(&file, "%c%s%c", (int)strlen(record->name), record->name, (int)record->type);
        put_number(&file, count, sizeof(uint64_t));
        for (size_t first = 0; first < count; first += BLOCK_VALUES) {
            put_block(&file, record->values.data + first * width,
                      count - first < BLOCK_VALUES ? count - first : BLOCK_VALUES, width);
        }
    }
    return file;
}

void records_seal(Text *file) {
    put_number(file, checksum_extend(0, file->data, file->length), sizeof(uint32_t));
}
