/* The openings that snow leaves the wind, on a slope that is oblique to the grid. */
#include "support/world.h"

/* The top of the snow is the same plane whatever its depth. */
static World *make_slope(double depth) {
    return world_make(
        "{'domain': {'size': [24, 12, 8], 'cell': 0.5}, 'snow': {'depth': %g},"
        "'entities': [{'name': 'hill', 'position': [12, 6, %g], 'rotation': [6, 11, 0]},"
        "{'parent': 'hill', 'position': [0, 0, -9], 'box': {'size': [60, 60, 9]}}]}",
        depth, 4.3 - depth);
}

/* The mean difference, as a share of a face, for each face that the surface cuts. */
static double difference_of(const World *bare, const World *snowy, int axis) {
    uint8_t *wanted = world_gather(bare, level_of(bare)->grid.open[axis], axis);
    uint8_t *found = world_gather(snowy, level_of(snowy)->grid.open[axis], axis);
    double sum = 0;
    double cut_faces = 0;
    for (size_t face = 0; face < grid_dense_count(&level_of(bare)->grid, axis); face++) {
        sum += abs(found[face] - wanted[face]);
        cut_faces += wanted[face] % FACE_OPEN != 0;
    }
    free(wanted);
    free(found);
    return sum / FACE_OPEN / cut_faces;
}

TEST(a_dusting_changes_nothing_and_deep_snow_is_a_higher_slope) {
    World *bare = make_slope(0);
    const double depths[] = {0.001, 0.2, 0.9};
    for (size_t index = 0; index < COUNT_OF(depths); index++) {
        World *snowy = make_slope(depths[index]);
        for (int axis = 0; axis < (index ? AXIS_Z : AXIS_COUNT); axis++) {
            assert_below(difference_of(bare, snowy, axis), 0.03);
        }
        world_free(snowy);
    }
    world_free(bare);
}

/* The wall function takes a cell's piece of the surface from the differences of its opposite faces.
 */
TEST(the_faces_of_each_cell_give_the_normal_of_the_bed) {
    World *sim = make_slope(0.9);
    const Transform tilt = transform_from_pose(vec3(0, 0, 0), vec3(6, 11, 0), vec3(1, 1, 1));
    const int *size = sim->info->cells;
    uint8_t *open[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        open[axis] = world_gather(sim, level_of(sim)->grid.open[axis], axis);
    }
    double area = 0;
    double along_normal = 0;
    for (int cell[AXIS_COUNT] = {0}; cell[AXIS_Z] < size[AXIS_Z]; cell_next(size, cell)) {
        Vec3 piece;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            int next[] = {XYZ(cell)};
            next[axis]++;
            piece.at[axis] = open[axis][voxels_face(&level_of(sim)->voxels, axis, next)] -
                             open[axis][voxels_face(&level_of(sim)->voxels, axis, cell)];
        }
        area += vec3_length(piece);
        along_normal += vec3_dot(piece, tilt.columns[AXIS_Z]);
    }
    assert_below(acos(along_normal / area) * 180 / PI, 3);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        free(open[axis]);
    }
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dusting_changes_nothing_and_deep_snow_is_a_higher_slope),
        cmocka_unit_test(the_faces_of_each_cell_give_the_normal_of_the_bed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
