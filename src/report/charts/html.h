/* Pages that stand alone: no script, and nothing fetched. */
#ifndef REPORT_CHARTS_HTML_H
#define REPORT_CHARTS_HTML_H

#include "base/text.h"

/* Of a figure that fills the page's width, and of one in a gallery, in their own units. */
enum { FIGURE_WIDTH = 900, THUMBNAIL_WIDTH = 280 };

/* Appends markup. In `markup`, each {} takes one argument, a string, which stays text whatever it
 * holds: inside an element, or an attribute in double quotes. */
void html_append(Text *page, const char *markup, ...);

/* Up to the page's title, under a line that says what kind of page it is. */
void html_begin(Text *page, const char *kind, const char *title);
void html_end(Text *page);

/* A numbered part of the page. */
void html_begin_section(Text *page, const char *heading);
void html_end_section(Text *page);

/* One of a row of headline figures. */
void html_append_tile(Text *page, const char *label, const char *figure, const char *unit,
                      const char *note);

/* A table's cell with a bar, of which a part is dark. One of `full` fills the cell. */
void html_append_gauge(Text *page, double whole, double part, double full);

/* The bytes of a PNG, as an address. */
void html_append_png(Text *page, const Text *png);

/* So many decimals, with the thousands set apart and a true minus sign. */
Label label_fixed(double value, int decimals);

/* The same with a plus sign too, unless it rounds to zero. */
Label label_change(double value, int decimals);

#endif
