#include "monitors/zones.h"
#include "support/world.h"

/* 0.25 m of snow at 300 kg/m3 lies on every surface under open sky. */
static World *site(const char *size, const char *entities) {
    return world_make("{'domain': {'origin': [-6, -4, 10], 'size': %s, 'cell': 0.5},"
                      "'snow': {'depth': 0.25, 'density': 300}, 'features': {'avalanches': false},"
                      "'entities': [%s]}",
                      size, entities);
}

static Zone zone_of(World *sim, const char *name) {
    flurry_error error;
    Zones zones = {0};
    assert_ok(zones_measure(&zones, sim->sim, &error));
    Zone found = {0};
    for (size_t index = 0; index < zones.count; index++) {
        found = string_equal(zones.at[index].entity->name, name) ? zones.at[index] : found;
    }
    zones_free(&zones);
    assert_that(found.entity, "%s is not reported", name);
    return found;
}

/* So many square metres, of which `covered` are under open sky. */
static void assert_holds(World *sim, const char *name, double area, double covered) {
    const Zone zone = zone_of(sim, name);
    const double mean_depth = covered > 0 ? 0.25 * covered / area : 0;
    const double max_depth = covered > 0 ? 0.25 : 0;
    assert_that(fabs(zone.area - area) < 1e-6, "%s has %g m2, not %g", name, zone.area, area);
    assert_near(zone.mass_kg, 75 * covered, 1e-4);
    assert_near(zone.mean_depth, mean_depth, 1e-6);
    assert_near(zone.max_depth, max_depth, 1e-6);
    assert_near(zone.mean_load_kpa, 2.941995 * mean_depth, 1e-6);
    assert_near(zone.max_load_kpa, 2.941995 * max_depth, 1e-6);
}

TEST(a_zone_has_its_exact_area_however_it_is_placed) {
    World *sim =
        site("[12, 8, 6]",
             "{'name': 'turned', 'position': [0.13, 0.2, 10], 'rotation': [0, 0, 33],"
             " 'zone': {'size': [3.3, 1.7, 1]}},"
             "{'name': 'child', 'parent': 'turned', 'position': [2, 0, 0], 'scale': [-2, 1, 1],"
             " 'zone': {'size': [1, 0.7, 1]}},"
             "{'name': 'lying', 'position': [0, 0, 10], 'rotation': [90, 0, 10],"
             " 'zone': {'size': [1.2, 1, 2.1]}},"
             "{'name': 'tiny', 'position': [0.1, 0.1, 10], 'zone': {'size': [0.1, 0.1, 0.1]}},"
             "{'name': 'cut', 'position': [6, 4, 9], 'zone': {'size': [4, 2, 3]}},"
             "{'name': 'aloft', 'position': [0, 0, 10.1], 'zone': {'size': [4, 2, 3]}},"
             "{'name': 'away', 'position': [60, 0, 10], 'zone': {'size': [4, 2, 3]}}");
    assert_holds(sim, "turned", 3.3 * 1.7, 3.3 * 1.7);
    assert_holds(sim, "child", 1.4, 1.4);
    assert_holds(sim, "lying", 1.2 * 2.1, 1.2 * 2.1);
    assert_holds(sim, "tiny", 0.01, 0.01);
    assert_holds(sim, "cut", 2, 2);
    assert_holds(sim, "aloft", 0, 0);
    assert_holds(sim, "away", 0, 0);
    world_free(sim);
}

static const char storeys[] =
    "{'name': 'hall', 'position': [0, 0, 10], 'box': {'size': [4, 4, 1.3]}},"
    "{'name': 'tower', 'position': [-1.25, 0, 11.3], 'box': {'size': [1, 1, 2]}},"
    "{'name': 'canopy', 'position': [2, 0, 13], 'box': {'size': [2, 2, 0.05]}},"
    "{'name': 'porch', 'position': [3, 0, 10], 'zone': {'size': [2, 2, 1]}},"
    "{'name': 'all', 'position': [0, 0, 10], 'zone': {'size': [20, 20, 20]}}";

TEST(each_floor_of_a_column_goes_to_its_own_roof_and_zone) {
    World *sim = site("[12, 8, 6]", storeys);
    assert_holds(sim, "hall", 15, 13);
    assert_holds(sim, "tower", 1, 1);
    assert_holds(sim, "canopy", 4, 4);
    assert_holds(sim, "porch", 4, 2);
    assert_holds(sim, "all", 100, 96);
    assert_near(zone_of(sim, "all").mass_kg, world_measure(sim).ledger.settled_kg, 1e-3);
    world_free(sim);
}

TEST(a_section_is_one_cell_thick) {
    World *sim = site("[12, 6]", storeys);
    assert_holds(sim, "hall", 1.5, 1);
    assert_holds(sim, "porch", 1, 0.5);
    assert_holds(sim, "all", 7, 6);
    world_free(sim);
    sim = site("[12, 6]",
               "{'name': 'thin', 'position': [0, 0, 10], 'zone': {'size': [2.2, 0.01, 1]}},"
               "{'name': 'beside', 'position': [0, 0.2, 10], 'zone': {'size': [2, 0.2, 1]}},"
               "{'name': 'across', 'position': [0, 0, 10], 'rotation': [0, 0, 60],"
               " 'zone': {'size': [1, 30, 1]}}");
    assert_holds(sim, "thin", 1.1, 1.1);
    assert_holds(sim, "beside", 0, 0);
    assert_holds(sim, "across", 1, 1);
    world_free(sim);
}

TEST(sloping_and_overlapping_roofs_count_each_floor_once) {
    World *sim =
        site("[12, 8, 6]",
             "{'name': 'gable', 'position': [-3, 0.7071068, 9.292893], 'rotation': [45, 0, 0],"
             " 'box': {'size': [3, 2, 2]}},"
             "{'name': 'first', 'position': [2, 0, 10], 'box': {'size': [2, 2, 2]}},"
             "{'name': 'second', 'position': [3, 0, 10], 'box': {'size': [2, 2, 2]}}");
    assert_holds(sim, "gable", 9, 9);
    assert_holds(sim, "first", 4, 4);
    assert_holds(sim, "second", 2, 2);
    world_free(sim);
}

TEST(zones_follow_new_snow_and_new_walls) {
    flurry_error error;
    World *sim = site("[12, 6]", "{'position': [0, 0, 10], 'zone': {'size': [8, 1, 0.5]}}");
    Zones zones = {0};
    assert_ok(zones_measure(&zones, sim->sim, &error));
    world_splat(sim, (flurry_splat){.position = {-2.25, 0, 10}, .radius = 0.4, .snow = 0.1});
    world_splat(sim, (flurry_splat){.position = {2, 0, 10.5}, .radius = 1, .wall = 1});
    world_advance(sim, 1);
    assert_ok(zones_measure(&zones, sim->sim, &error));
    assert_near(zones.at[0].area, 3, 1e-9);
    assert_near(zones.at[0].max_depth, 0.35, 1e-5);
    zones_free(&zones);
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_has_its_exact_area_however_it_is_placed),
        cmocka_unit_test(each_floor_of_a_column_goes_to_its_own_roof_and_zone),
        cmocka_unit_test(a_section_is_one_cell_thick),
        cmocka_unit_test(sloping_and_overlapping_roofs_count_each_floor_once),
        cmocka_unit_test(zones_follow_new_snow_and_new_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
