#include "monitors/run_log.h"

#include "base/text.h"

#include <stdlib.h>

void run_log_keep_warning(RunLog *run_log, const char *text) {
    for (size_t index = 0; index < run_log->warning_count; index++) {
        if (string_equal(run_log->warnings[index], text)) {
            return;
        }
    }
    char *copy = run_log->warning_count < MOST_WARNINGS ? string_format("%s", text) : NULL;
    if (copy) {
        run_log->warnings[run_log->warning_count++] = copy;
    } else {
        run_log->unkept_warnings++;
    }
}

static void overhear(void *context, flurry_notice kind, const char *text) {
    RunLog *run_log = context;
    if (kind == FLURRY_NOTICE_WARNING) {
        run_log_keep_warning(run_log, text);
    }
    notify(&run_log->listener, kind, "%s", text);
}

Notifier run_log_listen(RunLog *run_log, Notifier listener) {
    run_log->listener = listener;
    return (Notifier){overhear, run_log};
}

void time_series_add(TimeSeries *time_series, Entry entry) {
    Entry *at = time_series->at;
    if (time_series->count == MOST_ENTRIES) {
        time_series->count /= 2;
        for (size_t index = 1; index < time_series->count; index++) {
            at[index] = at[2 * index + 1];
        }
        time_series->spacing = (entry.seconds - at[0].seconds) / (double)time_series->count;
    }
    const size_t count = time_series->count;
    const bool is_crowded =
        count > 1 && entry.seconds - at[count - 2].seconds < time_series->spacing;
    at[is_crowded ? count - 1 : time_series->count++] = entry;
}

void run_log_note_storm(RunLog *run_log, const Settings *settings, bool snows, double seconds) {
    TimeSeries *storm = &run_log->storm;
    const Entry now = {seconds,
                       {[ENTRY_SPEED] = settings->wind.speed,
                        [ENTRY_FROM] = fmod(settings->wind.from + 360, 360),
                        [ENTRY_FALL] = snows ? settings->snow.fall : 0}};
    bool is_new = storm->count == 0;
    for (int index = 0; !is_new && index < ENTRY_VALUES; index++) {
        is_new = now.values[index] != storm->at[storm->count - 1].values[index];
    }
    if (is_new) {
        time_series_add(storm, now);
    }
}

int run_log_zone_slot(RunLog *run_log, const char *name) {
    for (int slot = 0; slot < ENTRY_VALUES; slot++) {
        char **own = &run_log->zone_names[slot];
        *own = *own ? *own : string_format("%s", name);
        if (*own && string_equal(*own, name)) {
            return slot;
        }
    }
    return -1;
}

void run_log_free(RunLog *run_log) {
    for (int slot = 0; slot < ENTRY_VALUES; slot++) {
        free(run_log->zone_names[slot]);
    }
    for (size_t index = 0; index < run_log->warning_count; index++) {
        free(run_log->warnings[index]);
    }
}
