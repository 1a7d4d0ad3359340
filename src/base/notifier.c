#include "base/notifier.h"

#include <stdarg.h>
#include <stdio.h>

void notify(const Notifier *notifier, flurry_notice kind, const char *format, ...) {
    if (!notifier->function) {
        return;
    }
    char text[sizeof(flurry_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    notifier->function(notifier->context, kind, text);
}
