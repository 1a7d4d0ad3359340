/* Tours each of the scenes here, and fails unless that launches every kernel. tools/test runs it
 * under Oclgrind, which reports races and stray accesses.
 *
 * The kernels that only a split world needs are left to a run on two ranks, with the communicator's
 * module as its argument. */
#include "base/embedded.h"
#include "base/ranks.h"
#include "device/program.h"
#include "kernels/tour.h"
#include "models/wind/anderson.h"
#include "models/wind/coarse_wind.h"
#include "models/wind/pseudo_time.h"
#include "sim/collective.h"
#include "support/test.h"
#include "support/world.h"

#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>

enum { MOST_PROGRAMS = 128 };

extern const EmbeddedFile kernel_files[];

/* Those of the present device. */
static Program *programs[MOST_PROGRAMS];
static size_t program_count;

/* Lines of "FILE KERNEL". */
static Text compiled, launched;

// NOLINTBEGIN(clang-diagnostic-reserved-*)
Program *__real_program_create(Device *device, const char *file, const char *definitions);
Program *__wrap_program_create(Device *device, const char *file, const char *definitions);

Program *__wrap_program_create(Device *device, const char *file, const char *definitions) {
    assert_below(program_count, MOST_PROGRAMS);
    return programs[program_count++] = __real_program_create(device, file, definitions);
}
// NOLINTEND(clang-diagnostic-reserved-*)

/* Only the compiler knows the kernels that macros make. */
static void take_stock(void) {
    for (; program_count > 0; program_count--) {
        const Program *program = programs[program_count - 1];
        char names[4096];
        assert_int_equal(
            clGetProgramInfo(program->handle, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL),
            CL_SUCCESS);
        for (const char *name = strtok(names, ";"); name; name = strtok(NULL, ";")) {
            text_append(&compiled, "%s %s\n", program->file, name);
        }
        for (const Kernel *kernel = program->kernels;
             kernel < program->kernels + program->kernel_count; kernel++) {
            if (kernel->has_run) {
                text_append(&launched, "%s %s\n", program->file, kernel->name);
            }
        }
    }
}

static void tour_scene(const char *path) {
    flurry_error error;
    flurry_scene *scene = NULL;
    flurry_sim *sim = NULL;
    print_message("%s\n", path);
    assert_ok(flurry_scene_load(path, NULL, 0, &scene, &error));
    assert_ok(flurry_sim_create(scene, NULL, &sim, &error));
    assert_ok(tour(sim, "toured", &error));
    take_stock();
    flurry_sim_destroy(sim);
    flurry_scene_destroy(scene);
}

/* One of each step of the steady solver, as a whole search would take Oclgrind minutes. */
static void iterate_once(void) {
    flurry_error error;
    World *world = world_make("{'domain': {'size': [5, 3, 3], 'cell': 1}, 'wind': {'speed': 9, "
                              "'initial': 'undisturbed', 'tolerance': 0.1},"
                              "'entities': [{'position': [2, 1, 0], 'box': {'size': [1, 1, 1]}}, "
                              "{'position': [4, 1, 0], 'fence': {'length': 2, 'height': 1}}]}");
    Wind *wind = &level_of(world)->wind;
    Device *device = wind->grid->device;
    CoarseWind coarse;
    Anderson anderson;
    wind_restart(wind);
    coarse_wind_init(&coarse, wind, device);
    coarse_wind_prolong(&coarse, wind);
    anderson_init(&anderson, &wind->projection, device);
    assert_below(0, pseudo_time_step(wind, 9, 1));
    anderson_mix(&anderson);
    pseudo_time_finish(wind, 9);
    wind_blend(wind, anderson.arrays[0][AXIS_X], 0.5, wind->grid->velocity[AXIS_X], 0.5);
    assert_ok(device_finish(device, &error));
    take_stock();
    world_free(world);
}

/* The snow's part of a step in a frozen wind, under a canopy. */
static void let_fall_once(void) {
    flurry_error error;
    World *world =
        world_make("{'domain': {'size': [3, 3], 'cell': 1}, 'time': {'acceleration': 1},"
                   "'wind': {'speed': 2, 'turbulence': 'none', 'tolerance': 0.1}, 'snow': {'fall': "
                   "1, 'flakes': 9},"
                   "'features': {'snowfall': false},"
                   "'entities': [{'position': [1.5, 0, 1.2], 'box': {'size': [1.6, 1, 0.3]}}]}");
    Snow *snow = &level_of(world)->snow;
    mean_snowfall_find_shelter(&snow->mean_snowfall);
    mean_snowfall_let_fall(&snow->mean_snowfall, 1, snow->snowpack.counters, 0);
    float *changes = calloc(snow->snowpack.floor_count, sizeof *changes);
    changes[0] = 0.1f;
    snowpack_change_depths(&snow->snowpack, changes, ACCOUNT_PAINTED);
    free(changes);
    assert_ok(device_finish(sim_device(world->sim), &error));
    take_stock();
    world_free(world);
}

/* Those that a device is measured with. */
static void launch_the_trials(void) {
    flurry_error error;
    Device *device = NULL;
    assert_ok(device_create(NULL, &(Notifier){0}, &device, &error));
    Buffer *source = buffer_create(device, sizeof(float) * 2 * LARGEST_GROUP);
    Buffer *target = buffer_create(device, sizeof(float) * 2 * LARGEST_GROUP);
    Program *program = program_create(device, "grid/trials.cl", "");
    LAUNCH(program, "copy", range_line(7), target, source);
    LAUNCH(program, "average_neighbours", range_line(7), target, source, 4, 16);
    assert_ok(device_finish(device, &error));
    take_stock();
    device_destroy(device);
}

static const char *const for_halos[] = {"grid/messages.cl pack_bytes\n",
                                        "grid/messages.cl unpack_bytes\n",
                                        "grid/messages.cl pack_words\n",
                                        "grid/messages.cl unpack_words\n",
                                        "grid/messages.cl pack_quads\n",
                                        "grid/messages.cl unpack_quads\n",
                                        "grid/messages.cl pack_records\n",
                                        "grid/messages.cl unpack_records\n",
                                        "models/snow/snowpack.cl join_halos\n",
                                        "models/snow/flight.cl send_flakes\n",
                                        "models/snow/flight.cl receive_flakes\n",
                                        "models/snow/flight.cl book_received\n",
                                        "frame/display.cl move_pens\n",
                                        "frame/display.cl read_pens\n",
                                        "frame/dye.cl cut_dye\n",
                                        NULL};

/* These need a level of thousands of cells in one layer. They are the same code as those along z.
 */
static const char *const for_flat_grids[] = {"models/wind/pressure/multigrid.cl restrict_y\n",
                                             "models/wind/pressure/multigrid.cl prolong_y\n", NULL};

static void excuse(const char *const *lines) {
    for (; *lines; lines++) {
        text_append(&compiled, "%s", *lines);
        text_append(&launched, "%s", *lines);
    }
}

static void note_unlaunched(Text *missing) {
    excuse(for_halos);
    excuse(for_flat_grids);
    for (const EmbeddedFile *file = kernel_files; file->name; file++) {
        if (strstr(embedded_text(kernel_files, file->name), "kernel void") &&
            !strstr(compiled.data, file->name)) {
            text_append(missing, "all of %s\n", file->name);
        }
    }
    for (const char *at = compiled.data; *at; at = strchr(at, '\n') + 1) {
        char line[128];
        snprintf(line, sizeof line, "%.*s\n", (int)strcspn(at, "\n"), at);
        if (!strstr(launched.data, line) && !strstr(text_string(missing), line)) {
            text_append(missing, "%s", line);
        }
    }
}

TEST(the_scenes_launch_every_kernel) {
    glob_t scenes;
    assert_int_equal(glob(SCENES "/*.json", 0, NULL, &scenes), 0);
    for (size_t index = 0; index < scenes.gl_pathc; index++) {
        tour_scene(scenes.gl_pathv[index]);
    }
    globfree(&scenes);
    iterate_once();
    let_fall_once();
    launch_the_trials();
    Text missing = {0};
    note_unlaunched(&missing);
    assert_that(missing.length == 0, "no scene in %s launches:\n%s", SCENES, missing.data);
}

/* Each rank makes every call itself, as it does within a duty. */
static void tour_together(const char *path) {
    flurry_error error;
    flurry_scene *scene = NULL;
    flurry_sim *sim = NULL;
    const flurry_frame *frame = NULL;
    assert_ok(flurry_scene_load(path, NULL, 0, &scene, &error));
    assert_ok(flurry_sim_create(scene, NULL, &sim, &error));
    while (!flurry_sim_get_info(sim)->finished) {
        assert_ok(flurry_sim_step(sim, &error));
    }
    assert_ok(flurry_sim_frame(sim, FLURRY_FRAME_EXACT, &frame, &error));
    take_stock();
    flurry_sim_destroy(sim);
    flurry_scene_destroy(scene);
}

TEST(two_ranks_launch_the_rest) {
    uint64_t call[2] = {0};
    assert_int_equal(ranks_index() ? ranks_share(call, sizeof call, NULL)
                                   : collective_begin(COLLECTIVE_STEP, NULL, 0, NULL),
                     FLURRY_OK);
    tour_together(SCENES "/split/storm.json");
    tour_together(SCENES "/split/play.json");
    for (const char *const *line = for_halos; *line; line++) {
        uint64_t ranks = 0;
        ranks_count_up(strstr(launched.data, *line) != NULL, NULL, &ranks, NULL);
        assert_that(ranks > 0, "no rank launches %s", *line);
    }
}

/* Oclgrind 21.10 cannot run the marks that its LLVM leaves where it inlines a function that takes
 * `restrict` or returns a struct. Under any other driver, no LLVM is loaded yet. */
static void leave_no_marks_of_aliasing(void) {
    void (*parse)(int, const char *const *, const char *) =
        dlsym(dlopen(NULL, RTLD_NOW), "LLVMParseCommandLineOptions");
    if (parse) {
        parse(2, (const char *const[]){"", "-enable-noalias-to-md-conversion=false"}, "");
    }
}

int main(int argc, char **argv) {
    leave_no_marks_of_aliasing();
    const struct CMUnitTest alone[] = {cmocka_unit_test(the_scenes_launch_every_kernel)};
    const struct CMUnitTest together[] = {cmocka_unit_test(two_ranks_launch_the_rest)};
    if (argc == 1 || !string_equal(argv[1], "--ranks")) {
        return cmocka_run_group_tests(alone, NULL, NULL);
    }
    const int failures = ranks_join(NULL) ? 1 : cmocka_run_group_tests(together, NULL, NULL);
    ranks_leave();
    return failures;
}
