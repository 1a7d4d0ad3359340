/* The tests of sharing mean something only if sharing_layer.c notices misuse. */
#include "device/kernel.h"
#include "device/sharing.h"
#include "render/export/offscreen.h"
#include "render/gl.h"
#include "render/interop.h"
#include "support/test.h"

enum { SLOTS = 64 };

typedef struct Fixture {
    Offscreen *offscreen;
    Device *device;
    Buffer *shared;
    unsigned name;
} Fixture;

static int set_up(void **state) {
    static Fixture fixture;
    flurry_error error;
    flurry_sim_options options = FLURRY_SIM_OPTIONS_INIT;
    assert_ok(offscreen_create(&fixture.offscreen, &error));
    interop_lend_context(&options);
    assert_ok(device_create_sharing(NULL, &(Notifier){0},
                                    &(SharingRequest){FLURRY_INTEROP_ON, options.gl, NULL},
                                    &fixture.device, &error));
    fixture.shared = sharing_make_buffer(fixture.device, sizeof(float[SLOTS][4]), &fixture.name);
    *state = &fixture;
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    device_destroy(fixture->device);
    assert_false(glIsBuffer(fixture->name));
    offscreen_destroy(fixture->offscreen);
    return 0;
}

static void write_zeroes(const Fixture *fixture) {
    Program *program = program_create(fixture->device, "frame/display.cl", "-DDIMENSIONS=3");
    LAUNCH(program, "clear_voxels", range_line(SLOTS), fixture->shared, 0, SLOTS,
           buffer_create(fixture->device, sizeof(int32_t)));
}

static float read_from_gl(const Fixture *fixture) {
    float value;
    glBindBuffer(GL_ARRAY_BUFFER, fixture->name);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof value, &value);
    return value;
}

static void a_kernel_on_a_buffer_that_is_not_acquired_is_rejected(void **state) {
    const Fixture *fixture = *state;
    flurry_error error;
    write_zeroes(fixture);
    assert_int_equal(device_check(fixture->device, &error), FLURRY_NO_RESOURCES);
    assert_mentions(error.message, "launching clear_voxels");
}

static void what_a_kernel_wrote_arrives_only_when_it_is_handed_back(void **state) {
    const Fixture *fixture = *state;
    const float old = 7;
    glBindBuffer(GL_ARRAY_BUFFER, fixture->name);
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof old, &old);
    assert_true(sharing_acquire(fixture->shared));
    write_zeroes(fixture);
    sharing_release(fixture->shared);
    assert_near(read_from_gl(fixture), old, 0);
    sharing_hand_back(fixture->device);
    assert_near(read_from_gl(fixture), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_kernel_on_a_buffer_that_is_not_acquired_is_rejected,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(what_a_kernel_wrote_arrives_only_when_it_is_handed_back,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
