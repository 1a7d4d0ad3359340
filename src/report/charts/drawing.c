#include "report/charts/drawing.h"

#include "base/png_file.h"
#include "report/charts/html.h"

#include <cairo-svg.h>
#include <glib.h>
#include <math.h>
#include <string.h>

static cairo_t *begin(Drawing *drawing, cairo_surface_t *surface, double width, double height) {
    *drawing = (Drawing){.cairo = cairo_create(surface), .width = width, .height = height};
    cairo_surface_destroy(surface);
    cairo_set_line_join(drawing->cairo, CAIRO_LINE_JOIN_ROUND);
    return drawing->cairo;
}

static void release(Drawing *drawing) {
    cairo_destroy(drawing->cairo);
    text_free(&drawing->svg);
    text_free(&drawing->description);
}

cairo_t *drawing_begin_png(Drawing *drawing, double width, double height) {
    cairo_t *cairo = begin(drawing,
                           cairo_image_surface_create(CAIRO_FORMAT_RGB24, round(width * PNG_SCALE),
                                                      round(height * PNG_SCALE)),
                           width, height);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    cairo_scale(cairo, PNG_SCALE, PNG_SCALE);
    return cairo;
}

static cairo_status_t collect(void *text, const unsigned char *bytes, unsigned count) {
    text_append_bytes(text, bytes, count);
    return ((Text *)text)->failed ? CAIRO_STATUS_NO_MEMORY : CAIRO_STATUS_SUCCESS;
}

flurry_status drawing_end_png(Drawing *drawing, const char *path, flurry_error *error) {
    cairo_surface_t *image = cairo_get_target(drawing->cairo);
    cairo_surface_flush(image);
    const flurry_status status =
        drawing->failed || cairo_status(drawing->cairo)
            ? FAIL_MEMORY(error)
            : png_file_write_chart(path, (const uint32_t *)cairo_image_surface_get_data(image),
                                   cairo_image_surface_get_width(image),
                                   cairo_image_surface_get_height(image), error);
    release(drawing);
    return status;
}

cairo_t *drawing_begin_svg(Drawing *drawing, double width, double height) {
    return begin(drawing,
                 cairo_svg_surface_create_for_stream(collect, &drawing->svg, width, height), width,
                 height);
}

void drawing_describe(Drawing *drawing, const char *words) {
    if (words) {
        text_append(&drawing->description, "%s%s", drawing->description.length ? "; " : "", words);
    }
}

void drawing_describe_marks(Drawing *drawing, const Marks *marks) {
    for (const Mark *mark = marks->at; mark < marks->at + marks->count; mark++) {
        if (mark == marks->at || !string_equal(mark->name, mark[-1].name)) {
            drawing_describe(drawing, mark->name);
        }
    }
}

/* Cairo's six decimals would be half of a page's bytes. */
static void append_coordinates(Text *page, const char *numbers) {
    while (*numbers) {
        const size_t whole = strcspn(numbers, ".");
        const size_t fraction = strspn(numbers + whole, ".0123456789");
        text_append_bytes(page, numbers, whole + MIN(fraction, strlen(".00")));
        numbers += whole + fraction;
    }
}

/* Cairo's ids recur in every figure, and some count the surfaces that the process has made. So each
 * becomes the figure's own number and its place in `ids`. Returns what follows it. */
static char *append_id(Text *page, size_t figure, GPtrArray *ids, char *start) {
    const size_t length = strcspn(start, ")");
    char *id = g_strndup(start, length);
    guint index = ids->len;
    if (g_ptr_array_find_with_equal_func(ids, id, g_str_equal, &index)) {
        g_free(id);
    } else {
        g_ptr_array_add(ids, id);
    }
    text_append(page, "f%zx-%u", figure, index);
    return start + length;
}

/* Cairo writes no text, so quotation marks only ever enclose the values of attributes. */
static void append_elements(Text *page, const char *svg) {
    const size_t figure = page->length;
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    char **parts = g_strsplit_set(svg, "\"", 0);
    char **part = parts;
    for (; part[1]; part += 2) {
        const char *name = strrchr(part[0], ' ');
        char *value = part[1];
        const size_t before_id = strcspn(value, "#") + 1;
        text_append(page, "%s\"", part[0]);
        if (string_equal(name, " d=") || string_equal(name, " x=") || string_equal(name, " y=")) {
            append_coordinates(page, value);
        } else if (string_equal(name, " id=")) {
            append_id(page, figure, ids, value);
        } else if (value[before_id - 1] == '#') {
            text_append_bytes(page, value, before_id);
            text_append(page, "%s", append_id(page, figure, ids, value + before_id));
        } else {
            text_append(page, "%s", value);
        }
        text_append(page, "\"");
    }
    text_append(page, "%s", *part);
    g_strfreev(parts);
    g_ptr_array_unref(ids);
}

void drawing_end_svg(Drawing *drawing, Text *page) {
    cairo_surface_t *surface = cairo_get_target(drawing->cairo);
    cairo_surface_finish(surface);
    const char *root = strstr(text_string(&drawing->svg), "<svg");
    if (!root || drawing->failed || cairo_status(drawing->cairo) || cairo_surface_status(surface) ||
        drawing->svg.failed || drawing->description.failed) {
        page->failed = true;
    } else {
        text_append(page, "<svg viewBox=\"0 0 %.0f %.0f\" role=\"img\" ", drawing->width,
                    drawing->height);
        html_append(page, "aria-label=\"{}\"", text_string(&drawing->description));
        append_elements(page, strchr(root, '>'));
    }
    release(drawing);
}
