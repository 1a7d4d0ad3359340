#include "report/charts/html.h"

#include "base/base64.h"
#include "base/embedded.h"
#include "base/maths.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

extern const EmbeddedFile page_files[];

static void append_escaped(Text *page, const char *text) {
    for (const char *at = text; *at; at++) {
        if (strchr("<>&\"'", *at)) {
            text_append(page, "&#%d;", *at);
        } else {
            text_append_bytes(page, at, 1);
        }
    }
}

void html_append(Text *page, const char *markup, ...) {
    va_list texts;
    va_start(texts, markup);
    for (const char *gap; (gap = strstr(markup, "{}")); markup = gap + 2) {
        text_append_bytes(page, markup, (size_t)(gap - markup));
        append_escaped(page, va_arg(texts, const char *));
    }
    text_append(page, "%s", markup);
    va_end(texts);
}

void html_begin(Text *page, const char *kind, const char *title) {
    html_append(page,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<meta http-equiv=\"Content-Security-Policy\" "
                "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
                "<link rel=\"icon\" href=\"data:,\">\n<title>{}</title>\n",
                title);
    text_append(page, "<style>\n%s</style>\n", embedded_text(page_files, "page.css"));
    html_append(page, "</head>\n<body>\n<main>\n<p class=\"kind\">{}</p>\n<h1>{}</h1>\n", kind,
                title);
}

void html_end(Text *page) {
    html_append(page, "<footer>Simulated with Flurry {}</footer>\n</main>\n</body>\n</html>\n",
                FLURRY_VERSION);
}

void html_begin_section(Text *page, const char *heading) {
    html_append(page, "<section>\n<h2>{}</h2>\n", heading);
}

void html_end_section(Text *page) {
    html_append(page, "</section>\n");
}

void html_append_tile(Text *page, const char *label, const char *figure, const char *unit,
                      const char *note) {
    html_append(page,
                "<div><span>{}</span><strong>{} <small>{}</small></strong><em>{}</em></div>\n",
                label, figure, unit, note);
}

void html_append_gauge(Text *page, double whole, double part, double full) {
    text_append(page,
                "<td class=\"gauge\"><i style=\"width:%.1f%%\"><i style=\"width:%.1f%%\"></i></i>"
                "</td>",
                whole > 0 ? 100 * whole / full : 0, whole > 0 ? 100 * part / whole : 0);
}

void html_append_png(Text *page, const Text *png) {
    text_append(page, "data:image/png;base64,");
    base64_append(page, png);
}

static Label label_signed(double value, int decimals, const char *plus) {
    char digits[20];
    snprintf(digits, sizeof digits, "%.*f", decimals, fabs(value));
    const bool is_zero = !digits[strspn(digits, "0.")];
    const size_t whole = strspn(digits, "0123456789");
    Label label = label_format("%s", is_zero ? "" : value < 0 ? "−" : plus);
    for (size_t index = 0; digits[index]; index++) {
        const bool begins_group = index > 0 && index < whole && (whole - index) % 3 == 0;
        label = label_format("%s%s%c", label.text, begins_group ? "," : "", digits[index]);
    }
    return label;
}

Label label_fixed(double value, int decimals) {
    return label_signed(value, decimals, "");
}

Label label_change(double value, int decimals) {
    return label_signed(value, decimals, "+");
}
