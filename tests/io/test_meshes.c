#include "base/file.h"
#include "base/limits.h"
#include "io/mesh_reader.h"
#include "io/mesh_writer.h"
#include "io/part_names.h"
#include "support/meshes.h"

static flurry_status read_mesh(const char *path, Mesh *mesh, flurry_error *error) {
    Model model;
    const flurry_status status =
        model_read(&(ModelRequest){.path = path, .plain = {1, 2, 3}}, &model, error);
    const Transform anchored = transform_from_pose(model.anchor, vec3(0, 0, 0), vec3(1, 1, 1));
    mesh_append(mesh, &model.mesh, &anchored);
    model_free(&model);
    return status;
}

static void assert_refused(const char *path, const char *contents, const char *cause) {
    flurry_error error;
    Text text = {0};
    if (contents) {
        text_append(&text, "%s", contents);
        assert_ok(file_write(path, &text, &error));
    }
    Mesh mesh = {0};
    assert_int_equal(read_mesh(path, &mesh, &error), FLURRY_BAD_INPUT);
    assert_mentions(error.message, path);
    assert_mentions(error.message, cause);
    mesh_free(&mesh);
    text_free(&text);
}

TEST(quads_become_triangles_in_the_plain_colour) {
    flurry_error error;
    Mesh mesh = {0};
    assert_ok(read_mesh(FIXTURES "/wedge.obj", &mesh, &error));
    assert_int_equal(mesh.triangle_count, 6);
    assert_int_equal(mesh.colours[5].blue, 3);
    assert_near(mesh_bounds(&mesh, 0).high.z, 50, 0);
    mesh_free(&mesh);
}

TEST(up_follows_the_format) {
    assert_true(mesh_format_has_y_up("a.glb") && mesh_format_has_y_up("house.3DS"));
    assert_false(mesh_format_has_y_up("a.obj") || mesh_format_has_y_up("plate.STL"));
}

TEST(a_written_mesh_reads_back_in_world_coordinates) {
    static const char *const paths[] = {"box.ply", "box.stl", "box.obj", "box.gltf", "box.glb"};
    const Transform near = transform_from_pose(vec3(-10, 0, 5), vec3(0, 0, 90), vec3(1, 1, 1));
    const Transform far =
        transform_from_pose(vec3(500000.25, 5181362.5, 800), vec3(0, 0, 0), vec3(1, 1, 1));
    flurry_error error;
    Mesh mesh = {0};
    add_box(&mesh, vec3(1, 1, 0), vec3(0, 0, 0), vec3(2, 2, 3));
    mesh_find_normals(&mesh);
    for (const char *const *path = paths; path < paths + COUNT_OF(paths); path++) {
        const bool has_y_up = mesh_format_has_y_up(*path);
        Mesh again = {0};
        assert_ok(mesh_write(*path, &mesh, &near, &error));
        assert_ok(read_mesh(*path, &again, &error));
        assert_near(mesh_volume(&again), 12, 1e-4);
        assert_near(mesh_bounds(&again, 0).low.x, -12, 1e-5);
        assert_near(mesh_bounds(&again, 0).high.at[has_y_up ? AXIS_Y : AXIS_Z], 8, 1e-5);
        mesh_free(&again);

        Text text = {0};
        assert_ok(mesh_write(*path, &mesh, &far, &error));
        assert_ok(read_mesh(*path, &again, &error));
        assert_near(mesh_bounds(&again, 0).high.x, 2, 0);
        assert_ok(file_read(*path, MOST_DATA_BYTES, &text, &error));
        const size_t binary_header = string_equal(*path, "box.glb") ? 20 : 0;
        assert_mentions(text.data + binary_header, has_y_up ? "\"origin\":[500000.25,5181362.5,800]"
                                                            : "origin 500000.25 5181362.5 800\n");
        text_free(&text);
        mesh_free(&again);
    }
    assert_int_equal(mesh_write("box.dxf", &mesh, &near, &error), FLURRY_BAD_INPUT);
    mesh_free(&mesh);
}

TEST(an_ifc_element_goes_by_its_class_its_name_or_its_id) {
    const char *wall = "IfcWallStandardCase_Southwall_3g46_woBL6sugXeY5_WP6n";
    const char *const names[] = {"IfcWall", "wall", "South wall", "3g46_woBL6sugXeY5_WP6n",
                                 "*south*"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        assert_true(part_is_named(wall, names[index]));
    }
    assert_false(part_is_named(wall, "South") || part_is_named(wall, "IfcSite"));
}

TEST(a_bad_file_is_named_with_the_cause) {
    assert_refused("absent.obj", NULL, "No such file");
    assert_refused(FIXTURES, NULL, "a folder");
    assert_refused("empty.stl", "", "empty");
    assert_refused("words.glb", "this is not a model at all", "cannot be read as a mesh");
    assert_refused("lines.obj", "v 0 0 0\nv 1 0 0\nv 1 1 1\nl 1 2 3\n", "no triangles");
    assert_refused("nan.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "not a finite number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quads_become_triangles_in_the_plain_colour),
        cmocka_unit_test(up_follows_the_format),
        cmocka_unit_test(a_written_mesh_reads_back_in_world_coordinates),
        cmocka_unit_test(an_ifc_element_goes_by_its_class_its_name_or_its_id),
        cmocka_unit_test(a_bad_file_is_named_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
