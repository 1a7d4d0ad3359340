/* A checkpoint's records in memory, to be altered and written back. An index wraps round. */
#ifndef HARNESS_RECORDS_H
#define HARNESS_RECORDS_H

#include "base/archive/archive.h"

typedef struct HeldRecord {
    char name[256];
    ValueType type;
    Text values;
    bool is_dropped;
} HeldRecord;

typedef struct Records {
    HeldRecord *at;
    size_t count;
} Records;

flurry_status records_read(const char *path, Records *records, flurry_error *error);
Records records_copy(const Records *records);
void records_free(Records *records);

/* NULL if there is none. */
HeldRecord *records_find(const Records *records, const char *name);

/* An integer takes the nearest value that 64 bits hold, cut to its own width. */
void record_set(HeldRecord *record, size_t index, double number);
void record_overwrite(HeldRecord *record, size_t index, const char *bytes);
void record_resize(HeldRecord *record, size_t count);

/* A file as docs/checkpoints.md describes it, with nothing compressed and no checksum yet. */
Text records_encode(const Records *records);
void records_seal(Text *file);

#endif
