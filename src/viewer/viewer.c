#include "viewer/viewer.h"

#include "base/system/system.h"
#include "flurry/checkpoint.h"
#include "flurry/replay.h"
#include "viewer/brush.h"
#include "viewer/hud.h"
#include "viewer/keys.h"
#include "viewer/panel.h"
#include "viewer/steering.h"
#include "viewer/window.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

/* After a stall, such as a kernel compiling, brushes and keys act for no longer than this. */
static const double longest_frame = 0.25;

/* With no step to show, frames still come this often, for the panel and the notices. */
static const double longest_wait = 1.0 / 20;

/* Without a display to wait for, more frames than this would only burn power. */
static const double shortest_wait = 1.0 / 120;

/* The real time that a single step stands for. */
static const double paused_step = 1.0 / 30;

/* Without the wind a step is one tick, which costs far less than a frame. However slow the drawing,
 * a frame gets this many seconds of them. */
static const double least_ticking = 1.0 / 60;

typedef struct Viewer {
    Window *window;
    Player player;
    Hand hands[BUTTON_COUNT];
    Steering steering;
    double age;             /* seconds of play, stalls left out */
    char display_path[512]; /* as last printed */
} Viewer;

/* What the steps of a frame came to. */
typedef struct Advance {
    int steps;
    double wind_seconds;
} Advance;

static void obey_input(Viewer *viewer, Input *input, double seconds) {
    Player *player = &viewer->player;
    Camera *camera = &player->view.camera;
    keys_obey(player, input);
    if (player_shows(player, "panel")) {
        panel_show(player);
    }
    flurry_error error;
    if (brushes_are_down(input) && !player->open_scene.run.has_failed) {
        /* Splats wait for a step, and would pile up in a pause. */
        player->owes_step |= player->is_paused;
        if (brushes_apply(viewer->hands, player_sim(player), camera, input, seconds, &error)) {
            player_report(player, &error, "The stroke was left out.");
        }
    }
    const Camera before = *camera;
    if (steer(&viewer->steering, camera, input, seconds)) {
        player->view.is_mounted = false;
        if (player_shows(player, "camera_collides")) {
            steer_clear(camera, &before, player_sim(player));
        }
    }
    player->view.ring = brushes_ring(player_sim(player), camera, input);
}

/* A world that has blown up is shown as it was last seen; any other failure ends the play. */
static flurry_status advance(Player *player, double seconds, Advance *done, flurry_error *error) {
    Run *run = &player->open_scene.run;
    const flurry_sim_info *info = flurry_sim_get_info(run->sim);
    player->playback.least_seconds =
        info->plane_model && info->pressure_cycles == 0 ? least_ticking : 0;
    const Stride stride = player->is_paused
                              ? (Stride){player->owes_step, paused_step * player->playback.speed}
                              : playback_stride(&player->playback, seconds, info->longest_step);
    player->owes_step = false;
    flurry_sim_limit_step(run->sim, stride.limit);
    *done = (Advance){0};
    while (!run->has_failed && done->steps < stride.steps) {
        const flurry_status status = flurry_sim_step(run->sim, error);
        if (status == FLURRY_DIVERGED) {
            run->has_failed = true;
            player_report(player, error, "Reset the world (R) to start again.");
            break;
        }
        TRY(status);
        done->steps++;
        done->wind_seconds += info->step_length;
    }
    return run->has_failed ? FLURRY_OK
                           : flurry_sim_frame(run->sim, FLURRY_FRAME_LATEST, &run->frame, error);
}

static flurry_status draw(Viewer *viewer, const Input *input, flurry_error *error) {
    Player *player = &viewer->player;
    const Run *run = &player->open_scene.run;
    view_follow(&player->view, run->sim);
    window_get_pixels(viewer->window, &player->view.width, &player->view.height);
    TRY(renderer_draw(run->renderer, run->frame, &player->view, 0, error));
    hud_show(player, input, viewer->age);
    window_end_frame(viewer->window);
    return FLURRY_OK;
}

static void set_title(Viewer *viewer, const char *state) {
    Text title = {0};
    text_append(&title, "%s - %s - Flurry", flurry_scene_name(viewer->player.open_scene.scene),
                state);
    window_set_title(viewer->window, text_string(&title));
    text_free(&title);
}

static void announce_display_path(Viewer *viewer) {
    char path[sizeof viewer->display_path];
    snprintf(path, sizeof path, "%s",
             flurry_sim_display_path(player_sim(&viewer->player)).description);
    if (!string_equal(path, viewer->display_path)) {
        snprintf(viewer->display_path, sizeof viewer->display_path, "%s", path);
        fprintf(stderr, "display: %s\n", path);
    }
}

/* What is done twice a second. */
static void do_rounds(Viewer *viewer) {
    Player *player = &viewer->player;
    player_watch_file(player);
    player->ledger = NULL;
    announce_display_path(viewer);

    char state[96];
    snprintf(state, sizeof state, "%s - %.0f fps",
             label_seconds(flurry_sim_get_info(player_sim(player))->storm_seconds).text,
             player->meter.rates.frames);
    set_title(viewer, state);
}

static flurry_status save_recording(const Player *player, flurry_error *error) {
    const char *path = player->options->recording;
    return path ? flurry_sim_save_recording(player_sim(player), path, error) : FLURRY_OK;
}

static flurry_status start(Viewer *viewer, const ViewerOptions *options, flurry_error *error) {
    Player *player = &viewer->player;
    player->stamp = file_stamp(options->scene_path);
    TRY(open_scene_read(&player->open_scene, options->scene_path, options, error));
    TRY(window_create(options->width ? options->width : DEFAULT_WIDTH,
                      options->height ? options->height : DEFAULT_HEIGHT, &viewer->window, error));
    TRY(open_scene_start(&player->open_scene, &player->open_scene, options, error));
    player_listen(player);
    player->is_paused = flurry_has_checkpoint(options->scene_path);
    /* A file that cannot be written is better found before the play than after it. */
    TRY(save_recording(player, error));
    if (options->recording) {
        system_catch_interruption();
    }
    announce_display_path(viewer);
    window_get_pixels(viewer->window, &player->view.width, &player->view.height);
    player_reset_camera(player);

    /* The first step may spend seconds compiling, so the scene is shown before it. */
    set_title(viewer, "preparing");
    window_show(viewer->window);
    const Input input = window_begin_frame(viewer->window, 0);
    return draw(viewer, &input, error);
}

/* How long after the start of a frame the next has something new to show. */
static double leisure(const Player *player) {
    return player->is_paused || player->open_scene.run.has_failed ? longest_wait : shortest_wait;
}

static flurry_status play(Viewer *viewer, flurry_error *error) {
    Player *player = &viewer->player;
    Advance done = {0};
    double began = system_seconds();
    while (!player->is_closing && !system_is_interrupted() && !window_is_closing(viewer->window)) {
        Input input =
            window_begin_frame(viewer->window, began + leisure(player) - system_seconds());
        const double elapsed = system_seconds() - began;
        began += elapsed;
        if (meter_count(&player->meter, elapsed, done.steps, done.wind_seconds)) {
            do_rounds(viewer);
        }
        const double seconds = fmin(elapsed, longest_frame);
        viewer->age += seconds;
        notices_age(&player->notices, seconds);

        obey_input(viewer, &input, seconds);
        TRY(advance(player, seconds, &done, error));
        TRY(draw(viewer, &input, error));
    }
    return FLURRY_OK;
}

static void print_figures(const Meter *meter) {
    fprintf(stderr,
            "%.0f frames and %.0f steps in %.1f s; frame time: median %.1f ms, "
            "99th percentile %.1f ms\n",
            meter->total.frames, meter->total.steps, meter->total_seconds,
            1000 * meter_percentile(meter, 0.5), 1000 * meter_percentile(meter, 0.99));
}

flurry_status viewer_run(const ViewerOptions *options, flurry_error *error) {
    Viewer viewer = {.player = {.options = options, .playback = PLAYBACK_RATE_INIT}};
    flurry_status status = start(&viewer, options, error);
    if (status == FLURRY_OK) {
        status = play(&viewer, error);
        print_figures(&viewer.player.meter);
        const flurry_status saved = save_recording(&viewer.player, status ? NULL : error);
        status = status ? status : saved;
    }
    listing_release(&viewer.player.scenes);
    open_scene_release(&viewer.player.open_scene);
    window_destroy(viewer.window);
    return status;
}
