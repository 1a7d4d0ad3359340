/* Answers: what a scene will need, and what a run found. */
#ifndef FLURRY_RESULTS_H
#define FLURRY_RESULTS_H

#include "flurry/sim.h"

typedef enum flurry_format { FLURRY_FORMAT_TEXT, FLURRY_FORMAT_JSON } flurry_format;

/* Reads the files that a scene names and describes what was understood, without building the
 * world. Fails as flurry_sim_create would if the grid does not fit the device; a machine with no
 * device only gets a warning. Release `report` with flurry_free. */
flurry_status flurry_scene_check(const flurry_scene *scene, const flurry_sim_options *options,
                                 flurry_format format, char **report, flurry_error *error);

/* Describes the present state; the JSON is that of summary.json. Release it with flurry_free. */
flurry_status flurry_sim_summary(flurry_sim *sim, flurry_format format, char **summary,
                                 flurry_error *error);

/* Writes the results into a folder, which is made if need be. Each file appears whole or not at
 * all, and summary.json comes last. What a run records on its way needs a flurry_recorder.
 * A file there that Flurry did not write, or that the scene reads, is never replaced: it is
 * refused with FLURRY_BAD_INPUT. */
flurry_status flurry_sim_save(flurry_sim *sim, const char *folder, flurry_error *error);

typedef struct flurry_save_options {
    size_t struct_size;
    const char *picture; /* the path of a PNG for report.html, since the library draws none */
    const char *caption; /* plain text to go under it */

    /* A folder in whose subfolders a verification of the scene is sought, for report.html to show
     * its ranges. Those beside the results are always looked into. */
    const char *verifications;
} flurry_save_options;

#define FLURRY_SAVE_OPTIONS_INIT \
    { .struct_size = sizeof(flurry_save_options) }

/* The same. `options`, and any of its members, may be NULL. */
flurry_status flurry_sim_save_with(flurry_sim *sim, const char *folder,
                                   const flurry_save_options *options, flurry_error *error);

/* Compares the results in two folders, which must share a grid, and needs no device. Unless `out`
 * is NULL, it writes the difference's maps, tables and page into that folder. Of `options`, which
 * may be NULL, only the notices count. Release `report` with flurry_free. */
flurry_status flurry_compare(const char *folder_a, const char *folder_b, const char *out,
                             const flurry_sim_options *options, flurry_format format, char **report,
                             flurry_error *error);

/* Writes the snow's surface, to a path that ends in .ply, .stl, .obj, .gltf or .glb. */
flurry_status flurry_sim_save_mesh(flurry_sim *sim, const char *path, flurry_error *error);

/* Writes the state of every cell as a VTK image, such as fields.vti, whatever the scene asks. */
flurry_status flurry_sim_save_fields(flurry_sim *sim, const char *path, flurry_error *error);

/* Releases text that the library handed over. Takes NULL. */
void flurry_free(void *text);

/* Describes every key of a scene: as a JSON Schema or, as text, in Markdown. */
flurry_status flurry_schema(flurry_format format, char **schema, flurry_error *error);

#endif
