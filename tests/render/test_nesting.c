/* Nested grids are shown as one scene: here a turned one, round a house on hills. */
#include "render/world_layout.h"
#include "set.h"

#include <stdio.h>

static const char scene[] =
    "{'domain': {'origin': [0, 0, -4], 'size': [64, 64, 24], 'budget': 12000, 'levels': 2},"
    " 'wind': {'speed': 5, 'from': 270}, 'snow': {'depth': 0.3, 'fall': 2},"
    " 'entities': [{'terrain': {'file': 'nesting_hills.asc'}},"
    "  {'position': [32, 32, 0], 'rotation': [0, 0, 30], 'on_ground': true,"
    "   'box': {'size': [8, 6, 4]}}]}";

static const double depth = 0.3;

static Set set;

static int open_set(void **state) {
    (void)state;
    enum { SIDE = 80 };
    FILE *file = fopen("nesting_hills.asc", "w");
    assert_non_null(file);
    fprintf(file, "ncols %d\nnrows %d\nxllcorner -8\nyllcorner -8\ncellsize 1\n", SIDE, SIDE);
    for (int index = 0; index < SIDE * SIDE; index++) {
        const div_t place = div(index, SIDE);
        fprintf(file, "%.3f ", sin(place.rem / 5.0) * cos(place.quot / 6.0));
    }
    fclose(file);
    set = set_open(scene, FLURRY_INTEROP_OFF);
    return 0;
}

static int close_set(void **state) {
    (void)state;
    set_close(&set);
    return 0;
}

static Transform frame_of(const flurry_level *level) {
    return transform_from_pose(vec3(XYZ(level->corner)), vec3(0, 0, level->turn), vec3(1, 1, 1));
}

/* How far a point lies inside the finer level; negative outside. */
static double inset_of(const float *point) {
    const flurry_level *level = flurry_sim_level_at(set.sim, 1);
    const Transform frame = frame_of(level);
    const Transform back = transform_invert(&frame);
    const Vec3 own = transform_point(&back, vec3_from_floats(point));
    const Vec3 room = vec3_subtract(vec3_scale(vec3(XYZ(level->cells)), level->cell), own);
    return fmin(fmin(fmin(own.x, own.y), fmin(room.x, room.y)), room.z);
}

static double picked_height(Vec3 point) {
    float hit[3];
    assert_true(
        flurry_sim_pick(set.sim, (float[]){point.x, point.y, 100}, (float[]){0, 0, -1}, hit));
    return hit[AXIS_Z];
}

static Vec3 area_of(const flurry_mesh *mesh, size_t triangle) {
    const Vec3 first = mesh_corner(mesh, triangle, 0);
    return vec3_scale(vec3_cross(vec3_subtract(mesh_corner(mesh, triangle, 1), first),
                                 vec3_subtract(mesh_corner(mesh, triangle, 2), first)),
                      0.5);
}

/* Of what the mouse picks, which before the first frame is the ground, and then the snow. */
static void assert_level_across_the_sides(double greatest_step) {
    const flurry_level *level = flurry_sim_level_at(set.sim, 1);
    const Transform frame = frame_of(level);
    for (int side = 0; side < 4; side++) {
        const int axis = side / 2;
        for (int column = 2; column < level->cells[1 - axis] - 2; column++) {
            Vec3 before = vec3(0, 0, 0);
            before.at[axis] = side % 2 * level->cells[axis] * level->cell - 0.03;
            before.at[1 - axis] = (column + 0.3) * level->cell;
            Vec3 after = before;
            after.at[axis] += 0.06;
            assert_near(picked_height(transform_point(&frame, before)),
                        picked_height(transform_point(&frame, after)), greatest_step);
        }
    }
}

TEST(the_ground_covers_the_domain_once_and_has_no_step) {
    const flurry_sim_info *info = flurry_sim_get_info(set.sim);
    assert_near(fmod(flurry_sim_level_at(set.sim, 1)->turn + 360, 90), 30, 1e-6);
    assert_near(flurry_sim_level_at(set.sim, 1)->cell, info->finest_cell, 0);
    assert_null(flurry_sim_level_at(set.sim, 2));

    const flurry_mesh *ground = flurry_sim_ground(set.sim);
    double area = 0;
    for (size_t triangle = 0; triangle < ground->triangle_count; triangle++) {
        area += fabs(area_of(ground, triangle).z);
    }
    assert_near(area, info->cells[AXIS_X] * info->cell * info->cells[AXIS_Y] * info->cell, 0.2);
    assert_level_across_the_sides(0.04);
}

/* It must be closed. */
static double volume_of(const flurry_mesh *snow) {
    Vec3 area = vec3(0, 0, 0);
    double volume = 0;
    for (size_t triangle = 0; triangle < snow->triangle_count; triangle++) {
        area = vec3_add(area, area_of(snow, triangle));
        volume += vec3_dot(area_of(snow, triangle), mesh_corner(snow, triangle, 0)) / 3;
    }
    assert_near(vec3_length(area), 0, 1e-3);
    return volume;
}

TEST(even_snow_is_closed_counted_once_and_has_no_step) {
    const flurry_sim_info *info = flurry_sim_get_info(set.sim);
    const flurry_frame *frame = set_frame(&set, FLURRY_FRAME_EXACT);
    const flurry_mesh *snow = frame->snow;
    const double volume = volume_of(snow);
    assert_near(volume / (info->cells[AXIS_X] * info->cell * info->cells[AXIS_Y] * info->cell),
                depth, 0.03 * depth);
    for (size_t vertex = 0; vertex < snow->vertex_count; vertex++) {
        assert_near(frame->terrain_depths[vertex], depth, 0.01);
    }
    assert_level_across_the_sides(0.04);
}

TEST(the_first_view_frames_the_house) {
    const WorldLayout layout = world_layout_of(set.sim);
    const Camera camera = camera_framing(&layout, 2);
    assert_near(camera.target.x, 32, 0.1);
    assert_near(camera.target.y, 32, 0.1);
}

TEST(arrows_are_the_finest_at_each_place_and_point_downwind) {
    set_switch(&set, "velocity_arrows", true);
    const flurry_frame *frame = set_frame(&set, FLURRY_FRAME_EXACT);
    const float coarse_spacing = frame->arrows[3];
    Vec3 fine_wind = vec3(0, 0, 0);
    for (const float *arrow = frame->arrows; arrow < frame->arrows + 8 * frame->arrow_count;
         arrow += 8) {
        if (arrow[7] >= 0) {
            assert_int_equal(inset_of(arrow) > 0, arrow[3] != coarse_spacing);
            fine_wind =
                vec3_add(fine_wind, vec3_scale(vec3_from_floats(arrow + 4), inset_of(arrow) > 0));
        }
    }
    assert_below(fabs(fine_wind.y), 0.15 * fine_wind.x);
}

TEST(streamlines_run_on_from_level_to_level) {
    set_switch(&set, "streamlines", true);
    const flurry_frame *frame = set_frame(&set, FLURRY_FRAME_EXACT);
    int crossings = 0;
    for (size_t index = 1; index < frame->streamline_count * frame->streamline_length; index++) {
        const float *to = &frame->streamlines[4 * index];
        const float *from = to - 4;
        crossings += index % frame->streamline_length && from[3] >= 0 && to[3] >= 0 &&
                     inset_of(from) > 0 && inset_of(to) < 0 && to[AXIS_X] > from[AXIS_X];
    }
    assert_below(30, crossings);
}

/* The middle of the dye on an inset. */
static Vec3 centre_of_dye(const flurry_inset *inset) {
    Vec3 sum = vec3(0, 0, 0);
    for (int index = 0; index < inset->width * inset->height; index++) {
        const div_t texel = div(index, inset->width);
        sum = vec3_add(sum, vec3_scale(vec3((texel.rem + 0.5) / inset->width,
                                            (texel.quot + 0.5) / inset->height, 1),
                                       inset->texels[4 * index + 3]));
    }
    return vec3_add(vec3_from_floats(inset->corner),
                    vec3_add(vec3_scale(vec3_from_floats(inset->across), sum.x / sum.z),
                             vec3_scale(vec3_from_floats(inset->up), sum.y / sum.z)));
}

TEST(a_slice_along_any_axis_shows_dye_where_it_is) {
    flurry_error error;
    const flurry_sim_info *info = flurry_sim_get_info(set.sim);
    const Vec3 place = vec3(34, 29, 6);
    const Vec3 shown = vec3_subtract(place, vec3(XYZ(info->origin)));
    flurry_sim_limit_step(set.sim, 1e-3);
    set_splat(&set, (flurry_splat){.position = {XYZ(place.at)}, .radius = 1, .dye = {1, 0, 0}});
    set_step(&set, 1);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        assert_ok(flurry_sim_set_slice(set.sim, axis,
                                       shown.at[axis] / (info->cells[axis] * info->cell), &error));
        const flurry_frame *frame = set_frame(&set, FLURRY_FRAME_EXACT);
        assert_int_equal(frame->inset_count, 1);
        assert_near(vec3_length(vec3_subtract(centre_of_dye(frame->insets[0]), shown)), 0, 0.3);
    }
    assert_ok(flurry_sim_set_slice(set.sim, AXIS_X, 0.01, &error));
    assert_int_equal(set_frame(&set, FLURRY_FRAME_EXACT)->insets[0]->width, 0);
}

TEST(the_overlays_of_all_levels_are_drawn) {
    static Shot plain;
    static Shot coloured;
    set_shoot(&set, &plain);
    set_switch(&set, "surface_friction", true);
    set_shoot(&set, &coloured);
    assert_non_null(set_frame(&set, FLURRY_FRAME_EXACT)->insets[0]->bed);
    assert_below(SHOT_WIDTH * SHOT_HEIGHT / 3.0, shot_difference(&plain, &coloured));
}

TEST(the_snow_follows_a_wall_that_is_drawn_across_a_side) {
    const flurry_level *level = flurry_sim_level_at(set.sim, 1);
    const Transform frame = frame_of(level);
    const Vec3 on_side =
        transform_point(&frame, vec3(0, level->cells[AXIS_Y] * level->cell / 2, 0));
    const double before = volume_of(set_frame(&set, FLURRY_FRAME_EXACT)->snow);
    const double ground = picked_height(on_side);
    set_splat(&set, (flurry_splat){.position = {on_side.x, on_side.y, 0}, .radius = 3, .wall = 1});
    set_step(&set, 1);
    assert_near(volume_of(set_frame(&set, FLURRY_FRAME_EXACT)->snow), before, 0.02 * before);
    assert_below(ground + 1, picked_height(on_side));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_covers_the_domain_once_and_has_no_step),
        cmocka_unit_test(even_snow_is_closed_counted_once_and_has_no_step),
        cmocka_unit_test(the_first_view_frames_the_house),
        cmocka_unit_test(arrows_are_the_finest_at_each_place_and_point_downwind),
        cmocka_unit_test(streamlines_run_on_from_level_to_level),
        cmocka_unit_test(a_slice_along_any_axis_shows_dye_where_it_is),
        cmocka_unit_test(the_overlays_of_all_levels_are_drawn),
        cmocka_unit_test(the_snow_follows_a_wall_that_is_drawn_across_a_side),
    };
    return cmocka_run_group_tests(tests, open_set, close_set);
}
