#include "base/file.h"
#include "report/charts/rose.h"
#include "support/test.h"

#include <glib.h>

TEST(a_figure_is_drawn_without_its_text_and_without_a_warning) {
    flurry_error error;
    Text settings = {0};
    text_append(&settings, "<fontconfig><cachedir>no-fonts</cachedir></fontconfig>");
    assert_ok(file_write("no-fonts.conf", &settings, &error));
    char *path = realpath("no-fonts.conf", NULL);
    assert_true(g_setenv("FONTCONFIG_FILE", path, true));
    free(path);
    text_free(&settings);

    Text page = {0};
    rose_append(&page, &(Rose){0});
    assert_mentions(text_string(&page), "<path");
    assert_null(strstr(text_string(&page), "<use"));
    text_free(&page);
}

int main(void) {
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_figure_is_drawn_without_its_text_and_without_a_warning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
