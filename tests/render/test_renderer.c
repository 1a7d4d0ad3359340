/* Draws made-up frames off screen and looks at the pixels. */
#include "render/export/image.h"
#include "render/export/offscreen.h"
#include "shapes.h"
#include "support/test.h"

enum { WIDTH = 320, HEIGHT = 240 };

/* A red block in a world of 20 x 20 x 10 m. */
typedef struct Fixture {
    Offscreen *offscreen;
    Renderer *renderer;
    Box block;
    Sheet snow;
    flurry_frame frame;
    View view;
    Image image;
} Fixture;

typedef struct Colour {
    int red, green, blue;
} Colour;

static const Vec3 on_block = {.at = {10, 9, 1.5}};
static const Vec3 in_sun = {.at = {7, 8, 0}};
static const Vec3 in_shade = {.at = {13, 12, 0}};
static const Vec3 beyond_domain = {.at = {6, 26, 0}};

static int set_up(void **state) {
    static Fixture fixture;
    fixture = (Fixture){.view = {WIDTH, HEIGHT, .layers = {.snow_cover = true, .obstacles = true}}};
    fixture.frame.fast_speed = 9;
    fixture.frame.snow = &fixture.snow.mesh;
    box_make(&fixture.block, vec3(9, 9, 0), vec3(11, 11, 3));
    *state = &fixture;
    return offscreen_create(&fixture.offscreen, NULL);
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    image_release(&fixture->image);
    renderer_destroy(fixture->renderer);
    offscreen_destroy(fixture->offscreen);
    return 0;
}

static void open_world(Fixture *fixture, int dimensions, Quality quality) {
    const flurry_sim_info info = world_of(dimensions, 0.5);
    const WorldLayout layout = world_layout_measure(&info, &fixture->block.mesh);
    flurry_error error;
    renderer_destroy(fixture->renderer);
    assert_ok(renderer_create(&layout, &fixture->block.mesh, quality, &fixture->renderer, &error));
    fixture->view.camera = camera_framing(&layout, (double)WIDTH / HEIGHT);
    if (dimensions == 3) {
        fixture->view.camera.pitch = 25;
        fixture->view.camera.distance = 16;
    }
}

static void lay_snow(Fixture *fixture, double depth) {
    sheet_make(&fixture->snow, 20, depth);
    fixture->frame.snow_revision++;
}

static void draw(Fixture *fixture) {
    image_release(&fixture->image);
    assert_int_equal(
        image_render(fixture->renderer, &fixture->frame, &fixture->view, &fixture->image, NULL),
        FLURRY_OK);
}

static Colour colour_at(const Fixture *fixture, Vec3 point) {
    const Camera *camera = &fixture->view.camera;
    const CameraAxes axes = camera_axes(camera);
    const Vec3 sight = vec3_subtract(point, camera_eye(camera));
    const double nearness = camera->is_flat ? 1 : camera->distance / vec3_dot(sight, axes.forward);
    const double scale = HEIGHT * nearness / camera_span(camera);
    const size_t column = WIDTH / 2.0 + scale * vec3_dot(sight, axes.right);
    const size_t row = HEIGHT / 2.0 + scale * vec3_dot(sight, axes.up);
    assert_true(column < WIDTH && row < HEIGHT);
    const uint8_t *pixel = &fixture->image.pixels[3 * (row * WIDTH + column)];
    return (Colour){pixel[0], pixel[1], pixel[2]};
}

static bool is_white(Colour colour) {
    return min_int(colour.red, min_int(colour.green, colour.blue)) > 195;
}

static bool is_red(Colour colour) {
    return colour.red > colour.green + 60;
}

static void sunlit_snow_is_white_and_its_shade_is_blue(void **state) {
    Fixture *fixture = *state;
    for (Quality quality = QUALITY_FAST; quality <= QUALITY_FINE; quality++) {
        open_world(fixture, 3, quality);
        lay_snow(fixture, 0.1);
        draw(fixture);
        const Colour shade = colour_at(fixture, in_shade);
        assert_true(is_white(colour_at(fixture, in_sun)));
        assert_true(shade.red < 160 && shade.blue > shade.red + 40);
        assert_true(is_red(colour_at(fixture, on_block)));
    }
}

static void either_winding_is_lit_alike(void **state) {
    Fixture *fixture = *state;
    open_world(fixture, 3, QUALITY_FAST);
    draw(fixture);
    const Colour outwards = colour_at(fixture, on_block);
    box_turn_inside_out(&fixture->block);
    open_world(fixture, 3, QUALITY_FAST);
    draw(fixture);
    assert_true(is_red(outwards));
    assert_in_range(colour_at(fixture, on_block).red, outwards.red - 1, outwards.red + 1);
}

static void the_ground_whitens_by_degrees(void **state) {
    Fixture *fixture = *state;
    open_world(fixture, 3, QUALITY_FAST);
    const double depths[] = {0, 0.001, 0.005, 0.02};
    int last_brightness = 0;
    for (size_t index = 0; index < COUNT_OF(depths); index++) {
        lay_snow(fixture, depths[index]);
        draw(fixture);
        int brightness = 0;
        for (int step = 0; step < 50; step++) {
            brightness += colour_at(fixture, vec3(6 + 0.1 * step, 6, 0)).blue;
        }
        assert_true(brightness > last_brightness);
        last_brightness = brightness;
    }
    assert_true(is_white(colour_at(fixture, in_sun)));
}

static void the_land_beyond_follows_the_rim_and_not_a_heap(void **state) {
    Fixture *fixture = *state;
    open_world(fixture, 3, QUALITY_FAST);
    sheet_make(&fixture->snow, 2, 1);
    draw(fixture);
    assert_false(is_white(colour_at(fixture, beyond_domain)));
    lay_snow(fixture, 0.1);
    draw(fixture);
    assert_true(is_white(colour_at(fixture, beyond_domain)));
}

static void hidden_layers_leave_nothing_behind(void **state) {
    Fixture *fixture = *state;
    open_world(fixture, 3, QUALITY_FAST);
    lay_snow(fixture, 0.1);
    draw(fixture);
    fixture->view.layers.obstacles = false;
    draw(fixture);
    assert_true(is_white(colour_at(fixture, on_block)));
    assert_true(is_white(colour_at(fixture, in_shade)));
    fixture->view.layers.snow_cover = false;
    draw(fixture);
    assert_false(is_white(colour_at(fixture, in_sun)));
    assert_false(is_white(colour_at(fixture, beyond_domain)));
    fixture->view.layers = (Layers){.obstacles = true, .wireframe = true};
    draw(fixture);
    assert_false(is_red(colour_at(fixture, vec3(10.5, 9, 1))));
}

static void flakes_show_unless_hidden_or_empty(void **state) {
    Fixture *fixture = *state;
    open_world(fixture, 3, QUALITY_FAST);
    const float flakes[][4] = {{9.5F, 8.9F, 2, 1}, {10.5F, 8.9F, 2, 0}, {10, 9.2F, 1, 1}};
    fixture->frame.flakes = flakes[0];
    fixture->frame.flake_count = 3;
    draw(fixture);
    assert_true(colour_at(fixture, vec3_from_floats(flakes[0])).green > 120);
    assert_true(colour_at(fixture, vec3_from_floats(flakes[1])).green < 80);
    assert_true(colour_at(fixture, vec3_from_floats(flakes[2])).green < 80);
}

static void faster_arrows_are_lighter_and_those_in_solids_absent(void **state) {
    Fixture *fixture = *state;
    open_world(fixture, 2, QUALITY_FAST);
    const float arrows[][8] = {{4, 0.25F, 5, 3, 2, 0, 0, 2},
                               {10, 0.25F, 5, 3, 9, 0, 0, 9},
                               {16, 0.25F, 5, 3, 9, 0, 0, -1}};
    fixture->frame.arrows = arrows[0];
    fixture->frame.arrow_count = 3;
    draw(fixture);
    const Colour air = colour_at(fixture, vec3(19, 0.25, 5));
    const Colour slow = colour_at(fixture, vec3_from_floats(arrows[0]));
    assert_true(slow.red > air.red + 30);
    assert_true(colour_at(fixture, vec3_from_floats(arrows[1])).green > slow.green + 60);
    assert_int_equal(colour_at(fixture, vec3_from_floats(arrows[2])).red, air.red);
}

static void a_flat_world_shows_the_section_of_either_winding(void **state) {
    Fixture *fixture = *state;
    box_make(&fixture->block, vec3(9, -5, 4), vec3(11, 5, 6));
    lay_snow(fixture, 1);
    for (int winding = 0; winding < 2; winding++) {
        box_turn_inside_out(&fixture->block);
        open_world(fixture, 2, QUALITY_FAST);
        draw(fixture);
        const Colour inside = colour_at(fixture, vec3(10, 0, 5));
        const Colour below = colour_at(fixture, vec3(10, 0, 2.5));
        assert_true(inside.red > inside.blue);
        assert_true(below.red < below.blue);
        assert_true(is_white(colour_at(fixture, vec3(10, 0, 0.5))));
    }
}

#define DRAWING_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAWING_TEST(sunlit_snow_is_white_and_its_shade_is_blue),
        DRAWING_TEST(either_winding_is_lit_alike),
        DRAWING_TEST(the_ground_whitens_by_degrees),
        DRAWING_TEST(the_land_beyond_follows_the_rim_and_not_a_heap),
        DRAWING_TEST(hidden_layers_leave_nothing_behind),
        DRAWING_TEST(flakes_show_unless_hidden_or_empty),
        DRAWING_TEST(faster_arrows_are_lighter_and_those_in_solids_absent),
        DRAWING_TEST(a_flat_world_shows_the_section_of_either_winding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
