#include "report/charts/html.h"
#include "report/charts/section.h"
#include "results/formatting.h"
#include "scene/json/json_members.h"
#include "sweep/aggregate.h"

enum { MOST_ROWS = 200, MOST_ZONE_COLUMNS = 4 };

/* A figure of the whole site, or of a zone. */
typedef struct FigureColumn {
    const char *zone;
    const char *figure;
    const char *title;
    int decimals;
    size_t worst; /* its row, or SIZE_MAX */
} FigureColumn;

typedef struct FigureColumns {
    FigureColumn at[3 + MOST_ZONE_COLUMNS];
    size_t count;
} FigureColumns;

static void append_gallery(Text *page, const Aggregate *aggregate) {
    const Map *whole = &aggregate->envelope.greatest;
    text_append(page, "<div class=\"%s\">\n", whole->is_section ? "pair graphs" : "gallery");
    for (size_t place = 0; place < aggregate->pictured_count; place++) {
        const Pictured *pictured = &aggregate->pictured[place];
        text_append(page, "<figure>\n");
        (whole->is_section ? section_append_thumbnail
                           : map_append_thumbnail)(page, &pictured->design.run.map, whole);
        text_append(page, "<figcaption>");
        case_append_link(page, &aggregate->sweep->cases[pictured->index],
                         aggregate->sweep->cases[pictured->index].label);
        text_append(page, "</figcaption></figure>\n");
    }
    text_append(page, "</div>\n<p class=\"note\">The depth of %s, %s.</p>\n",
                aggregate->pictured_count < aggregate->statuses[CASE_STATUS_FINISHED]
                    ? "the first cases"
                    : "each case",
                whole->is_section ? "on one scale" : "in the colours of the maps above");
}

static FigureColumns columns_of(const Aggregate *aggregate) {
    static const FigureColumns of_snow = {{{NULL, "peak_depth", "Peak depth (m)", 2, 0},
                                           {NULL, "max_depth", "Deepest at the end (m)", 2, 0},
                                           {NULL, "mean_depth", "Mean at the end (m)", 2, 0}},
                                          3};
    static const FigureColumns of_wind = {
        {{NULL, "storm_seconds", "Time (s)", 1, SIZE_MAX}, {NULL, "steps", "Steps", 0, SIZE_MAX}},
        2};
    const bool is_steady = json_object_get(json_array_get(aggregate->rows, 0), "steady");
    FigureColumns columns = aggregate_has_snow(aggregate) ? of_snow
                            : is_steady                   ? (FigureColumns){0}
                                                          : of_wind;
    const char *name;
    json_t *zone;
    json_object_foreach(aggregate->zones, name, zone) {
        if (columns.count < 3 + MOST_ZONE_COLUMNS && json_object_get(zone, worst_measure(zone))) {
            columns.at[columns.count++] =
                (FigureColumn){name, worst_measure(zone), worst_measure_title(zone), 2, 0};
        }
    }
    for (FigureColumn *column = columns.at; column < columns.at + columns.count; column++) {
        if (column->worst != SIZE_MAX) {
            column->worst = worst_row(aggregate->rows, column->zone, column->figure);
        }
    }
    return columns;
}

static void append_row(Text *page, const Aggregate *aggregate, const FigureColumns *columns,
                       size_t index) {
    const Sweep *sweep = aggregate->sweep;
    const json_t *row = json_array_get(aggregate->rows, index);
    text_append(page, "<tr>");
    for (size_t variation = 0; variation < sweep->variation_count; variation++) {
        text_append(page, "<td class=\"value\">");
        case_append_link(page, &aggregate->sweep->cases[index],
                         choice_text(case_choice(sweep, index, variation)));
        text_append(page, "</td>");
    }
    if (sweep->cases[index].case_status != CASE_STATUS_FINISHED) {
        text_append(page, "<td class=\"absent\" colspan=\"%d\">%s</td></tr>\n",
                    max_int((int)columns->count, 1), json_text_at(row, "status"));
        return;
    }
    for (const FigureColumn *column = columns->at; column < columns->at + columns->count;
         column++) {
        const double value = row_figure(row, column->zone, column->figure);
        html_append(page, index == column->worst ? "<td class=\"more\">{}</td>" : "<td>{}</td>",
                    isnan(value) ? "–" : label_fixed(value, column->decimals).text);
    }
    text_append(page, "</tr>\n");
}

static void append_table(Text *page, const Aggregate *aggregate) {
    const Sweep *sweep = aggregate->sweep;
    const FigureColumns columns = columns_of(aggregate);
    text_append(page, "<table class=\"cases\"><thead><tr>");
    for (size_t variation = 0; variation < sweep->variation_count; variation++) {
        html_append(page, "<th class=\"value\">{}</th>", sweep->variations[variation].path);
    }
    for (const FigureColumn *column = columns.at; column < columns.at + columns.count; column++) {
        html_append(page, column->zone ? "<th><b>{}</b><br>" : "<th>", column->zone);
        html_append(page, "{}</th>", column->title);
    }
    text_append(page, "</tr></thead><tbody>\n");
    for (size_t index = 0; index < sweep->count && index < MOST_ROWS; index++) {
        append_row(page, aggregate, &columns, index);
    }
    text_append(page,
                "</tbody></table>\n<p class=\"note\">%sA case's values lead to its own report. "
                "sweep.csv has every case and every figure.</p>\n",
                aggregate_has_snow(aggregate) ? "The greatest of each column is marked. " : "");
}

void page_append_cases(Text *page, const Aggregate *aggregate) {
    html_begin_section(page, "The cases");
    append_table(page, aggregate);
    if (aggregate->pictured_count) {
        append_gallery(page, aggregate);
    }
    html_end_section(page);
}
