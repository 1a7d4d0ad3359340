#include "viewer/notices.h"

#include "base/maths.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static const double lifetime = 3;
static const double fading_time = 0.5;

static void drop(Notices *notices, int index) {
    notices->count--;
    memmove(&notices->items[index], &notices->items[index + 1],
            (size_t)(notices->count - index) * sizeof(Notice));
}

PRINTF_LIKE(2, 3) static void post(Notices *notices, const char *format, ...) {
    Notice notice = {0};
    FORMAT_INTO(notice.text, format);
    fprintf(stderr, "%s\n", notice.text);

    const size_t subject_length = strcspn(notice.text, ":") + 1;
    for (int index = notices->count - 1; index >= 0; index--) {
        if (strncmp(notices->items[index].text, notice.text, subject_length) == 0) {
            drop(notices, index);
        }
    }
    if (notices->count == MOST_NOTICES) {
        drop(notices, 0);
    }
    notices->items[notices->count++] = notice;
    notices->has_posted = true;
}

void notices_hear(void *context, const flurry_event *event) {
    const char *name = event->name;
    if (string_equal(name, "notice")) {
        post(context, "%s", event->subject);
    } else if (string_equal(name, "feature_on") || string_equal(name, "feature_off")) {
        post(context, "%s: %s", event->subject, name + strlen("feature_"));
    } else if (string_equal(name, "spawned") || string_equal(name, "removed")) {
        post(context, "%s: %s", name, event->subject);
    } else if (string_equal(name, "deeper") || string_equal(name, "shallower")) {
        post(context, "%s: %s than %g m", event->subject, name, event->value);
    }
}

void notices_age(Notices *notices, double seconds) {
    for (int index = notices->count - 1; index >= 0; index--) {
        notices->items[index].age += seconds;
        if (notices->items[index].age >= lifetime) {
            drop(notices, index);
        }
    }
}

double notices_faded(const Notices *notices) {
    const double age = notices->count > 0 ? notices->items[notices->count - 1].age : lifetime;
    return clamp(1 - (lifetime - age) / fading_time, 0, 1);
}
