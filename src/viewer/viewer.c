#include "viewer/viewer.h"

#include "base/system.h"
#include "base/text.h"
#include "flurry/features.h"
#include "render/renderer.h"
#include "viewer/brush.h"
#include "viewer/pace.h"
#include "viewer/window.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

/* After a stall, such as a kernel compiling, brushes and keys act for no longer than this. */
static const double longest_frame = 0.25;

static const double title_interval = 0.5;
static const double arrow_key_speed = 0.4; /* screen heights a second */
static const double zoom_per_notch = 1.12;

typedef struct Viewer {
    flurry_scene *scene;
    Window *window;
    flurry_sim *sim;
    Renderer *renderer;
    View view;
    Pace pace;
    double title_time; /* when the title was last set */
    int title_frames;  /* drawn since */
} Viewer;

static flurry_status toggle_feature(flurry_sim *sim, const KeyPress *press, flurry_error *error) {
    const flurry_feature *feature;
    for (size_t index = 0; (feature = flurry_sim_feature_at(sim, index)); index++) {
        if (string_equal(feature->key, press->key) && feature->modifiers == press->modifiers) {
            TRY(flurry_sim_set_feature(sim, feature->name, !feature->on, error));
            fprintf(stderr, "%s: %s\n", feature->name, feature->on ? "on" : "off");
        }
    }
    return FLURRY_OK;
}

static void move_camera(Camera *camera, const Input *input, double seconds) {
    /* A drag moves the world and a key the camera, so they go opposite ways. */
    const double keyed = arrow_key_speed * seconds;
    camera_drag(camera, (ScreenPoint){input->drag.x - keyed * input->arrows.x,
                                      input->drag.y - keyed * input->arrows.y});
    camera_zoom(camera, pow(zoom_per_notch, input->wheel), input->cursor);
}

static flurry_status obey_input(Viewer *viewer, double seconds, flurry_error *error) {
    const Input input = window_take_input(viewer->window);
    Camera *camera = &viewer->view.camera;
    for (int index = 0; index < input.press_count; index++) {
        TRY(toggle_feature(viewer->sim, &input.presses[index], error));
    }
    TRY(brushes_apply(viewer->sim, camera, &input, seconds, error));
    move_camera(camera, &input, seconds);
    viewer->view.ring = brushes_ring(viewer->sim, camera, &input);
    return FLURRY_OK;
}

static flurry_status advance(Viewer *viewer, double seconds, flurry_error *error) {
    const double step_length = flurry_sim_get_info(viewer->sim)->step_length;
    for (int steps = pace_steps(&viewer->pace, seconds, step_length); steps > 0; steps--) {
        TRY(flurry_sim_step(viewer->sim, error));
    }
    return FLURRY_OK;
}

static flurry_status draw(Viewer *viewer, flurry_error *error) {
    const flurry_frame *frame;
    TRY(flurry_sim_frame(viewer->sim, FLURRY_FRAME_LATEST, &frame, error));
    view_follow(&viewer->view, viewer->sim);
    window_get_pixels(viewer->window, &viewer->view.width, &viewer->view.height);
    TRY(renderer_draw(viewer->renderer, frame, &viewer->view, 0, error));
    window_present(viewer->window);
    return FLURRY_OK;
}

static void set_title(Viewer *viewer, const char *state) {
    Text title = {0};
    text_append(&title, "%s - %s - Flurry", flurry_scene_name(viewer->scene), state);
    window_set_title(viewer->window, text_string(&title));
    text_free(&title);
    viewer->title_time = system_seconds();
    viewer->title_frames = 0;
}

static void count_frame(Viewer *viewer) {
    viewer->title_frames++;
    const double elapsed = system_seconds() - viewer->title_time;
    if (elapsed >= title_interval) {
        char state[96];
        snprintf(state, sizeof state, "%s - %.0f fps",
                 label_seconds(flurry_sim_get_info(viewer->sim)->storm_seconds).text,
                 viewer->title_frames / elapsed);
        set_title(viewer, state);
    }
}

static flurry_status start(Viewer *viewer, const ViewerOptions *options, flurry_error *error) {
    const int width = options->width ? options->width : DEFAULT_WIDTH;
    const int height = options->height ? options->height : DEFAULT_HEIGHT;
    TRY(flurry_scene_load(options->scene_path, options->overrides, options->override_count,
                          &viewer->scene, error));
    TRY(window_create(width, height, &viewer->window, error));
    TRY(flurry_sim_create(viewer->scene, &options->sim, &viewer->sim, error));

    const flurry_mesh *solids = flurry_sim_solids(viewer->sim);
    const Stage stage = stage_measure(flurry_sim_get_info(viewer->sim), solids);
    const Quality quality = gl_is_software() ? QUALITY_FAST : QUALITY_FINE;
    TRY(renderer_create(&stage, solids, quality, &viewer->renderer, error));
    viewer->view.camera = camera_framing(&stage, (double)width / height);

    /* The first step may spend seconds compiling, so the scene is shown before it. */
    set_title(viewer, "preparing");
    window_show(viewer->window);
    return draw(viewer, error);
}

static flurry_status play(Viewer *viewer, flurry_error *error) {
    double last_time = system_seconds();
    while (!window_is_closing(viewer->window)) {
        const double time = system_seconds();
        const double seconds = fmin(time - last_time, longest_frame);
        last_time = time;

        TRY(obey_input(viewer, seconds, error));
        TRY(advance(viewer, seconds, error));
        TRY(draw(viewer, error));
        count_frame(viewer);
    }
    return FLURRY_OK;
}

flurry_status viewer_run(const ViewerOptions *options, flurry_error *error) {
    Viewer viewer = {0};
    flurry_status status = start(&viewer, options, error);
    if (status == FLURRY_OK) {
        status = play(&viewer, error);
    }
    renderer_destroy(viewer.renderer);
    flurry_sim_destroy(viewer.sim);
    window_destroy(viewer.window);
    flurry_scene_destroy(viewer.scene);
    return status;
}
