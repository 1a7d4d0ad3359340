#include "base/array.h"
#include "models/field_values.h"
#include "models/state_hash.h"
#include "support/test.h"
#include "support/world.h"

#define SCENE                                                                                    \
    "{'domain': {'size': [16, 8], 'cell': %g}, 'wind': {'speed': 10}, 'time': {'acceleration': " \
    "1},"                                                                                        \
    " 'snow': {'depth': 0.2}, 'entities': [{'position': [6, 0, 0], 'box': {'size': [2, 4, 2]}}]}"

static uint64_t hash_of(const Level *level) {
    return state_hash(&level->grid, level->fields, FIELD_OWNER_COUNT);
}

TEST(a_row_alone_gives_a_field_its_memory_its_hash_and_its_export) {
    World *world = world_make(SCENE, 1.0);
    Level *level = level_of(world);
    const FieldSpec rows[] = {{"age", "h", AT_CELLS, FIELD_STATE, .scale = 0.5},
                              {"thaws", "", AT_COLUMNS, FIELD_STATE, .type = VALUE_U16},
                              {0}};
    FieldSet set = {&(FieldTable){"test", rows}, NULL, &level->grid, .settings = world->settings};
    const size_t before = device_allocated_bytes(level->grid.device);
    fields_allocate(&set);
    assert_near((double)(device_allocated_bytes(level->grid.device) - before),
                fields_bytes(set.table, world->settings, &level->grid.layout, NULL), 256);

    level->fields[FIELDS_OF_PLANE] = &set;
    const uint64_t hash = hash_of(level);
    world_poke(world, field_buffers(fields_find(&set, "age"))[0], 3, 0, 2, 7);
    assert_int_not_equal(hash_of(level), hash);

    flurry_error error;
    float values[16 * 8];
    assert_ok(flurry_sim_read_field(world, "age", values, COUNT_OF(values), &error));
    assert_near(values[3 + 16 * 2], 3.5, 0);
    const Field thaws = fields_find(&set, "thaws");
    const Layout columns = field_layout(thaws);
    buffer_write(field_buffers(thaws)[0], layout_at(&columns, 5, 0, 0) * sizeof(uint16_t),
                 &(uint16_t){9}, sizeof(uint16_t));
    Archive *archive = NULL;
    assert_ok(archive_create_blank(&archive, &error));
    fields_serialise(&set, archive);
    assert_ok(archive_check(archive, &error));
    archive_close(archive);
    assert_ok(flurry_sim_read_field(world, "thaws", values, 16, &error));
    assert_near(values[5], 9, 0);

    assert_ok(flurry_sim_show_field(world, "age", &error));
    const flurry_frame *frame = world_frame(world, FLURRY_FRAME_EXACT);
    assert_string_equal(frame->sheet_field->unit, "h");
    assert_near(frame->sheet.high, 4, 0);
    assert_int_equal(frame->sheet.texels[(size_t)4 * (3 + 16 * 2)], 223);
    assert_int_equal(flurry_sim_show_field(world, "velocity", &error), FLURRY_BAD_INPUT);
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_row_alone_gives_a_field_its_memory_its_hash_and_its_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
