#include "base/scroll.h"

#include "base/checksum.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static flurry_status name(Scroll *scroll, const char *path, flurry_error *error) {
    *scroll = (Scroll){.draft = {string_format("%s", path), string_format("%s.part", path)}};
    return scroll->draft.path && scroll->draft.part ? FLURRY_OK : FAIL_MEMORY(error);
}

static flurry_status blame(const Scroll *scroll, flurry_error *error) {
    return FAIL_WRITE(error, scroll->draft.path, strerror(errno));
}

static flurry_status start_empty(const Scroll *scroll, flurry_error *error) {
    FILE *file = fopen(scroll->draft.part, "wb");
    return file && fclose(file) == 0 ? FLURRY_OK : blame(scroll, error);
}

flurry_status scroll_begin(Scroll *scroll, const char *path, flurry_error *error) {
    TRY(name(scroll, path, error));
    return start_empty(scroll, error);
}

static flurry_status copy_committed(const Scroll *scroll, uint64_t bytes, flurry_error *error) {
    FILE *file = fopen(scroll->draft.path, "rb");
    if (!file) {
        return blame(scroll, error);
    }
    flurry_status status = FLURRY_OK;
    char block[1 << 16];
    for (size_t count = 0; !status && bytes > 0; bytes -= count) {
        count = fread(block, 1, bytes < sizeof block ? bytes : sizeof block, file);
        status = count ? draft_append(&scroll->draft, block, count, error) : blame(scroll, error);
    }
    fclose(file);
    return status;
}

flurry_status scroll_resume(Scroll *scroll, const char *path, Bookmark mark, flurry_error *error) {
    TRY(name(scroll, path, error));
    if (checksum_matches(scroll->draft.part, mark.bytes, mark.checksum)) {
        scroll->end = mark;
        scroll->is_needed = true;
        return truncate(scroll->draft.part, (off_t)mark.bytes) == 0 ? FLURRY_OK
                                                                    : blame(scroll, error);
    }
    TRY(start_empty(scroll, error));
    if (checksum_matches(path, mark.bytes, mark.checksum)) {
        TRY(copy_committed(scroll, mark.bytes, error));
        scroll->end = mark;
    }
    return FLURRY_OK;
}

flurry_status scroll_append(Scroll *scroll, const Text *text, flurry_error *error) {
    TRY(draft_append_text(&scroll->draft, text, error));
    scroll->end = (Bookmark){scroll->end.bytes + text->length,
                             checksum_extend(scroll->end.checksum, text->data, text->length)};
    return FLURRY_OK;
}

flurry_status scroll_secure(Scroll *scroll, flurry_error *error) {
    TRY(draft_sync(&scroll->draft, error));
    scroll->is_needed = true;
    return FLURRY_OK;
}

void scroll_release(Scroll *scroll) {
    if (scroll->is_needed) {
        free(scroll->draft.part);
        scroll->draft.part = NULL;
    }
    draft_release(&scroll->draft);
    *scroll = (Scroll){0};
}
