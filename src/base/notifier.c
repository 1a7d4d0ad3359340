#include "base/notifier.h"

#include <stdio.h>

void notify(const Notifier *notifier, flurry_notice kind, const char *format, ...) {
    if (!notifier || !notifier->function) {
        return;
    }
    char text[sizeof(flurry_error)];
    FORMAT_INTO(text, format);
    notifier->function(notifier->context, kind, text);
}
