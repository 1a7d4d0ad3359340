#include "render/camera.h"
#include "shapes.h"
#include "support/test.h"

static const double wide = 16.0 / 9;

static WorldLayout stage_with_box(int dimensions, double cell) {
    Box box;
    box_make(&box, vec3(10 * cell, 0, 0), vec3(16 * cell, 8 * cell, 5 * cell));
    const flurry_sim_info info = world_of(dimensions, cell);
    return world_layout_measure(&info, &box.mesh);
}

static ScreenPoint project(const Camera *camera, double aspect, Vec3 point) {
    const Matrix matrix = camera_matrix(camera, aspect);
    double clip[4];
    for (int row = 0; row < 4; row++) {
        clip[row] = matrix.columns[3][row];
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            clip[row] += matrix.columns[axis][row] * point.at[axis];
        }
    }
    assert_true(fabs(clip[2]) < clip[3]);
    return (ScreenPoint){clip[0] / clip[3] * aspect / 2, clip[1] / clip[3] / 2};
}

/* How far the bounds reach from the screen's centre, where its edge is 1. */
static double reach_of(const Camera *camera, double aspect, const Bounds *bounds) {
    double reach = 0;
    for (int index = 0; index < CORNER_COUNT; index++) {
        const ScreenPoint point = project(camera, aspect, corner_of(bounds, index));
        reach = fmax(reach, 2 * fmax(fabs(point.x) / aspect, fabs(point.y)));
    }
    return reach;
}

TEST(solids_are_framed_at_any_scale_and_shape) {
    const double cells[] = {0.0025, 0.5, 25};
    const double aspects[] = {0.5, wide};
    for (size_t cell = 0; cell < COUNT_OF(cells); cell++) {
        for (size_t aspect = 0; aspect < COUNT_OF(aspects); aspect++) {
            const WorldLayout layout = stage_with_box(3, cells[cell]);
            const Camera camera = camera_framing(&layout, aspects[aspect]);
            assert_near(reach_of(&camera, aspects[aspect], &layout.subject), 0.6, 0.15);
        }
    }
}

TEST(the_domain_is_framed_when_no_solid_is_in_it) {
    Box outside;
    box_make(&outside, vec3(50, 0, 0), vec3(60, 8, 5));
    const flurry_sim_info info = world_of(3, 1);
    const WorldLayout layout = world_layout_measure(&info, &outside.mesh);
    const Camera camera = camera_framing(&layout, wide);
    assert_false(layout.has_solids);
    assert_near(reach_of(&camera, wide, &layout.domain), 0.9, 0.1);
}

TEST(a_ray_goes_through_what_is_drawn_at_its_point) {
    const ScreenPoint point = {0.6, -0.3};
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        const WorldLayout layout = stage_with_box(dimensions, 1);
        Camera camera = camera_framing(&layout, wide);
        camera.stretch = dimensions == 2 ? 3 : 1;
        camera_drag(&camera, (ScreenPoint){0.3, -0.1});
        const Ray ray = camera_ray(&camera, point);
        const ScreenPoint seen =
            project(&camera, wide, vec3_add(ray.origin, vec3_scale(ray.direction, 12)));
        assert_near(seen.x, point.x, 1e-4);
        assert_near(seen.y, point.y, 1e-4);
    }
}

TEST(orbit_and_zoom_have_limits) {
    const WorldLayout layout = stage_with_box(3, 1);
    Camera camera = camera_framing(&layout, wide);
    camera_drag(&camera, (ScreenPoint){0, 100});
    assert_true(camera_eye(&camera).z > 0);
    camera_drag(&camera, (ScreenPoint){0, -100});
    assert_true(camera_axes(&camera).up.z > 0);
    camera_zoom(&camera, INFINITY, (ScreenPoint){0, 0});
    assert_true(camera.distance >= layout.cell);
    camera_zoom(&camera, 0, (ScreenPoint){0, 0});
    assert_true(reach_of(&camera, wide, &layout.domain) > 0.1);
}

TEST(a_flat_world_sticks_to_the_cursor) {
    const WorldLayout layout = stage_with_box(2, 1);
    Camera camera = camera_framing(&layout, wide);
    camera.stretch = 3;
    const Vec3 held = vec3(7, 0.5, 3);
    const ScreenPoint before = project(&camera, wide, held);
    camera_zoom(&camera, 3, before);
    camera_drag(&camera, (ScreenPoint){0.2, 0.1});
    const ScreenPoint after = project(&camera, wide, held);
    assert_near(after.x - before.x, 0.2, 1e-4);
    assert_near(after.y - before.y, 0.1, 1e-4);
}

TEST(a_long_section_keeps_its_ground_and_its_drifts_in_view) {
    const WorldLayout layout = {.is_flat = true,
                                .has_ground = true,
                                .has_snow = true,
                                .cell = 0.25,
                                .domain.high = vec3(120, 0.25, 28),
                                .subject = {vec3(28, 0, 0), vec3(28.1, 0.25, 2)}};
    const Bounds drifts = {.high = vec3(120, 0.25, 4)};
    const double aspects[] = {0.5, wide, 3};
    for (size_t index = 0; index < COUNT_OF(aspects); index++) {
        Camera camera = camera_framing(&layout, aspects[index]);
        assert_near(camera.stretch, 4, 0);
        assert_near(reach_of(&camera, aspects[index], &drifts), 0.95, 0.05);
        const double ground = project(&camera, aspects[index], vec3(0, 0, 0)).y;
        camera_set_true_scale(&camera, true);
        assert_near(camera.stretch, 1, 0);
        assert_near(project(&camera, aspects[index], vec3(0, 0, 0)).y, ground, 1e-4);
    }
}

TEST(looking_turns_about_the_eye_and_flight_follows_it) {
    const WorldLayout layout = stage_with_box(3, 1);
    Camera camera = camera_framing(&layout, wide);
    const Vec3 eye = camera_eye(&camera);
    camera_look(&camera, (ScreenPoint){0.3, 0.5});
    const Vec3 forward = camera_axes(&camera).forward;
    assert_true(forward.z > 0);
    assert_near(vec3_length(vec3_subtract(camera_eye(&camera), eye)), 0, 1e-9);

    camera_fly(&camera, vec3(0, 2, 0));
    camera_drag(&camera, (ScreenPoint){0, 0});
    const Vec3 flown = vec3_subtract(camera_eye(&camera), eye);
    assert_near(vec3_dot(flown, forward), 2 * camera_span(&camera), 1e-4);
}

TEST(flight_stops_at_the_ground) {
    const WorldLayout layout = stage_with_box(3, 1);
    Camera camera = camera_framing(&layout, wide);
    camera_fly(&camera, vec3(0, 0, -100));
    assert_true(camera_eye(&camera).z > 0);
    camera_drag(&camera, (ScreenPoint){0, 100});
    assert_true(camera_eye(&camera).z > 0);
    camera_look(&camera, (ScreenPoint){0, 0.5});
    camera_zoom(&camera, 0.2, (ScreenPoint){0, 0});
    assert_true(camera_eye(&camera).z > 0);
}

TEST(the_first_view_of_a_building_on_a_steep_slope_is_from_above_the_ground) {
    for (int side = -1; side <= 1; side += 2) {
        const float rise = 1200.0F * side;
        const float corners[] = {-999, -999, -rise, 999,  -999, -rise,
                                 999,  999,  rise,  -999, 999,  rise};
        const flurry_mesh slope = {.positions = corners,
                                   .vertex_count = 4,
                                   .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
                                   .triangle_count = 2};
        WorldLayout layout = stage_with_box(3, 1);
        layout.terrain = &(flurry_terrain){.surroundings = slope};
        layout.relief = layout.subject;
        const Camera camera = camera_framing(&layout, wide);
        const Vec3 eye = camera_eye(&camera);
        assert_below(1.2 * side * eye.y, eye.z);
        assert_below(camera.pitch, side > 0 ? 30 : 70);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_view_of_a_building_on_a_steep_slope_is_from_above_the_ground),
        cmocka_unit_test(solids_are_framed_at_any_scale_and_shape),
        cmocka_unit_test(the_domain_is_framed_when_no_solid_is_in_it),
        cmocka_unit_test(a_ray_goes_through_what_is_drawn_at_its_point),
        cmocka_unit_test(orbit_and_zoom_have_limits),
        cmocka_unit_test(a_flat_world_sticks_to_the_cursor),
        cmocka_unit_test(a_long_section_keeps_its_ground_and_its_drifts_in_view),
        cmocka_unit_test(looking_turns_about_the_eye_and_flight_follows_it),
        cmocka_unit_test(flight_stops_at_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
