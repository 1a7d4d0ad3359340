#include "support/test.h"
#include "viewer/brush.h"
#include "viewer/tools.h"

/* A flat world, where the screen maps straight onto the plane. */
static const Camera camera = {.is_flat = true, .distance = 40, .stretch = 1};
static const flurry_sim_info world = {.dimensions = 2,
                                      .cells = {400, 1, 200},
                                      .cell = 0.1,
                                      .finest_cell = 0.1,
                                      .has_snow = true,
                                      .wind_speed = 10};

static const flurry_brush stirrer = {.push = 15, .dye = {1, 0.5, 0}, .heat = 20};
static const flurry_brush shovel = {.radius = 1.5, .snow = -0.5};

typedef struct Effect {
    Vec3 push;
    double snow, green, heat;
} Effect;

/* What a point of the screen gets from a stroke along the screen's middle row, centred on it, that
 * takes a second and so many frames. */
static Effect stroke_past(ScreenPoint point, const flurry_brush *brush, double length, int frames) {
    const double spacing = brush_radius(brush, &camera, &world) / camera_span(&camera) / 2;
    const Vec3 probe = camera_ray(&camera, point).origin;
    Effect effect = {0};
    for (int frame = 0; frame < frames; frame++) {
        Stroke stroke = {0};
        stroke_extend(&stroke, (ScreenPoint){length * ((double)frame / frames - 0.5), 0});
        stroke_extend(&stroke, (ScreenPoint){length * ((frame + 1.0) / frames - 0.5), 0});
        Dab dabs[MOST_DABS];
        const int count = stroke_divide(&stroke, spacing, 1.0 / frames, dabs);
        for (const Dab *dab = dabs; dab < dabs + count; dab++) {
            const Vec3 at = camera_ray(&camera, dab->at).origin;
            const flurry_splat splat = brush_splat(brush, dab, at, &camera, &world);
            const double weight =
                exp(-pow(vec3_length(vec3_subtract(at, probe)) / splat.radius, 2));
            const Vec3 push = vec3(splat.push[0], splat.push[1], splat.push[2]);
            effect.push = vec3_add(effect.push, vec3_scale(push, weight));
            effect.snow += weight * splat.snow;
            effect.green += weight * splat.dye[1];
            effect.heat += weight * splat.heat;
        }
    }
    return effect;
}

TEST(a_stroke_acts_evenly_at_any_frame_rate) {
    for (int frames = 1; frames <= 256; frames *= 4) {
        for (int place = -3; place <= 3; place++) {
            const Effect effect = stroke_past((ScreenPoint){0.07 * place, 0}, &stirrer, 1, frames);
            assert_near(effect.push.x, stirrer.push, 0.01 * stirrer.push);
            assert_near(effect.green, stirrer.dye[1], 0.01 * stirrer.dye[1]);
            assert_near(effect.heat, stirrer.heat, 0.01 * stirrer.heat);
            assert_true(effect.push.z == 0 && effect.snow == 0);
        }
    }
}

TEST(a_stroke_digs_the_same_snow_at_any_frame_rate) {
    const Effect slow = stroke_past((ScreenPoint){0.1, 0}, &shovel, 1, 2);
    const Effect fast = stroke_past((ScreenPoint){0.1, 0}, &shovel, 1, 144);
    assert_true(slow.snow < 0 && vec3_length(slow.push) == 0);
    assert_near(slow.snow, fast.snow, -0.01 * slow.snow);
}

TEST(a_still_button_blows_steadily) {
    const Effect slow = stroke_past((ScreenPoint){0, 0}, &stirrer, 0, 5);
    const Effect fast = stroke_past((ScreenPoint){0, 0}, &stirrer, 0, 144);
    assert_true(slow.push.z > 0 && slow.push.x == 0);
    assert_near(slow.push.z, fast.push.z, 1e-3);
    assert_true(slow.green > 0);
    assert_near(slow.green, fast.green, 1e-3);
}

TEST(a_fine_brush_flung_far_keeps_to_its_strength) {
    const flurry_brush needle = {.radius = 0.001, .push = 15};
    const Dab dab = {.movement = {0.1, 0}, .seconds = 0.01};
    assert_true(brush_splat(&needle, &dab, vec3(0, 0, 0), &camera, &world).push[AXIS_X] == 15);
}

TEST(tools_for_the_air_mix_and_the_rest_stand_alone) {
    flurry_brush brush = shovel;
    brush_choose(&brush, TOOL_SNOW, &world);
    assert_true(brush.snow == -shovel.snow);
    brush_choose(&brush, TOOL_HEAT, &world);
    brush_choose(&brush, TOOL_DYE, &world);
    brush_choose(&brush, TOOL_PUSH, &world);
    assert_string_equal(brush_label(&brush).text, "Push wind, Dye, Heat");
    brush_choose(&brush, TOOL_DYE, &world);
    assert_string_equal(brush_label(&brush).text, "Push wind, Heat");
    for (Tool tool = TOOL_SNOW; tool < TOOL_COUNT; tool++) {
        brush_choose(&brush, tool, &world);
        assert_string_equal(brush_label(&brush).text, tool_name(tool));
    }
    assert_true(brush.radius == shovel.radius);
}

TEST(sand_pours_alike_at_any_frame_rate_and_a_wall_is_whole) {
    flurry_brush brush = stirrer;
    brush_swap(&brush, TOOL_SAND, &world);
    const Vec3 at = vec3(0, 0, 0);
    const flurry_splat slow = brush_splat(&brush, &(Dab){.seconds = 0.1}, at, &camera, &world);
    const flurry_splat fast = brush_splat(&brush, &(Dab){.seconds = 0.01}, at, &camera, &world);
    assert_true(slow.material == FLURRY_MATERIAL_SAND && slow.heat == 0 && slow.gaps < 1);
    assert_near(slow.gaps, pow(fast.gaps, 10), 1e-6);
    brush_swap(&brush, TOOL_BRICKS, &world);
    assert_true(brush_splat(&brush, &(Dab){0}, at, &camera, &world).gaps == 0);
}

TEST(splats_are_in_world_coordinates) {
    flurry_sim_info site = world;
    site.origin[AXIS_X] = 5e6;
    const flurry_splat splat = brush_splat(&stirrer, &(Dab){0}, vec3(0.125, 0, 0), &camera, &site);
    assert_true(splat.position[AXIS_X] == 5000000.125);
}

TEST(dabs_follow_a_bend) {
    const Stroke bend = {.points = {{0, 0}, {1, 0}, {1, 0}, {1, 1}}, .count = 4};
    Dab dabs[MOST_DABS];
    assert_int_equal(stroke_divide(&bend, 1, 1, dabs), 2);
    assert_true(dabs[0].at.x == 0.5 && dabs[0].at.y == 0 && dabs[0].movement.x == 1);
    assert_true(dabs[1].at.x == 1 && dabs[1].at.y == 0.5 && dabs[1].movement.y == 1);
    assert_int_equal(stroke_divide(&(Stroke){0}, 1, 1, dabs), 0);
}

TEST(a_very_long_stroke_loses_no_length) {
    Stroke stroke = {0};
    for (int point = 0; point <= 1000; point++) {
        stroke_extend(&stroke, (ScreenPoint){point, 0});
    }
    Dab dabs[MOST_DABS];
    assert_int_equal(stroke_divide(&stroke, 1, 1, dabs), MOST_DABS);
    assert_near(dabs[MOST_DABS - 1].movement.x * MOST_DABS, 1000, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stroke_acts_evenly_at_any_frame_rate),
        cmocka_unit_test(a_stroke_digs_the_same_snow_at_any_frame_rate),
        cmocka_unit_test(a_still_button_blows_steadily),
        cmocka_unit_test(a_fine_brush_flung_far_keeps_to_its_strength),
        cmocka_unit_test(tools_for_the_air_mix_and_the_rest_stand_alone),
        cmocka_unit_test(sand_pours_alike_at_any_frame_rate_and_a_wall_is_whole),
        cmocka_unit_test(splats_are_in_world_coordinates),
        cmocka_unit_test(dabs_follow_a_bend),
        cmocka_unit_test(a_very_long_stroke_loses_no_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
