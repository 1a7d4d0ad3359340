/* What frames say of real worlds, and how it comes out in pictures. */
#include "render/legend.h"
#include "set.h"

static const char *const overlays[] = {
    "velocity_arrows", "streamlines", "active_voxels", "snow_depth",  "dye",
    "speed",           "pressure",    "vorticity",     "snow_change", "surface_friction"};

/* Between a wall at rest and one that moves, the wind settles at 0.5 m/s for each metre up. */
static const char shear_scene[] =
    "{'domain': {'size': [8, 4], 'cell': 0.25, 'boundaries': {'x_min': 'periodic',"
    " 'x_max': 'periodic', 'z_max': {'wall': [2, 0, 0]}}}, "
    " 'wind': {'viscosity': 1, 'turbulence': 'none'}}";

static const uint8_t *texel_at(const flurry_sheet *sheet, double across, double up) {
    const size_t row = (size_t)(up * sheet->height);
    return &sheet->texels[4 * (row * sheet->width + (size_t)(across * sheet->width))];
}

static double value_at(Set *set, double across, double up) {
    const flurry_sheet *sheet = &set_frame(set, FLURRY_FRAME_EXACT)->sheet;
    return lerp(sheet->low, sheet->high, *texel_at(sheet, across, up) / 255.0);
}

static Set open_shear(void) {
    Set set = set_open(shear_scene, FLURRY_INTEROP_OFF);
    while (flurry_sim_get_info(set.sim)->wind_seconds < 12) {
        set_step(&set, 1);
    }
    return set;
}

TEST(a_shear_flow_shows_its_speed_its_vorticity_and_level_streamlines) {
    Set set = open_shear();
    set_switch(&set, "speed", true);
    assert_near(value_at(&set, 0.5, 0.51), 0.5 * 2.125, 0.02);
    set_switch(&set, "vorticity", true);
    assert_near(value_at(&set, 0.5, 0.5), 0.5, 0.01);
    assert_near(value_at(&set, 0, 0), 0.5, 0.01);

    set_switch(&set, "streamlines", true);
    const flurry_frame *frame = set_frame(&set, FLURRY_FRAME_EXACT);
    size_t pieces = 0;
    for (size_t index = 1; index < frame->streamline_count * frame->streamline_length; index++) {
        const float *to = &frame->streamlines[4 * index];
        const float *from = to - 4;
        if (index % frame->streamline_length && from[3] >= 0 && to[3] >= 0) {
            assert_below(from[0], to[0]);
            assert_near(to[2], from[2], 1e-3);
            assert_near(to[3], 0.5 * to[2], 0.02);
            pieces++;
        }
    }
    assert_below(5000, pieces);
    set_close(&set);
}

TEST(the_wind_presses_on_a_wall_as_bernoulli_says) {
    Set set = set_open(snowy_scene, FLURRY_INTEROP_OFF);
    set_step(&set, 60);
    set_switch(&set, "pressure", true);
    const double dynamic = 0.5 * 1.29 * 5 * 5;
    assert_below(0.4 * dynamic, value_at(&set, 5.75 / 24, 0.5) - value_at(&set, 0, 0.5));
    assert_below(value_at(&set, 7.0 / 24, 3.75 / 12), 0);
    set_close(&set);
}

TEST(the_slice_moves_and_turns_at_once) {
    Set set = set_open(snowy_scene, FLURRY_INTEROP_OFF);
    set_switch(&set, "speed", true);
    const flurry_sheet *sheet = &set_frame(&set, FLURRY_FRAME_LATEST)->sheet;
    assert_true(sheet->width == 48 && sheet->height == 24);
    assert_int_equal(texel_at(sheet, 8.0 / 24, 0.5)[3], 0);

    assert_int_equal(flurry_sim_set_slice(set.sim, 0, 8.0 / 24, NULL), FLURRY_OK);
    sheet = &set_frame(&set, FLURRY_FRAME_LATEST)->sheet;
    assert_true(sheet->width == 24 && sheet->height == 16);
    assert_true(texel_at(sheet, 0.5, 0.1)[3] == 0 && texel_at(sheet, 0.5, 0.9)[3] == 255);

    assert_int_equal(flurry_sim_set_slice(set.sim, 2, 7, NULL), FLURRY_OK);
    assert_near(value_at(&set, 0.9, 0.5), 5, 0.5);
    assert_int_equal(flurry_sim_set_slice(set.sim, 3, 0.5, NULL), FLURRY_BAD_INPUT);
    assert_int_equal(flurry_sim_set_slice(set.sim, 1, NAN, NULL), FLURRY_BAD_INPUT);
    assert_true(flurry_sim_slice(set.sim).axis == 2 && flurry_sim_slice(set.sim).share == 1);
    set_close(&set);
}

TEST(active_voxels_line_the_ground_and_the_box) {
    Set set = set_open(snowy_scene, FLURRY_INTEROP_OFF);
    set_switch(&set, "active_voxels", true);
    const flurry_frame *frame = set_frame(&set, FLURRY_FRAME_EXACT);
    int on_ground = 0;
    int on_roof = 0;
    for (const float *at = frame->voxels; at < frame->voxels + 4 * frame->voxel_count; at += 4) {
        on_ground += at[3] > 0 && at[2] < 0.5;
        on_roof += at[3] > 0 && at[2] > 3;
        assert_false(at[2] > 0.5 && (fabsf(at[0] - 8) > 3 || fabsf(at[1] - 6) > 3 || at[2] > 4));
    }
    assert_int_equal(on_ground, 48 * 24 - 8 * 8);
    assert_int_equal(on_roof, 8 * 8);
    set_close(&set);
}

TEST(depth_is_counted_from_the_roof_or_the_ground_and_has_a_legend) {
    Set set = set_open(snowy_scene, FLURRY_INTEROP_OFF);
    Legend legends[MOST_LEGENDS];
    assert_int_equal(legends_list(set_frame(&set, FLURRY_FRAME_EXACT), legends), 0);
    for (size_t index = 0; index < COUNT_OF(overlays); index++) {
        set_switch(&set, overlays[index], true);
    }
    set_switch(&set, "snow_change", false);
    set_switch(&set, "surface_friction", false);
    const flurry_frame *frame = set_frame(&set, FLURRY_FRAME_EXACT);
    for (size_t vertex = 0; vertex < frame->snow->vertex_count; vertex++) {
        assert_near(frame->snow_depths[vertex], 0.1, 1e-3);
    }
    assert_int_equal(legends_list(frame, legends), 3);
    assert_string_equal(legends[0].unit, "1/s");
    assert_true(string_equal(legends[1].unit, "m/s") && legends[1].high == 8);
    assert_true(string_equal(legends[2].unit, "m") && legends[2].high <= 0.151);
    set_close(&set);
}

TEST(the_scale_of_speeds_gives_way_to_a_violent_push_and_comes_back) {
    Set set = set_open(snowy_scene, FLURRY_INTEROP_OFF);
    assert_near(set_frame(&set, FLURRY_FRAME_LATEST)->fast_speed, 8, 0);
    set_splat(&set, (flurry_splat){.position = {21, 6, 5}, .radius = 1, .push = {100}});
    set_step(&set, 4);
    assert_below(16, set_frame(&set, FLURRY_FRAME_LATEST)->fast_speed);
    set_step(&set, 400);
    assert_near(set_frame(&set, FLURRY_FRAME_LATEST)->fast_speed, 8, 0);
    set_close(&set);
}

TEST(looking_at_overlays_changes_nothing) {
    char hashes[2][40];
    for (int looks = 0; looks < 2; looks++) {
        Set set = set_open(snowy_scene, FLURRY_INTEROP_OFF);
        set_splat(&set, (flurry_splat){.position = {3, 6, 1}, .radius = 1, .dye = {1}, .heat = 9});
        for (size_t index = 0; index < COUNT_OF(overlays); index++) {
            set_step(&set, 2);
            if (looks) {
                set_switch(&set, overlays[index], true);
                set_frame(&set, FLURRY_FRAME_EXACT);
            }
        }
        flurry_error error;
        char *summary;
        assert_ok(flurry_sim_summary(set.sim, FLURRY_FORMAT_JSON, &summary, &error));
        assert_mentions(summary, "state_hash");
        memcpy(hashes[looks], strstr(summary, "state_hash"), sizeof hashes[0]);
        flurry_free(summary);
        set_close(&set);
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
}

TEST(dye_heat_and_new_walls_show_where_they_were_put) {
    static Shot shot;
    const uint8_t(*row)[IMAGE_CHANNELS] = shot.pixels[SHOT_HEIGHT / 2];
    const uint8_t *left = row[SHOT_WIDTH / 4];
    const uint8_t *middle = row[SHOT_WIDTH / 2];
    const uint8_t *right = row[3 * SHOT_WIDTH / 4];
    Set set = set_open(still_scene, FLURRY_INTEROP_OFF);
    set_shoot(&set, &shot);
    assert_below(left[0] + left[1] + left[2] + middle[1] + right[0], 60);

    set_splat(&set, (flurry_splat){.position = {4, 0, 4.5}, .radius = 1, .dye = {0, 1, 0}});
    set_splat(&set, (flurry_splat){.position = {12, 0, 4.5}, .radius = 1, .heat = 20});
    set_splat(&set, (flurry_splat){.position = {8, 0, 4.5}, .radius = 0.5, .wall = 1});
    set_step(&set, 1);
    set_shoot(&set, &shot);
    assert_true(left[1] > 200 && left[0] < 60);
    assert_true(right[0] > 180 && right[2] < 80);
    assert_true(middle[0] > 120 && middle[2] > 120);

    set_switch(&set, "dye", false);
    set_splat(&set, (flurry_splat){.position = {8, 0, 4.5}, .radius = 1, .wall = -1});
    set_step(&set, 1);
    set_shoot(&set, &shot);
    assert_below(left[1] + middle[1] + right[0], 60);
    set_close(&set);
}

static double luma(ColourMap map, double share) {
    return vec3_dot(colour_map(map, share), vec3(0.2126, 0.7152, 0.0722));
}

TEST(the_maps_keep_their_order_in_grey) {
    enum { STEPS = 32 };
    for (int step = 0; step < STEPS; step++) {
        const double from = (double)step / STEPS;
        const double to = (step + 1.0) / STEPS;
        assert_below(luma(MAP_SPEED, from), luma(MAP_SPEED, to));
        assert_below(luma(MAP_SPIN, from), luma(MAP_SPIN, to));
        assert_below(luma(MAP_DEPTH, to), luma(MAP_DEPTH, from));
        assert_int_equal(luma(MAP_PRESSURE, from) < luma(MAP_PRESSURE, to), to <= 0.5);
        assert_int_equal(luma(MAP_FRICTION, from) < luma(MAP_FRICTION, to), to <= 0.5);
        assert_int_equal(luma(MAP_CHANGE, from) < luma(MAP_CHANGE, to), to <= 0.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shear_flow_shows_its_speed_its_vorticity_and_level_streamlines),
        cmocka_unit_test(the_wind_presses_on_a_wall_as_bernoulli_says),
        cmocka_unit_test(the_slice_moves_and_turns_at_once),
        cmocka_unit_test(active_voxels_line_the_ground_and_the_box),
        cmocka_unit_test(depth_is_counted_from_the_roof_or_the_ground_and_has_a_legend),
        cmocka_unit_test(the_scale_of_speeds_gives_way_to_a_violent_push_and_comes_back),
        cmocka_unit_test(looking_at_overlays_changes_nothing),
        cmocka_unit_test(dye_heat_and_new_walls_show_where_they_were_put),
        cmocka_unit_test(the_maps_keep_their_order_in_grey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
