#include "monitors/run_log.h"

#include "base/text.h"

#include <stdlib.h>

void journal_keep_warning(Journal *journal, const char *text) {
    for (size_t index = 0; index < journal->warning_count; index++) {
        if (string_equal(journal->warnings[index], text)) {
            return;
        }
    }
    char *copy = journal->warning_count < MOST_WARNINGS ? string_format("%s", text) : NULL;
    if (copy) {
        journal->warnings[journal->warning_count++] = copy;
    } else {
        journal->unkept_warnings++;
    }
}

static void overhear(void *context, flurry_notice kind, const char *text) {
    Journal *journal = context;
    if (kind == FLURRY_NOTICE_WARNING) {
        journal_keep_warning(journal, text);
    }
    notify(&journal->listener, kind, "%s", text);
}

Notifier journal_listen(Journal *journal, Notifier listener) {
    journal->listener = listener;
    return (Notifier){overhear, journal};
}

void chronicle_add(Chronicle *chronicle, Entry entry) {
    Entry *at = chronicle->at;
    if (chronicle->count == MOST_ENTRIES) {
        chronicle->count /= 2;
        for (size_t index = 1; index < chronicle->count; index++) {
            at[index] = at[2 * index + 1];
        }
        chronicle->spacing = (entry.seconds - at[0].seconds) / (double)chronicle->count;
    }
    const size_t count = chronicle->count;
    const bool is_crowded = count > 1 && entry.seconds - at[count - 2].seconds < chronicle->spacing;
    at[is_crowded ? count - 1 : chronicle->count++] = entry;
}

void journal_note_storm(Journal *journal, const Settings *settings, bool snows, double seconds) {
    Chronicle *storm = &journal->storm;
    const Entry now = {seconds,
                       {[ENTRY_SPEED] = settings->wind.speed,
                        [ENTRY_FROM] = fmod(settings->wind.from + 360, 360),
                        [ENTRY_FALL] = snows ? settings->snow.fall : 0}};
    bool is_new = storm->count == 0;
    for (int index = 0; !is_new && index < ENTRY_VALUES; index++) {
        is_new = now.values[index] != storm->at[storm->count - 1].values[index];
    }
    if (is_new) {
        chronicle_add(storm, now);
    }
}

int journal_zone_slot(Journal *journal, const char *name) {
    for (int slot = 0; slot < ENTRY_VALUES; slot++) {
        char **own = &journal->zone_names[slot];
        *own = *own ? *own : string_format("%s", name);
        if (*own && string_equal(*own, name)) {
            return slot;
        }
    }
    return -1;
}

void journal_free(Journal *journal) {
    for (int slot = 0; slot < ENTRY_VALUES; slot++) {
        free(journal->zone_names[slot]);
    }
    for (size_t index = 0; index < journal->warning_count; index++) {
        free(journal->warnings[index]);
    }
}
