/* The grids that a site is given. These need no device. */
#include "base/array.h"
#include "site/budget.h"
#include "site/margins.h"
#include "site/region.h"
#include "support/test.h"

#include <stdlib.h>

#define HALL                                                                                     \
    "{'name': 'hall', 'position': [%g, 3, 0], 'rotation': [0, 0, %g], 'box': {'size': [30, 20, " \
    "8]}}"
#define LAND "{'terrain': {'file': '" FIXTURES "/../../scenes/terrain/site.tif'}}"
#define CABIN                                                                                     \
    "{'name': 'cabin', 'position': [281090, 7540136, 0], 'on_ground': true, 'box': {'size': [6, " \
    "5, 3]}}"

/* Takes over the text. */
static flurry_status try_site(Site *site, char *text, flurry_error *error) {
    Scene *scene = NULL;
    *site = (Site){0};
    test_double_quotes(text);
    const flurry_status status =
        scene_parse("a.json", text, strlen(text), (Overrides){0}, &scene, error);
    free(text);
    return status ? status : site_make(site, scene, NULL, &(Notifier){0}, error);
}

static void release(Site *site) {
    Scene *scene = (Scene *)site->given;
    site_free(site);
    scene_destroy(scene);
}

static void make(Site *site, char *text) {
    flurry_error error;
    assert_ok(try_site(site, text, &error));
}

static Vec3 place_in(const DomainSettings *grid, Vec3 point) {
    const GridShape shape = {
        .dimensions = 3, .cell = grid->cell, .origin = grid->origin, .turn = grid->turn};
    return grid_to_cells(&shape, point);
}

/* With so many cells to spare at the sides and the top. */
static void assert_clear(const DomainSettings *inner, const DomainSettings *outer, double cells) {
    const Transform to_world =
        transform_from_pose(inner->origin, vec3(0, 0, inner->turn), vec3(1, 1, 1));
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        const Vec3 place = place_in(
            outer,
            transform_point(&to_world, corner_of(&(Bounds){.high = inner->size.length}, corner)));
        assert_below(cells - 0.01, fmin(place.x, place.y));
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            assert_below(place.at[axis], outer->size.length.at[axis] / outer->cell - cells + 0.01);
        }
    }
}

static void assert_within(const DomainSettings *inner, const DomainSettings *outer) {
    assert_clear(inner, outer, 1);
}

static const DomainSettings *finest_of(const Site *site) {
    return site_level(site, site->nesting.finer_count);
}

TEST(the_finest_grid_has_a_buildings_walls_on_its_faces_however_it_stands) {
    const double turns[][2] = {{0, 0}, {30, 30}, {77, -13}, {135, 45}};
    for (size_t index = 0; index < COUNT_OF(turns); index++) {
        Site site;
        make(&site, string_format("{'wind': {'speed': 10}, 'entities': [" HALL "]}",
                                  0.37 * (double)index, turns[index][0]));
        const DomainSettings *finest = finest_of(&site);
        assert_in_range(site.nesting.finer_count, 1, 3);
        assert_below(finest->cell, 0.76);
        assert_near(finest->turn, turns[index][1], 1e-3);
        double cells = cells_of_domain(site_level(&site, 0));
        for (size_t level = 1; level <= site.nesting.finer_count; level++) {
            assert_within(site_level(&site, level), site_level(&site, level - 1));
            cells += cells_of_domain(site_level(&site, level));
        }
        assert_below(cells, 1.03 * budget_of(&site.given->settings, true));
        Bounds hall = bounds_empty();
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            const Vec3 own = corner_of(&(Bounds){vec3(-15, -10, 0), vec3(15, 10, 8)}, corner);
            bounds_hold(&hall,
                        place_in(finest, transform_point(&site.scene.entities->to_world, own)));
        }
        assert_near(remainder(hall.low.x, 1), 0, 1e-3);
        assert_near(remainder(hall.low.y, 1), 0, 1e-3);
        release(&site);
    }
}

TEST(the_keys_of_a_domain_are_kept_to) {
    const struct {
        const char *domain;
        size_t levels;
        double cell, turn;
    } cases[] = {{"'size': [90, 80, 30], 'origin': [-40, -40, 0], 'cell': 1", 1, 1, 0},
                 {"'levels': 1, 'cell': 2", 1, 2, 0},
                 {"'levels': 3, 'cell': 0.5", 3, 0.5, 30},
                 {"'levels': 2, 'cell': 1, 'align': 'map'", 2, 1, 0}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Site site;
        make(&site, string_format("{'domain': {%s}, 'wind': {'speed': 10}, 'entities': [" HALL "]}",
                                  cases[index].domain, 0.0, 30.0));
        assert_int_equal(site.nesting.finer_count + 1, cases[index].levels);
        assert_near(finest_of(&site)->cell, cases[index].cell, 1e-12);
        assert_near(finest_of(&site)->turn, cases[index].turn, 1e-3);
        assert_int_equal(site.nesting.margin_count, 0);
        release(&site);
    }
}

static void make_perturbed(Site *site, const char *domain, const char *perturbation,
                           const char *entities) {
    make(site,
         string_format(
             "{'domain': {%s, 'perturbation': {%s}}, 'wind': {'speed': 10}, 'entities': [%s]}",
             domain, perturbation, entities));
}

TEST(a_perturbation_moves_every_level_against_the_site) {
    char *hall = string_format(HALL, 0.37, 20.0);
    const char *const scenes[][2] = {
        {"'levels': 3", hall},
        {"'around': {'entity': 'cabin'}, 'levels': 2", LAND ", " CABIN},
        {"'size': [90, 80, 30], 'origin': [-40, -40, 0], 'cell': 1", hall}};
    for (size_t index = 0; index < COUNT_OF(scenes); index++) {
        enum { GIVEN, SHIFTED, TURNED, REFINED, COUNT };
        const char *const changes[] = {"", "'shift': [0.5, 0.5]", "'turn': 30", "'refine': 4"};
        Site sites[COUNT];
        for (int change = 0; change < COUNT; change++) {
            make_perturbed(&sites[change], scenes[index][0], changes[change], scenes[index][1]);
            for (size_t level = 1; level <= sites[change].nesting.finer_count; level++) {
                assert_within(site_level(&sites[change], level),
                              site_level(&sites[change], level - 1));
            }
        }
        const Vec3 moved = place_in(finest_of(&sites[GIVEN]), finest_of(&sites[SHIFTED])->origin);
        assert_near(vec3_length(vec3_subtract(moved, vec3(0.5, 0.5, 0))), 0, 1e-6);
        for (size_t level = 0; level <= sites[GIVEN].nesting.finer_count; level++) {
            const DomainSettings *given = site_level(&sites[GIVEN], level);
            assert_near(cells_of_domain(site_level(&sites[SHIFTED], level)), cells_of_domain(given),
                        0);
            assert_near(site_level(&sites[TURNED], level)->turn, given->turn + 30, 1e-9);
            assert_clear(given, site_level(&sites[TURNED], level), 0);
            assert_below(site_level(&sites[TURNED], level)->origin.z, given->origin.z + 1e-9);
            assert_near(cells_of_domain(site_level(&sites[REFINED], level)) /
                            cells_of_domain(given),
                        4, 0.2);
        }
        for (int change = 0; change < COUNT; change++) {
            release(&sites[change]);
        }
    }
    free(hall);
}

TEST(a_perturbation_opens_no_gap_and_moves_no_wall) {
    static const char wall[] =
        "{'name': 'wall', 'position': [10, 5, 0], 'box': {'size': [1, 10, 2]}}";
    static const char strip[] = "'size': [20, 10, 8], 'cell': 1";
    Site site;
    make_perturbed(&site, strip, "'shift': [0.5, 0.5]", wall);
    assert_near(finest_of(&site)->origin.y, 0.5, 1e-9);
    assert_near(finest_of(&site)->size.length.y, 9, 1e-9);
    assert_near(finest_of(&site)->size.length.x, 20, 1e-9);
    release(&site);
    make_perturbed(&site, "'size': [20, 10, 8], 'cell': 1, 'boundaries': {'y_max': 'wall'}",
                   "'refine': 4", "");
    assert_near(finest_of(&site)->size.length.y, 10, 1e-9);
    release(&site);

    const char *const refused[][3] = {{strip, "'turn': 30", "wall runs from one side"},
                                      {"'size': [20, 8]", "'turn': 30", "cannot turn"},
                                      {"'size': [20, 8]", "'shift': [0, 1]", "only along its x"},
                                      {"'size': [20, 30, 8], 'boundaries': {'y_max': 'slip'}",
                                       "'turn': 45", "would turn with it"},
                                      {"'size': [20, 30, 8], 'boundaries': {'y_max': 'slip'}",
                                       "'shift': [0, 1]", "would move with it"}};
    for (size_t index = 0; index < COUNT_OF(refused); index++) {
        flurry_error error;
        char *text = string_format("{'domain': {%s, 'perturbation': {%s}}, 'entities': [%s]}",
                                   refused[index][0], refused[index][1], wall);
        assert_int_equal(try_site(&site, text, &error), FLURRY_BAD_INPUT);
        assert_mentions(error.message, "a.json: domain.perturbation: ");
        assert_mentions(error.message, refused[index][2]);
        release(&site);
    }
}

TEST(margins_lead_from_level_ground_down_to_the_domain) {
    Site site;
    make(&site,
         string_format("{'domain': {'around': {'entity': 'cabin', 'radius': 12}, 'levels': 1},"
                       "'wind': {'speed': 10}, 'entities': [" LAND ", " CABIN "]}"));
    const Nesting *nesting = &site.nesting;
    assert_in_range(nesting->margin_count, 2, 4);
    for (size_t index = 1; index <= nesting->margin_count; index++) {
        const DomainSettings *inner =
            index < nesting->margin_count ? &nesting->margins[index] : site_level(&site, 0);
        assert_within(inner, &nesting->margins[index - 1]);
        assert_int_equal(inner->boundaries.at[AXIS_Z][END_HIGH].kind, BOUNDARY_NESTED);
    }
    HeightField ground;
    assert_true(margins_make_ground(&site, nesting->margins, &ground));
    for (int column = 0; column < ground.columns; column++) {
        assert_near(ground.heights[column], nesting->fade.height, 1e-3);
    }
    free(ground.heights);
    release(&site);
}

TEST(what_cannot_be_nested_or_steady_is_refused_by_name) {
    const char *const cases[][2] = {
        {"'domain': {'size': [20, 10], 'levels': 2}", "domain.levels: only a 3D"},
        {"'domain': {'size': [20, 10, 9], 'cell': 1, 'levels': 2}",
         "domain.levels: a domain with both"},
        {"'domain': {'size': [20, 10, 9], 'levels': 2}", "domain.levels: 2 grids do not fit"},
        {"'domain': {'levels': 2}, 'entities': [{'name': 'fan', 'box': {'size': [2, 2, 2]}, "
         "'emitter': {'radius': 1}}]",
         "fan emits"},
        {"'domain': {'size': [20, 10]}, 'time': {'duration': 'steady'}, 'snow': {}",
         "--set snow=null"},
        {"'domain': {'size': [9, 9, 9]}, 'time': {'duration': 'steady'}, 'wind': {'turbulence': "
         "'les'}",
         "needs wind.turbulence"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Site site;
        flurry_error error;
        assert_int_equal(try_site(&site, string_format("{%s}", cases[index][0]), &error),
                         FLURRY_BAD_INPUT);
        assert_mentions(error.message, cases[index][1]);
        release(&site);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_finest_grid_has_a_buildings_walls_on_its_faces_however_it_stands),
        cmocka_unit_test(the_keys_of_a_domain_are_kept_to),
        cmocka_unit_test(a_perturbation_moves_every_level_against_the_site),
        cmocka_unit_test(a_perturbation_opens_no_gap_and_moves_no_wall),
        cmocka_unit_test(margins_lead_from_level_ground_down_to_the_domain),
        cmocka_unit_test(what_cannot_be_nested_or_steady_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
