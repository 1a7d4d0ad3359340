/* Blows snow at a shed for an hour, and writes the results into drift-results/. */
#include <flurry/flurry.h>

#include <stdio.h>

static const char text[] =
    "{\"domain\": {\"size\": [24, 12, 8], \"cell\": 0.5}, \"time\": {\"duration\": \"1h\"},"
    " \"snow\": {\"depth\": 0.2, \"fall\": 2},"
    " \"entities\": [{\"position\": [8, 6, 0], \"box\": {\"size\": [3, 3, 3]}}]}";

int main(void) {
    flurry_error error;
    flurry_scene *scene = NULL;
    flurry_sim *sim = NULL;
    char *summary = NULL;

    flurry_status status = flurry_scene_parse(text, NULL, 0, &scene, &error);
    status = status ? status : flurry_sim_create(scene, NULL, &sim, &error);
    status = status ? status : flurry_sim_set_parameter(sim, "wind.speed", 8, &error);
    while (!status && !flurry_sim_get_info(sim)->finished) {
        status = flurry_sim_step(sim, &error);
    }
    status = status ? status : flurry_sim_save(sim, "drift-results", &error);
    status = status ? status : flurry_sim_summary(sim, FLURRY_FORMAT_TEXT, &summary, &error);
    fprintf(status ? stderr : stdout, "%s\n", status ? error.message : summary);
    flurry_free(summary);
    flurry_sim_destroy(sim);
    flurry_scene_destroy(scene);
    return (int)status;
}
