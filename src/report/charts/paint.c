#include "report/charts/paint.h"

#include "base/maths.h"

#include <pango/pangocairo.h>

void path_line(cairo_t *cairo, Point from, Point to) {
    cairo_move_to(cairo, from.x, from.y);
    cairo_line_to(cairo, to.x, to.y);
}

void path_box(cairo_t *cairo, Rectangle box) {
    cairo_rectangle(cairo, box.left, box.top, box.right - box.left, box.bottom - box.top);
}

void path_circle(cairo_t *cairo, Point centre, double radius) {
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, centre.x, centre.y, radius, 0, 2 * PI);
}

static void set_colour(cairo_t *cairo, Colour colour, double opacity) {
    cairo_set_source_rgba(cairo, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0,
                          opacity);
}

void paint_stroke(cairo_t *cairo, Colour colour, double width) {
    set_colour(cairo, colour, 1);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

void paint_fill(cairo_t *cairo, Colour colour, double opacity) {
    set_colour(cairo, colour, opacity);
    cairo_fill(cairo);
}

void paint_gradient(cairo_t *cairo, Rectangle box, Point from, Point to, const Colour *colours,
                    int count) {
    cairo_pattern_t *gradient = cairo_pattern_create_linear(from.x, from.y, to.x, to.y);
    for (int stop = 0; stop < count; stop++) {
        cairo_pattern_add_color_stop_rgb(gradient, stop / (count - 1.0), colours[stop].red / 255.0,
                                         colours[stop].green / 255.0, colours[stop].blue / 255.0);
    }
    cairo_set_source(cairo, gradient);
    cairo_pattern_destroy(gradient);
    path_box(cairo, box);
    cairo_fill(cairo);
}

/* Pango warns of bytes that are not UTF-8, and would start a paragraph at each line break. */
static void set_text(PangoLayout *layout, const char *text) {
    enum { MOST_BYTES = 1000 };
    char *valid = g_utf8_make_valid(text, (gssize)string_fit(text, MOST_BYTES));
    for (char *at = valid, *next; *at; at = next) {
        const gunichar letter = g_utf8_get_char(at);
        next = g_utf8_next_char(at);
        if (g_unichar_iscntrl(letter) || g_unichar_isspace(letter)) {
            memset(at, ' ', (size_t)(next - at));
        }
    }
    pango_layout_set_text(layout, valid, -1);
    g_free(valid);
}

/* Unhinted, so that text takes the same room at any scale. Each thread has a default font map of
 * its own. */
static PangoContext *create_context(Font font) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    PangoFontDescription *face = pango_font_description_from_string("DejaVu Sans,sans-serif");
    pango_font_description_set_absolute_size(face, font.size * PANGO_SCALE);
    pango_font_description_set_weight(face, font.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_context_set_font_description(context, face);
    pango_font_description_free(face);
    return context;
}

/* NULL if there is no font at all, which Pango would warn of. */
static PangoLayout *lay_out(const char *text, Font font, PangoRectangle *extents) {
    PangoContext *context = create_context(font);
    PangoFont *found =
        pango_context_load_font(context, pango_context_get_font_description(context));
    PangoLayout *layout = found ? pango_layout_new(context) : NULL;
    *extents = (PangoRectangle){0};
    if (layout) {
        set_text(layout, text);
        pango_layout_set_width(layout, font.width > 0 ? (int)(font.width * PANGO_SCALE) : -1);
        pango_layout_set_height(layout, -1 - font.more_lines);
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
        pango_layout_get_extents(layout, NULL, extents);
        g_object_unref(found);
    }
    g_object_unref(context);
    return layout;
}

Point measure_text(const char *text, Font font) {
    PangoRectangle extents;
    PangoLayout *layout = lay_out(text, font, &extents);
    g_clear_object(&layout);
    return (Point){(double)extents.width / PANGO_SCALE, (double)extents.height / PANGO_SCALE};
}

void paint_text(cairo_t *cairo, const char *text, Point at, Alignment alignment, Font font) {
    PangoRectangle extents;
    PangoLayout *layout = lay_out(text, font, &extents);
    if (layout && !cairo_status(cairo)) {
        cairo_move_to(cairo, at.x - (extents.x + extents.width / 2.0 * alignment) / PANGO_SCALE,
                      at.y - (extents.y + extents.height / 2.0) / PANGO_SCALE);
        set_colour(cairo, font.colour, 1);
        /* Cairo rounds glyphs to whole pixels, which spaces them unevenly; but in an SVG a glyph is
         * stored once, and a path each time. */
        if (cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE) {
            pango_cairo_layout_path(cairo, layout);
            cairo_fill(cairo);
        } else {
            pango_cairo_show_layout(cairo, layout);
            cairo_new_path(cairo);
        }
    }
    g_clear_object(&layout);
}
