#include "base/encoding.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/maths.h"
#include "support/test.h"

TEST(turns_go_about_x_then_y_then_z) {
    const Transform pose = transform_from_pose(vec3(10, 20, 30), vec3(90, 0, 90), vec3(1, 2, 1));
    const Vec3 point = transform_point(&pose, vec3(1, 1, 0));
    assert_true(point.x == 10 && point.y == 21 && point.z == 32);
}

TEST(the_nearest_name_is_the_one_a_person_meant) {
    const char *const known[] = {"origin", "size", "cell", "speed", "height"};
    const char *const cases[][2] = {
        {"sped", "speed"}, {"heigth", "height"}, {"cell_size", "cell"}, {"Origin", "origin"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Nearest nearest = {.wanted = cases[index][0]};
        for (size_t name = 0; name < COUNT_OF(known); name++) {
            nearest_offer(&nearest, known[name]);
        }
        assert_string_equal(nearest.name, cases[index][1]);
    }
}

TEST(labels_use_the_handy_unit) {
    assert_string_equal(label_bytes(1.5 * (1 << 30)).text, "1.5 GiB");
    assert_string_equal(label_bytes(999.7 * (1 << 20)).text, "0.976 GiB");
    assert_string_equal(label_format("%45s°C", "").text + 45, "°");
    assert_string_equal(label_format("%46s°C", "").text + 46, "");
    assert_string_equal(label_seconds(59.7).text, "1 min 00 s");
    assert_string_equal(label_seconds(7190).text, "2 h 00 min");
}

TEST(a_name_cannot_leave_its_folder) {
    const char *const cases[][2] = {
        {"../x", "%2E.%2Fx"}, {"-rf", "%2Drf"}, {"50%", "50%25"}, {"north door", "north door"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        char *safe = path_safe_name(cases[index][0]);
        assert_string_equal(safe, cases[index][1]);
        free(safe);
    }
}

TEST(a_failed_write_keeps_what_was_there) {
    flurry_error error;
    Text first = {0};
    text_append(&first, "first");
    assert_ok(folder_make("scratch/a/b", &error));
    assert_ok(file_write("scratch/a/b/file", &first, &error));
    assert_int_not_equal(file_write("scratch/a/b/file", &(Text){.failed = true}, &error),
                         FLURRY_OK);
    assert_int_equal(file_write("scratch/a/b", &first, &error), FLURRY_WRITE_FAILED);
    assert_int_equal(folder_make("scratch/a/b/file", &error), FLURRY_WRITE_FAILED);
    assert_mentions(error.message, "scratch/a/b/file");

    Text read = {0};
    assert_ok(file_read("scratch/a/b/file", MOST_TEXT_BYTES, &read, &error));
    assert_string_equal(text_string(&read), "first");
    text_free(&read);
    text_free(&first);
}

TEST(a_size_that_overflows_is_refused) {
    double *items = NULL;
    size_t capacity = 0;
    assert_false(ARRAY_RESERVE(items, capacity, SIZE_MAX / 4));
    assert_null(items);
}

TEST(every_encoding_gives_the_same_text) {
    const struct {
        const char *bytes;
        size_t count;
    } saved[] = {{"5\xC2\xB0", 3},
                 {"\xEF\xBB\xBF\x35\xC2\xB0", 6},
                 {"5\xB0", 2},
                 {"\xFF\xFE\x35\0\xB0\0", 6},
                 {"\xFE\xFF\0\x35\0\xB0", 6},
                 {"5\0\xB0\0", 4}};
    flurry_error error;
    Text text = {0};
    for (size_t index = 0; index < COUNT_OF(saved); index++) {
        assert_ok(text_decode(NULL, "f", saved[index].bytes, saved[index].count, &text, &error));
        assert_string_equal(text_string(&text), "5\xC2\xB0");
        text_free(&text);
    }
    assert_int_equal(text_decode(NULL, "f", "PK\3\4\0\0", 6, &text, &error), FLURRY_BAD_INPUT);
    assert_mentions(error.message, "f: not a text file");
    text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(turns_go_about_x_then_y_then_z),
        cmocka_unit_test(the_nearest_name_is_the_one_a_person_meant),
        cmocka_unit_test(labels_use_the_handy_unit),
        cmocka_unit_test(a_name_cannot_leave_its_folder),
        cmocka_unit_test(a_failed_write_keeps_what_was_there),
        cmocka_unit_test(a_size_that_overflows_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
