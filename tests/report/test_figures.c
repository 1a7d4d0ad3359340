#include "report/charts/annotations.h"
#include "report/charts/drawing.h"
#include "report/charts/graph.h"
#include "report/charts/inset.h"
#include "report/charts/relief.h"
#include "report/charts/rose.h"
#include "report/charts/section.h"
#include "support/test.h"

#include <pango/pangocairo.h>
#include <pthread.h>

enum { WIDTH = 40, HEIGHT = 10, COUNT = WIDTH * HEIGHT, MOST_MARKS = 64 };

static const char *const scripts[] = {"Blåbærøya",    "Запасной выход", "Είσοδος",
                                      "مدخل الطوارئ", "駐車場の入口",   "주차장"};

/* 200 by 50 m. */
typedef struct Site {
    float values[COUNT], surface[COUNT];
    Mark marks[MOST_MARKS];
    Vec3 points[MOST_MARKS][5];
    char long_name[1002];
    Map map;
} Site;

static void site_begin(Site *site) {
    *site = (Site){.map = {.footprint = {WIDTH, HEIGHT, 5, .along.x = 1},
                           .values = site->values,
                           .surface = site->surface,
                           .marks.at = site->marks}};
    for (int column = 0; column < COUNT; column++) {
        site->values[column] = 0.5F;
    }
}

/* A square or, unless it is a zone, the first side of one. */
static void add_mark(Site *site, MarkKind kind, const char *name, double x, double y, double side) {
    Vec3 *points = site->points[site->map.marks.count];
    for (int corner = 0; corner < 5; corner++) {
        points[corner] =
            vec3(x + side * (corner % 4 >= 2), y + side * (corner == 1 || corner == 2), 0);
    }
    site->marks[site->map.marks.count++] = (Mark){kind, name, points, kind == MARK_ZONE ? 5 : 2, 2};
}

static void add_awkward_marks(Site *site) {
    for (size_t index = 0; index < COUNT_OF(scripts); index++) {
        add_mark(site, MARK_ZONE, scripts[index], 80 + 5.0 * index, 20, 4);
    }
    for (size_t at = 0; at + 2 < sizeof site->long_name; at += 2) {
        memcpy(site->long_name + at, "ø", sizeof "ø");
    }
    add_mark(site, MARK_ZONE, site->long_name, 196, 46, 4);
    add_mark(site, MARK_ZONE, "<b>&\"'", 0, 0, 4);
    add_mark(site, MARK_PROBE, "<b>&\"'", 1, 0, 4);
    add_mark(site, MARK_FENCE, "two\nlines\xff", 150, -1e9, 2e9);
    add_mark(site, MARK_PROBE, "mast", 30, 30, 0);
}

static size_t count_of(const Text *text, const char *part) {
    size_t count = 0;
    for (const char *at = text_string(text); (at = strstr(at, part)); at++) {
        count++;
    }
    return count;
}

static uint32_t pixel_at(cairo_surface_t *image, int x, int y) {
    cairo_surface_flush(image);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
    return pixels[y * cairo_image_surface_get_width(image) + x] & 0xFFFFFF;
}

static uint32_t packed(Colour colour) {
    return colour.red << 16 | colour.green << 8 | colour.blue;
}

static cairo_surface_t *picture_of(const Map *map) {
    flurry_error error;
    assert_ok(map_write_png(map, "figure.png", &error));
    cairo_surface_t *image = cairo_image_surface_create_from_png("figure.png");
    assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
    return image;
}

/* Degrees clockwise from up, from the middle of an arrow in a footer to its centre of mass. */
static double arrow_bearing(cairo_surface_t *image, int x) {
    const Point centre = {x * PNG_SCALE, cairo_image_surface_get_height(image) - 30 * PNG_SCALE};
    Point moment = {0};
    for (int row = (int)centre.y - 20; row < centre.y + 20; row++) {
        for (int column = (int)centre.x - 20; column < centre.x + 20; column++) {
            const double ink = 255 - (pixel_at(image, column, row) & 255);
            moment.x += ink * (column + 0.5 - centre.x);
            moment.y += ink * (row + 0.5 - centre.y);
        }
    }
    return atan2(moment.x, -moment.y) * 180 / PI;
}

TEST(a_long_curve_keeps_its_peak_and_its_gap_in_little_room) {
    enum { POINTS = 100000 };
    Graph graph = {.y_title = "y", .width = 400, .height = 152};
    Point *points = graph_add_curve(&graph, NULL, CURVE_LINE, INK_BLUE, POINTS);
    for (int index = 0; index < POINTS; index++) {
        points[index] = (Point){index, index == 777 ? 10 : index == POINTS / 2 ? NAN : 1};
    }
    Text page = {0};
    graph_finish(&graph, &page);
    assert_int_equal(count_of(&page, "1.8;") + count_of(&page, "width=\"1.8\""), 2);
    assert_mentions(page.data, " 54.53 26 ");
    assert_below(page.length, 20000);
    text_free(&page);
}

TEST(a_rose_has_a_petal_for_each_bearing_and_speed) {
    Rose rose = {0};
    rose_add(&rose, 5, 359, 100);
    rose_add(&rose, 30, 3, 100);
    rose_add(&rose, 5, 270, 100);
    rose_add(&rose, 0.1, 90, 100);
    Text page = {0};
    rose_append(&page, &rose);
    assert_mentions(page.data, "calm: 25%; from N: 50%; from W: 25%\"");
    assert_int_equal(count_of(&page, " L 150 150 "), 3);
    /* Each starts 9.9° before its bearing, and the rim, 122 from the centre, is 60 %. */
    assert_mentions(page.data, "d=\"M 132.51 49.84 C");
    assert_mentions(page.data, "d=\"M 99.92 158.73 C");
    text_free(&page);
}

TEST(a_map_has_y_up_contours_on_a_slope_and_colours_that_one_drift_does_not_stretch) {
    Site site;
    site_begin(&site);
    for (int column = 0; column < COUNT / 2; column++) {
        site.values[column] = column == 0 ? 9 : 0.1F;
    }
    const MapKey key = map_key(&site.map);
    assert_true(key.is_clipped && key.contours == 0);
    assert_near(key.colours.high, 1, 1e-9);
    cairo_surface_t *image = relief_paint(&site.map, &key, 1);
    assert_int_equal(pixel_at(image, 5, 0), packed(map_colour(&site.map, &key, 0.5)));
    assert_int_equal(pixel_at(image, 5, HEIGHT - 1), packed(map_colour(&site.map, &key, 0.1F)));
    cairo_surface_destroy(image);

    for (int column = 0; column < COUNT; column++) {
        site.surface[column] = 800 + column % WIDTH / 2.0F;
    }
    assert_near(map_key(&site.map).contours, 1, 0);
}

TEST(arrows_turn_with_true_north) {
    Site site;
    site_begin(&site);
    Map *map = &site.map;
    map->wind_speed = 5;
    map->wind_from = 350;
    map->north = 30;
    cairo_surface_t *image = picture_of(map);
    assert_near(arrow_bearing(image, 824), 30, 5);
    assert_near(arrow_bearing(image, 781), -160, 5);
    cairo_surface_destroy(image);

    Text turned = {0};
    Text upright = {0};
    map_append_thumbnail(&turned, map, map);
    map->wind_from = 380;
    map->north = 0;
    map_append_thumbnail(&upright, map, map);
    assert_string_equal(turned.data, upright.data);
    text_free(&turned);
    text_free(&upright);

    map->is_section = true;
    map->wind_from = 350;
    assert_near(map_wind_towards(map), 90, 0);
    map->north = 30;
    assert_near(map_wind_towards(map), -90, 0);
}

TEST(loads_are_warm_and_in_kilopascals_and_do_not_raise_the_ground) {
    Site site;
    site_begin(&site);
    Map *map = &site.map;
    map->quantity = QUANTITY_LOAD;
    const MapKey key = map_key(map);
    assert_near(key.unit.per_metre, 1, 0);
    for (int tenth = 0; tenth <= 10; tenth++) {
        const Colour colour = map_colour(map, &key, tenth * key.colours.high / 10);
        assert_true(colour.red > colour.blue + 30);
    }
    Text page = {0};
    map_append_svg(&page, map);
    assert_mentions(page.data, "\"Map; Snow load; Load (kPa)\"");
    map->is_section = true;
    section_append_values(&page, (const Map *[]){map}, NULL, 1);
    assert_mentions(page.data, "\"Load (kPa); x (m)\"");
    assert_near(section_top(map), 0, 0);
    text_free(&page);
}

static bool overlap(Rectangle a, Rectangle b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static Annotations placed_apart(const Site *site) {
    const PlotArea plot = {{.high = 200}, {.high = 50}, {0, 0, 720, 180}};
    const Annotations all = annotations_place(&plot, &site->map.marks, plot.box);
    for (const Annotation *one = all.at; one < all.at + all.count; one++) {
        const Rectangle box = one->box;
        assert_true(box.left >= 0 && box.top >= 0 && box.right <= 720 && box.bottom <= 180);
        for (const Annotation *other = all.at; other < all.at + all.count; other++) {
            assert_false(other != one && overlap(box, other->box));
            assert_false(other->symbol.right > other->symbol.left && overlap(box, other->symbol));
        }
    }
    return all;
}

TEST(each_entity_in_sight_is_named_once_clear_of_the_others_and_of_small_marks) {
    Site site;
    site_begin(&site);
    add_awkward_marks(&site);
    add_mark(&site, MARK_ZONE, "far away", 900, 0, 4);
    add_mark(&site, MARK_ZONE, "all round", -1e4, -1e4, 2e4);
    Annotations all = placed_apart(&site);
    assert_int_equal(all.count, site.map.marks.count - 2);
    assert_int_equal(all.unnamed, 0);
    assert_near(all.at[0].symbol.right - all.at[0].symbol.left, 4 * 3.6, 1e-3);
    assert_near(all.at[all.count - 1].anchor.x, 360, 1e-3);

    while (site.map.marks.count < MOST_MARKS) {
        add_mark(&site, MARK_PROBE, scripts[site.map.marks.count % 2], 100, 40, 0);
    }
    all = placed_apart(&site);
    size_t named = 0;
    for (size_t index = 0; index < all.count; index++) {
        named += all.at[index].box.right > 0;
    }
    assert_true(named > 15 && all.unnamed > 0);
    assert_int_equal(named + all.unnamed, MOST_MARKS - 2);
}

TEST(pictures_of_plans_and_of_sections_show_the_names) {
    for (int is_section = 0; is_section < 2; is_section++) {
        Site site;
        site_begin(&site);
        site.map.is_section = is_section;
        add_mark(&site, MARK_ZONE, "yard", 80, 0, 40);
        cairo_surface_t *first = picture_of(&site.map);
        site.marks[0].name = "road";
        cairo_surface_t *second = picture_of(&site.map);
        assert_memory_not_equal(
            cairo_image_surface_get_data(first), cairo_image_surface_get_data(second),
            (size_t)cairo_image_surface_get_stride(first) * cairo_image_surface_get_height(first));
        cairo_surface_destroy(first);
        cairo_surface_destroy(second);
    }
}

TEST(common_scripts_have_letters_and_text_is_neither_markup_nor_paragraphs) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    PangoLayout *layout = pango_layout_new(context);
    for (size_t index = 0; index < COUNT_OF(scripts); index++) {
        pango_layout_set_text(layout, scripts[index], -1);
        assert_int_equal(pango_layout_get_unknown_glyphs_count(layout), 0);
    }
    g_object_unref(layout);
    g_object_unref(context);
    assert_true(measure_text("<b>a</b>", title_font).x > 5 * measure_text("a", title_font).x);
    assert_near(measure_text("a\nb", title_font).x, measure_text("a b", title_font).x, 0);
}

static void *append_figures(void *page) {
    Site site;
    site_begin(&site);
    add_awkward_marks(&site);
    map_append_svg(page, &site.map);
    site.map.is_section = true;
    const Map *maps[] = {&site.map, &site.map};
    section_append_ground(page, maps[0], "Height (m)", section_top(maps[0]));
    section_append_values(page, maps, (const char *[]){scripts[4], site.long_name}, 2);
    return NULL;
}

TEST(figures_say_what_they_show_and_are_the_same_on_any_thread) {
    Text pages[2] = {0};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, append_figures, &pages[1]), 0);
    append_figures(&pages[0]);
    pthread_join(other, NULL);
    assert_false(pages[0].failed);
    assert_true(string_equal(pages[0].data, pages[1].data));
    assert_mentions(pages[0].data, "\"Map; Snow depth; Depth (cm); Blåbærøya; Запасной выход; ");
    assert_mentions(pages[0].data,
                    "\"Height (m); &#60;b&#62;&#38;&#34;&#39;; two\nlines\xff; mast\"");
    assert_mentions(pages[0].data, "\"Snow depth (m); x (m); 駐車場の入口; øø");
    assert_below(pages[0].length, 200000);
    text_free(&pages[0]);
    text_free(&pages[1]);
}

TEST(an_inset_is_cut_to_a_small_picture) {
    enum { SIDE = 20 };
    Colour pixels[SIDE][SIDE];
    memset(pixels, 255, sizeof pixels);
    inset_draw(pixels[0], SIDE, SIDE, NULL, 0, "note");
    assert_near(pixels[5][5].red, 0.8 * 16 + 0.2 * 255, 1);
    assert_true(pixels[6][5].red == 255 && pixels[5][6].red == 255);
}

int main(void) {
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_curve_keeps_its_peak_and_its_gap_in_little_room),
        cmocka_unit_test(a_rose_has_a_petal_for_each_bearing_and_speed),
        cmocka_unit_test(
            a_map_has_y_up_contours_on_a_slope_and_colours_that_one_drift_does_not_stretch),
        cmocka_unit_test(arrows_turn_with_true_north),
        cmocka_unit_test(loads_are_warm_and_in_kilopascals_and_do_not_raise_the_ground),
        cmocka_unit_test(each_entity_in_sight_is_named_once_clear_of_the_others_and_of_small_marks),
        cmocka_unit_test(pictures_of_plans_and_of_sections_show_the_names),
        cmocka_unit_test(common_scripts_have_letters_and_text_is_neither_markup_nor_paragraphs),
        cmocka_unit_test(figures_say_what_they_show_and_are_the_same_on_any_thread),
        cmocka_unit_test(an_inset_is_cut_to_a_small_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
